#pragma once

#include <sconce/assets.h>
#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/texture_artifact.hpp>
#include <sconce/texels.h>

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <tuple>

namespace sconce::materials {

/// A layout, with its frames and tags by name. It never changes; a reload makes another.
struct SheetIndex {
    SheetLayout layout;
    std::map<std::string, uint32_t, std::less<>> frames;
    std::map<std::string, uint32_t, std::less<>> tags;
};

std::shared_ptr<const SheetIndex> index_of(SheetLayout layout);

/// The pages that some textures take their texels from.
struct SharedAtlas {
    Owned<sconce_asset> asset;
    AtlasArtifact artifact;
};

struct Texture {
    /// A frame's name, which may be empty, and the numbers of its cutout and `inner`.
    using FrameKey = std::pair<std::string, std::array<int32_t, 13>>;

    /// Which frames of a map go with the texture's, for one version of the map.
    struct KnownPairing {
        std::shared_ptr<const SheetIndex> map;
        std::vector<uint32_t> partners;
    };

    std::string name;
    sconce_texture_desc desc; ///< As stored. Its `name` is unused.
    std::shared_ptr<const SheetIndex> index;
    size_t holds = 1;

    /// The texels lie in one of these, or in the sheet's. A wrapped texture has none.
    Owned<sconce_asset> asset;
    uint32_t requested_role = SCONCE_ROLE_COLOR; ///< With which `asset` was acquired.
    std::vector<uint8_t> storage;
    std::span<const uint8_t> texels;
    uint32_t stored_levels = 1;     ///< Those past them are made for the upload.
    size_t row_bytes = 0;           ///< Of four-byte texels; else 0.
    std::vector<uint8_t> unblocked; ///< The first level of blocks, once frames are cut from it.

    std::shared_ptr<SharedAtlas> atlas;
    std::string member;       ///< Its key in the atlas.
    bool tiles_in_3d = false; ///< It is a file whose wrap is "auto".

    bool updatable = false;
    uint32_t given_flags = 0; ///< How rows come from the host.

    Owned<sconce_image> own_image;
    uint32_t image_format = 0;
    sconce_image foreign_image{};
    uint32_t uploaded_generation = 0; ///< 0 while the image is out of date.

    /// A frame goes with its last hold, or with its sheet.
    sconce_texture sheet{};
    Cutout cutout;
    std::string frame_name;
    sconce_rect inner{}; ///< Unless empty, the part of the named frame that a host has cut.
    std::set<uint64_t>
        partners; ///< The frames of maps that go with it. It holds each, not its sheet.
    /// Two that were cut apart can come to the same key through a reload.
    std::multimap<FrameKey, sconce_texture> frames;
    std::map<uint64_t, KnownPairing> pairings;

    std::map<std::string, sconce_texture, std::less<>> channels; ///< Each is held.
    std::set<std::string, std::less<>> given_channels; ///< Set by a host, so a reload leaves them.
    bool names_normal = false; ///< Its file names a normal map, so its height map gives none.

    [[nodiscard]] const SheetLayout& layout() const { return index->layout; }
    /// Whether it has four-byte texels in memory.
    [[nodiscard]] bool has_pixels() const { return row_bytes != 0; }
};

/// Turns rows as a host gives them into the stored form for `desc`'s role.
void to_stored_form(std::span<uint8_t> rows, uint32_t width, const sconce_texture_desc& desc,
                    uint32_t given_flags);

/// Decodes the blocks of a texture with one channel, since those always have pixels.
void unblock_grey(Texture& texture);

/// Makes the texture's own image if it has none, and writes all its levels. Blocks that the
/// device does not take are decoded.
void upload(const sconce_gpu& gpu, Texture& texture);

/// Fills `out` with four linear floats for each texel of whole rows of the first level.
void decode_rows(const Texture& texture, uint32_t first_row, std::span<float> out);

/// Whether a host or a material may use the texture in a role: normals are never taken for light,
/// nor anything but data for normals.
bool fits_role(const Texture& texture, uint32_t wanted);
void check_role(const Texture& texture, uint32_t wanted);

/// Fails if a device with this limit cannot take the texture.
void check_size(const Texture& texture, uint32_t max_image_side);

/// `area` is in the source's texels.
bool contains(const Texture& texture, sconce_rect area);

} // namespace sconce::materials
