/// What every decoder gives: upright texels, in a format that the GPU knows.
#pragma once

#include <sconce/cpp/pixels.hpp>

#include <string>

namespace sconce::texture_import {

struct DecodedImage {
    uint32_t width = 0;
    uint32_t height = 0;
    /// `SRGBA8`, `RGBA8`, `RGBA16F` or a block format, but never signed BC4 or BC5: those become
    /// unsigned. Colour that may be in either space is given as sRGB.
    uint32_t format = SCONCE_FORMAT_SRGBA8;
    uint32_t levels = 1;
    uint32_t faces = 1; ///< 6 for a cube: +X, -X, +Y, -Y, +Z, -Z.
    /// Whether `format` has the colour space on the file's word. If not, a setting may choose.
    bool states_color_space = false;
    bool premultiplied = false;
    /// Red and green are the high and low bytes of the one lane that was asked for. That takes no
    /// more memory than 8 bits do, so the limit on pixels is the same.
    bool deep = false;
    /// Each face in turn, with its levels from the largest. Rows are tight, from the top.
    std::vector<uint8_t> texels;

    /// How the file stores it, for people.
    struct Storage {
        std::string container;        ///< "PNG", "DDS"
        std::string encoding;         ///< "BC7", "ETC1S"; may be empty.
        std::string supercompression; ///< "zstd"; may be empty.
        bool signed_pair = false;     ///< Red and green from -1 to 1. The blue that it lacks is 0.
        uint32_t layers = 0;          ///< 0 unless it is an array. Only the first is decoded.
    } stored;

    /// Sizes `texels` for the shape, plus `extra` bytes. One plain level gets the capacity for its
    /// mips too, so that they can be appended with no copy.
    void allocate(size_t extra = 0);

    /// The bytes of one face, with all its levels.
    [[nodiscard]] size_t face_bytes() const;
    [[nodiscard]] std::span<const uint8_t> level(uint32_t index, uint32_t face = 0) const;
    [[nodiscard]] std::span<uint8_t> level(uint32_t index, uint32_t face = 0);
};

/// Decodes every level and face of blocks to `decoded_format`. Leaves other images alone. Fails if
/// a level would pass the limit on pixels.
DecodedImage without_blocks(DecodedImage image, const std::string& name);

/// Writes one texel of a `deep` image, clamped to 0 to 1.
void put_deep(float value, uint8_t* texel);

/// Makes the first level of half floats `deep`. Leaves other images alone.
void keep_deep_lane(DecodedImage& image, size_t lane);

/// The first level of the first face, as straight RGBA8 with no colour management. Floats are
/// clamped to 0 to 1.
Bitmap to_bitmap(DecodedImage image, const std::string& name);

/// Of four-byte pixels.
bool is_opaque(std::span<const uint8_t> pixels);

} // namespace sconce::texture_import
