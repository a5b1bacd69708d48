#pragma once

#include "light_selection.hpp"

#include <sconce/cpp/drawing.hpp>

namespace sconce::lighting {

/// Fills and binds what `sconce/lit.glsl` reads. The only part of the plugin that talks to the GPU.
class ViewInput {
public:
    explicit ViewInput(const sconce_gpu& gpu);

    void bind(std::span<const SeenLight> lights, const sconce_environment2d& environment,
              const sconce_open_view& view);

private:
    /// Four texels.
    struct LightRecord {
        std::array<float, 4> place;
        std::array<float, 4> color;
        std::array<uint32_t, 8> layers;
    };

    const sconce_gpu& _gpu;
    uint32_t _block_slot;
    uint32_t _falloff_slot;
    uint32_t _layers_slot;
    uint32_t _debug_slot;
    DataImage _light_image;
    DataImage _list_image;

    std::vector<LightRecord> _records;
    std::vector<ScreenCircle> _circles;
    TileLists _lists;
};

} // namespace sconce::lighting
