#include "map_settings.hpp"

#include <cmath>

namespace sconce::materials {
namespace {

constexpr std::array<std::string_view, 8> map_fields = {"texture", "uvSet", "offset", "rotation",
                                                        "scale",   "wrap",  "filter", "mipmaps"};
constexpr std::array<std::string_view, 2> filter_names = {"linear", "nearest"};
constexpr std::array<std::string_view, 3> wrap_names = {"clamp", "repeat", "mirror"};
constexpr std::array<uint32_t, 3> wraps_across = {0, SCONCE_SAMPLE_REPEAT_U,
                                                  SCONCE_SAMPLE_MIRROR_U};
constexpr std::array<uint32_t, 3> wraps_down = {0, SCONCE_SAMPLE_REPEAT_V, SCONCE_SAMPLE_MIRROR_V};

uint32_t read_wrap(const Json& wrap) {
    const bool pair = wrap.is(Json::Type::array);
    if (pair && wrap.items().size() != 2) {
        wrap.refuse("'wrap' is one mode, or two: across and down");
    }
    return wraps_across[(pair ? wrap.items()[0] : wrap).choice(wrap_names)] |
           wraps_down[(pair ? wrap.items()[1] : wrap).choice(wrap_names)];
}

/// As in KHR_texture_transform: scale, then turn anticlockwise in the picture, then offset.
std::array<float, 6> read_transform(const Json& map) {
    std::array<float, 2> offset{0, 0};
    std::array<float, 2> scale{1, 1};
    if (const Json* given = map.find("offset")) {
        given->reals(offset);
    }
    if (const Json* given = map.find("scale")) {
        given->reals(scale);
    }

    const Json* rotation = map.find("rotation");
    const float angle = rotation != nullptr ? rotation->real() : 0;
    const float cosine = std::cos(angle);
    const float sine = std::sin(angle);
    return {cosine * scale[0], sine * scale[1],   offset[0],
            -sine * scale[0],  cosine * scale[1], offset[1]};
}

} // namespace

MapSettings read_map_settings(Context context, const Json& map) {
    map.warn_of_unknown(context, map_fields, "SHD026");

    MapSettings settings{.transform = read_transform(map)};
    if (const Json* set = map.find("uvSet")) {
        settings.uv_set = static_cast<uint32_t>(set->integer(0, 1));
    }
    if (const Json* wrap = map.find("wrap")) {
        settings.wrap = read_wrap(*wrap);
    }
    if (const Json* filter = map.find("filter")) {
        settings.filter = filter->choice(filter_names) == 1 ? SCONCE_SAMPLE_NEAREST : 0;
    }
    if (const Json* mipmaps = map.find("mipmaps")) {
        settings.mipmaps = mipmaps->boolean();
    }
    return settings;
}

MapRecord record_of(const MapSettings& map, const sconce_texture_desc* texture) {
    enum State : uint8_t { absent, straight, premultiplied };

    State state = absent;
    if (texture != nullptr) {
        const bool scaled = texture->role == SCONCE_ROLE_COLOR &&
                            (texture->flags & SCONCE_TEXTURE_PREMULTIPLIED) != 0;
        state = scaled ? premultiplied : straight;
    }

    const auto& [uu, uv, u, vu, vv, v] = map.transform;
    const bool upturned = texture != nullptr && (texture->flags & SCONCE_TEXTURE_BOTTOM_UP) != 0;
    return {{uu, uv, u},
            static_cast<float>(map.uv_set),
            upturned ? std::array{-vu, -vv, 1 - v} : std::array{vu, vv, v},
            static_cast<float>(state)};
}

bool is_moved(const MapRecord& map) {
    return map.uv_set != 0 || map.u != std::array{1.0F, 0.0F, 0.0F} ||
           map.v != std::array{0.0F, 1.0F, 0.0F};
}

uint32_t sampling_of(const MapSettings& map, const sconce_texture_desc& texture) {
    return (map.mipmaps ? SCONCE_SAMPLE_MIPS : 0) |
           map.filter.value_or(texture.filter == SCONCE_FILTER_NEAREST ? SCONCE_SAMPLE_NEAREST
                                                                       : 0) |
           map.wrap.value_or(texture.wrap == SCONCE_WRAP_REPEAT ? SCONCE_SAMPLE_REPEAT : 0);
}

} // namespace sconce::materials
