/// How a texture lies on a 3D mesh: what `{"texture": ..., "uvSet": ...}` says besides its texture.
#pragma once

#include <sconce/cpp/json.hpp>
#include <sconce/textures.h>

#include <optional>

namespace sconce::materials {

struct MapSettings {
    uint32_t uv_set = 0;
    /// The rows of the matrix that is applied to (u, v, 1).
    std::array<float, 6> transform{1, 0, 0, 0, 1, 0};
    /// `SCONCE_SAMPLE_` flags, which stand in for the texture's own.
    std::optional<uint32_t> wrap;
    std::optional<uint32_t> filter;
    bool mipmaps = true;
};

/// A map in the block `SconceMaps` of `sconce/mesh3d.glsl`.
struct MapRecord {
    std::array<float, 3> u{};
    float uv_set = 0;
    std::array<float, 3> v{};
    float state = 0;
};

MapSettings read_map_settings(Context context, const Json& map);

/// `texture` is null where the map has none.
MapRecord record_of(const MapSettings& map, const sconce_texture_desc* texture);

/// Whether it is read anywhere but at the first coordinates.
bool is_moved(const MapRecord& map);

uint32_t sampling_of(const MapSettings& map, const sconce_texture_desc& texture);

} // namespace sconce::materials
