#include "view_input.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace sconce::lighting {
namespace {

using Record = ViewInput::Record;
static_assert(sizeof(Record) == size_t{8} * 16);

/// The block `SconceLights`.
struct LightBlock {
    std::array<float, 3> ambient{};
    uint32_t light_count = 0;
};

/// The block `SconceLightLayout`.
uint32_t layout_word(TileGrid grid, uint32_t shadow_resolution) {
    return grid.shift | std::countr_zero(shadow_resolution) << 5 | grid.columns << 10;
}

/// Within these, the shader's squares and sums neither overflow nor vanish.
constexpr float least = 1e-12F;
constexpr float most = 1e15F;

std::array<float, 3> scaled(const float (&color)[3], float intensity) {
    return {std::min(color[0] * intensity, most), std::min(color[1] * intensity, most),
            std::min(color[2] * intensity, most)};
}

std::array<float, 2> cone_of(const sconce_light2d& light) {
    const double outer = std::cos(light.outer_angle / 2.0);
    const double inner = std::cos(light.inner_angle / 2.0);
    return {static_cast<float>(outer), 1 / std::max(static_cast<float>(inner - outer), least)};
}

std::array<float, 4> cookie_of(const sconce_light2d& light, sconce_rect area) {
    const float half_width = static_cast<float>(area.width) / 2;
    const float half_height = static_cast<float>(area.height) / 2;
    return {static_cast<float>(area.x) + half_width, static_cast<float>(area.y) + half_height,
            half_width, (light.flags & SCONCE_LIGHT2D_MIRRORED) != 0 ? half_height : -half_height};
}

Record record_of(const sconce_light2d& light, ShadowPlace shadow, CookiePlace cookie) {
    Record record{.place = {light.x, light.y, std::clamp(light.height, least, most),
                            1 / std::clamp(light.range, least, most)},
                  .color = scaled(light.color, light.intensity),
                  .first_bin = shadow.first_bin,
                  .falloff = light.falloff,
                  .layers = light.layers,
                  .softness = has_shadows(light) && light.softness > least
                                  ? std::min(light.softness, most)
                                  : 0};
    if (light.type == SCONCE_LIGHT2D_POINT) {
        return record;
    }

    record.axis = {std::cos(light.rotation), std::sin(light.rotation)};
    if (light.type == SCONCE_LIGHT2D_SPOT) {
        record.cone = cone_of(light);
    } else if (light.type == SCONCE_LIGHT2D_SPRITE) {
        record.cookie = cookie_of(light, cookie.area);
        record.nearest_cookie = cookie.nearest ? 1 : 0;
    } else {
        const float level = -std::cos(light.elevation);
        record.place = {level * record.axis[0], level * record.axis[1], std::sin(light.elevation),
                        0};
    }
    return record;
}

} // namespace

ViewInput::ViewInput(const sconce_gpu& gpu)
    : _gpu(gpu), _block_slot(slot_of(gpu, "SconceLights")),
      _layout_slot(slot_of(gpu, "SconceLightLayout")),
      _hint_slots{slot_of(gpu, "sconce_any_light_traits"), slot_of(gpu, "sconce_any_cookie"),
                  slot_of(gpu, "sconce_any_shadow"), slot_of(gpu, "sconce_any_softness"),
                  slot_of(gpu, "sconce_any_outline")},
      _light_image(gpu, "sconce_lights", SCONCE_FORMAT_RGBA32UI),
      _list_image(gpu, "sconce_light_lists", SCONCE_FORMAT_RGBA32UI) {}

void ViewInput::bind(std::span<const SeenLight> lights, std::span<const ShadowPlace> shadows,
                     std::span<const CookiePlace> cookies, const sconce_environment2d& environment,
                     const sconce_open_view& view) {
    const sconce_rect& viewport = view.viewport;
    std::array<bool, hint_count> hints{};
    _records.clear();
    _circles.clear();
    for (size_t index = 0; index < lights.size(); ++index) {
        const sconce_light2d& light = *lights[index].light;
        const Record& record =
            _records.emplace_back(record_of(light, shadows[index], cookies[index]));
        const auto [x, y, radius] = lights[index].circle;
        _circles.push_back({x + viewport.x, y + viewport.y, radius});

        hints[traits] |= light.type == SCONCE_LIGHT2D_SPOT ||
                         light.type == SCONCE_LIGHT2D_DIRECTIONAL || light.falloff != 2 ||
                         light.layers != SCONCE_ALL_LAYERS;
        hints[cookie] |= cookies[index].area.width > 0;
        hints[shadow] |= record.first_bin != ShadowPlace::none;
        hints[softness] |= record.softness > 0;
        hints[outline] |= shadows[index].has_outlines;
    }

    // Tiles start from the target's corner. With no lights, one with an empty list covers it all.
    constexpr TileGrid one_tile{.shift = 30, .columns = 1, .rows = 1};
    const TileGrid grid = lights.empty() ? one_tile
                                         : choose_grid(_circles, viewport.x + viewport.width,
                                                       viewport.y + viewport.height);
    bin_lights(_circles, grid, _lists);

    _light_image.write(std::as_bytes(std::span(_records)));
    _list_image.write(std::as_bytes(std::span(_lists.links)));
    _light_image.bind();
    _list_image.bind();

    const LightBlock block{scaled(environment.ambient, environment.ambient_intensity),
                           static_cast<uint32_t>(lights.size())};
    const uint32_t layout = layout_word(grid, environment.shadow_resolution);
    check(_gpu.bind_block(_gpu.self, _layout_slot, &layout, sizeof layout));
    check(_gpu.bind_block(_gpu.self, _block_slot, &block, sizeof block));
    for (size_t hint = 0; hint < hints.size(); ++hint) {
        check(_gpu.bind_hint(_gpu.self, _hint_slots[hint], hints[hint] ? 1 : 0));
    }
}

} // namespace sconce::lighting
