#pragma once

#include "cookie_page.hpp"
#include "shadow_atlas.hpp"

namespace sconce::lighting {

/// Fills and binds the lights and their lists, as `sconce/lights.glsl` reads them.
class ViewInput {
public:
    explicit ViewInput(const sconce_gpu& gpu);

    /// `shadows` and `cookies` have one for each light.
    void bind(std::span<const SeenLight> lights, std::span<const ShadowPlace> shadows,
              std::span<const CookiePlace> cookies, const sconce_environment2d& environment,
              const sconce_open_view& view);

    /// Eight texels, which that file describes.
    struct Record {
        std::array<float, 4> place{};
        std::array<float, 3> color{};
        uint32_t first_bin = ShadowPlace::none;
        float falloff = 2;
        uint32_t layers = SCONCE_ALL_LAYERS;
        float softness = 0;
        uint32_t unused = 0;
        std::array<float, 2> axis{1, 0};
        std::array<float, 2> cone{-2, 1};
        std::array<float, 4> cookie{};
        uint32_t nearest_cookie = 0;
        std::array<uint32_t, 11> padding{};
    };

private:
    enum Hint : uint8_t { traits, cookie, shadow, softness, outline, hint_count };

    const sconce_gpu& _gpu;
    uint32_t _block_slot;
    uint32_t _layout_slot;
    std::array<uint32_t, hint_count> _hint_slots;
    DataImage _light_image;
    DataImage _list_image;

    std::vector<Record> _records;
    std::vector<ScreenCircle> _circles;
    TileLists _lists;
};

} // namespace sconce::lighting
