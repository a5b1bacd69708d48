#pragma once

#include <sconce/assets.h>
#include <sconce/cpp/handles.hpp>
#include <sconce/textures.h>

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <tuple>

namespace sconce::materials {

struct Texture {
    /// A frame's name, which may be empty, and its rectangle.
    using FrameKey = std::tuple<std::string, int32_t, int32_t, int32_t, int32_t>;

    std::string name;
    sconce_texture_desc desc; ///< As stored. Its `name` is unused.
    size_t holds = 1;

    /// The texels lie in one of these, or in the sheet's. A wrapped texture has none.
    Owned<sconce_asset> asset;
    uint32_t requested_role = SCONCE_ROLE_COLOR; ///< With which `asset` was acquired.
    std::vector<uint8_t> storage;
    std::span<const uint8_t> texels;
    size_t row_bytes = 0;

    bool updatable = false;
    uint32_t given_flags = 0; ///< How rows come from the host.

    Owned<sconce_image> own_image;
    sconce_image foreign_image{};
    uint32_t uploaded_generation = 0; ///< 0 while the image is out of date.

    /// A frame goes with its last hold, or with its sheet.
    sconce_texture sheet{};
    sconce_rect area{};
    std::string frame_name;
    std::set<uint64_t>
        partners; ///< The frames of maps that go with it. It holds each, not its sheet.
    /// Two that were cut apart can come to the same key through a reload.
    std::multimap<FrameKey, sconce_texture> frames;
    std::map<std::string, sconce_rect, std::less<>> named_areas;
    std::vector<std::string> frame_order;

    std::map<std::string, sconce_texture, std::less<>> channels; ///< Each is held.
    std::set<std::string, std::less<>> given_channels; ///< Set by a host, so a reload leaves them.

    /// Whether it has four-byte texels in memory.
    [[nodiscard]] bool has_pixels() const { return row_bytes != 0; }
};

/// Turns rows as a host gives them into the stored form for `desc`'s role.
void to_stored_form(std::span<uint8_t> rows, uint32_t width, const sconce_texture_desc& desc,
                    uint32_t given_flags);

/// Makes the texture's own image if it has none, and writes all its levels.
void upload(const sconce_gpu& gpu, Texture& texture);

/// False for a texture that was read as colour, where normals are `wanted`.
bool fits_role(const Texture& texture, uint32_t wanted);
void check_role(const Texture& texture, uint32_t wanted);

/// Fails if a device with this limit cannot take the texture.
void check_size(const Texture& texture, uint32_t max_image_side);

bool contains(const Texture& texture, sconce_rect area);

/// Where a frame lies in a version of its sheet: by its name, or with none, where it was cut.
std::optional<sconce_rect> area_in(const Texture& sheet, const Texture& frame);

} // namespace sconce::materials
