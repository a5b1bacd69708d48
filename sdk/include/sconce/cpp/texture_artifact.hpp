/// The artifact of kind "texture": four bytes of magic, the length of a JSON header as a
/// little-endian `uint32_t`, the header padded with spaces to a multiple of 8, and the texels.
#pragma once

#include <sconce/base.h>
#include <sconce/formats.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace sconce {

struct TextureFrame {
    std::string name;
    sconce_rect area{};
};

struct TextureChannel {
    std::string name;
    std::string reference; ///< Relative to the texture's source.
    uint32_t role = SCONCE_ROLE_DATA;
};

struct TextureArtifact {
    uint32_t width = 0;
    uint32_t height = 0;
    uint32_t format = SCONCE_FORMAT_SRGBA8;
    uint32_t role = SCONCE_ROLE_COLOR;
    uint32_t filter = SCONCE_FILTER_LINEAR;
    uint32_t wrap = SCONCE_WRAP_CLAMP;
    uint32_t levels = 1; ///< Stored. Only blocks have more than one.
    bool mipmaps = true;
    std::vector<TextureFrame> frames;
    std::vector<TextureChannel> channels;
    std::span<const uint8_t> texels; ///< As `formats.h` says for the role.
};

void write_texture_artifact(const TextureArtifact& artifact, sconce_writer out);

/// `texels` points into `bytes`. Damage is an `Error` with `code` that names `name`.
TextureArtifact read_texture_artifact(std::span<const uint8_t> bytes, const std::string& name,
                                      const char* code);

/// Fails unless the size, format and level count are possible and `byte_count` is what they take.
void check_texel_count(const TextureArtifact& shape, size_t byte_count, const std::string& name,
                       const char* code);

} // namespace sconce
