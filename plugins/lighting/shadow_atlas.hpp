#pragma once

#include "light_selection.hpp"
#include "shadow_cache.hpp"

#include <sconce/cpp/drawing.hpp>

#include <list>

namespace sconce::lighting {

/// Where a light's shadow is in the image that `sconce/shadows.glsl` reads.
struct ShadowPlace {
    static constexpr uint32_t none = UINT32_MAX;

    uint32_t first_bin = none;
    bool has_outlines = false;
    bool lacks_outlines = false;
};

/// One view's shadows, on the GPU.
class ShadowAtlas {
public:
    /// `tasks` may be null.
    ShadowAtlas(const sconce_gpu& gpu, const sconce_tasks* tasks) : _gpu(gpu), _tasks(tasks) {}

    struct Scene {
        std::span<const sconce_light2d> lights;
        std::span<const SeenLight> seen; ///< Of `lights`, and in their order.
        const Casters& casters;
        const sconce_environment2d& environment;
    };

    /// Brings the shadows up to date, and binds them. Gives a place for each light that is seen.
    std::span<const ShadowPlace> bind(const Scene& scene, const sconce_open_view& view,
                                      sconce_stats& stats);

private:
    /// Each camera may ask for a resolution of its own.
    struct Rows {
        ShadowCache cache;
        DataImage bins;
        DataImage outlines;
        uint32_t device_generation = 0;
    };

    void start_frame();
    Rows& rows_of(uint32_t resolution);
    void choose_lights(const Scene& scene);
    static void upload(Rows& rows, uint32_t device_generation);

    const sconce_gpu& _gpu;
    const sconce_tasks* _tasks;
    std::list<Rows> _rows;

    std::vector<const sconce_light2d*> _chosen;
    std::vector<ShadowPlace> _places;
};

} // namespace sconce::lighting
