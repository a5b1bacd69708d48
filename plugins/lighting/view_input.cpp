#include "view_input.hpp"

#include <algorithm>

namespace sconce::lighting {
namespace {

/// The block `SconceLights`.
struct LightBlock {
    std::array<float, 3> ambient{};
    uint32_t light_count = 0;
    std::array<int32_t, 4> tile_grid{};
};

/// Within these, the shader's squares and sums neither overflow nor vanish.
constexpr float least = 1e-12F;
constexpr float most = 1e15F;

std::array<float, 3> scaled(const float (&color)[3], float intensity) {
    return {std::min(color[0] * intensity, most), std::min(color[1] * intensity, most),
            std::min(color[2] * intensity, most)};
}

} // namespace

ViewInput::ViewInput(const sconce_gpu& gpu)
    : _gpu(gpu), _block_slot(slot_of(gpu, "SconceLights")),
      _falloff_slot(slot_of(gpu, "sconce_any_falloff")),
      _layers_slot(slot_of(gpu, "sconce_any_light_layers")),
      _debug_slot(slot_of(gpu, "sconce_any_debug")),
      _light_image(gpu, "sconce_lights", SCONCE_FORMAT_RGBA32UI),
      _list_image(gpu, "sconce_light_lists", SCONCE_FORMAT_R32UI) {}

void ViewInput::bind(std::span<const SeenLight> lights, const sconce_environment2d& environment,
                     const sconce_open_view& view) {
    bool any_falloff = false;
    bool any_layers = false;
    _records.clear();
    _circles.clear();
    for (const SeenLight& seen : lights) {
        const sconce_light2d& light = *seen.light;
        const auto [red, green, blue] = scaled(light.color, light.intensity);
        _records.push_back({{light.x, light.y, std::clamp(light.height, least, most),
                             1 / std::max(light.range, least)},
                            {red, green, blue, light.falloff},
                            {light.layers}});
        _circles.push_back(seen.circle);
        any_falloff = any_falloff || light.falloff != 2;
        any_layers = any_layers || light.layers != SCONCE_ALL_LAYERS;
    }

    // With no lights, one tile with an empty list covers any viewport.
    constexpr TileGrid one_tile{.shift = 30, .columns = 1, .rows = 1};
    const sconce_rect& viewport = view.viewport;
    const TileGrid grid =
        lights.empty() ? one_tile : choose_grid(_circles, viewport.width, viewport.height);
    bin_lights(_circles, grid, _lists);

    _light_image.write(std::as_bytes(std::span(_records)));
    _list_image.write(std::as_bytes(std::span(_lists.words)));
    _light_image.bind();
    _list_image.bind();

    const LightBlock block{scaled(environment.ambient, environment.ambient_intensity),
                           static_cast<uint32_t>(lights.size()),
                           {viewport.x, viewport.y, grid.shift, grid.columns}};
    check(_gpu.bind_block(_gpu.self, _block_slot, &block, sizeof block));
    check(_gpu.bind_hint(_gpu.self, _falloff_slot, any_falloff ? 1 : 0));
    check(_gpu.bind_hint(_gpu.self, _layers_slot, any_layers ? 1 : 0));
    check(_gpu.bind_hint(_gpu.self, _debug_slot, view.display != SCONCE_DISPLAY_LIGHTING ? 1 : 0));
}

} // namespace sconce::lighting
