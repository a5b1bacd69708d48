/// The artifacts of kinds "texture" and "atlas": four bytes of magic, the length of a JSON header
/// as a little-endian `uint32_t`, the header padded with spaces to a multiple of 8, and texels in
/// the order and form in which they are uploaded.
#pragma once

#include <sconce/cpp/resampling.hpp>
#include <sconce/cpp/sheet_layout.hpp>

#include <map>

namespace sconce {

struct TextureChannel {
    enum class State : uint8_t { named, discovered, missing };

    std::string name;
    std::string reference; ///< Relative to the texture's source.
    uint32_t role = SCONCE_ROLE_DATA;
    State state = State::named; ///< One that is missing was named, and did not resolve.
};

/// The options of a request for colour that an opaque 3D surface shows. Unless the texture's
/// settings have an "alpha", it is straight, so that transparent texels keep their colour.
inline constexpr const char* for_opaque_surface = "opaque";

struct TextureArtifact {
    uint32_t width = 0; ///< As stored. `layout` has the source's size.
    uint32_t height = 0;
    uint32_t format = SCONCE_FORMAT_SRGBA8;
    uint32_t role = SCONCE_ROLE_COLOR;
    uint32_t filter = SCONCE_FILTER_LINEAR;
    uint32_t wrap = SCONCE_WRAP_CLAMP;
    bool wrap_chosen = false; ///< Else `wrap` is the default, and it repeats on a 3D mesh.
    uint32_t levels = 1;      ///< Stored.
    uint32_t faces = 1;       ///< 6 for a cube.
    bool mipmaps = true;
    bool own_levels = false; ///< They are the file's, and not averages of the first.
    bool straight = false;   ///< Colour is not premultiplied.
    bool has_normals = false;
    SheetLayout layout;
    std::vector<TextureChannel> channels;

    /// A member of an atlas has no texels, but the reference to the atlas and its own key there.
    std::string atlas;
    std::string member;

    /// Each face in turn with its levels, as `formats.h` says for the role.
    std::span<const uint8_t> texels;
    std::span<const uint8_t> normals; ///< Generated from a height: as many levels, in `RGBA8`.
};

void write_texture_artifact(const TextureArtifact& artifact, sconce_writer out);

/// The spans point into `bytes`. Damage is an `Error` with `code` that names `name`.
TextureArtifact read_texture_artifact(std::span<const uint8_t> bytes, const std::string& name,
                                      const char* code);
/// The same, with the spans left empty.
TextureArtifact read_texture_header(std::span<const uint8_t> bytes, const std::string& name,
                                    const char* code);

/// Fails unless the size, format and level count are possible and `byte_count` is what they take.
void check_texel_count(const TextureArtifact& shape, size_t byte_count, const std::string& name,
                       const char* code);

/// The texel that stands where a picture of this role has been trimmed.
std::array<uint8_t, 4> blank_texel(uint32_t role);

/// Whether a texture with `role` can be the map in a channel whose own role is `wanted`.
bool suits_channel(uint32_t role, uint32_t wanted);

struct AtlasArtifact {
    struct Page {
        uint32_t format = SCONCE_FORMAT_SRGBA8;
        Rows<const uint8_t> rows;
    };

    /// A trimmed frame, or texture. On its page it lies in a border of its edge texels.
    struct Piece {
        sconce_rect area{}; ///< In its member's stored texels.
        uint32_t page = 0;
        int32_t x = 0;
        int32_t y = 0;
    };

    /// It is blank outside its pieces.
    struct Member {
        uint32_t width = 0;
        uint32_t height = 0;
        std::vector<Piece> pieces;
    };

    std::vector<Page> pages;
    std::map<std::string, Member, std::less<>> members;
};

void write_atlas_artifact(const AtlasArtifact& atlas, sconce_writer out);
/// As `read_texture_artifact`.
AtlasArtifact read_atlas_artifact(std::span<const uint8_t> bytes, const std::string& name,
                                  const char* code);

} // namespace sconce
