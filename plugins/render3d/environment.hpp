#pragma once

#include <sconce/cpp/drawing.hpp>
#include <sconce/cpp/plugin.hpp>
#include <sconce/cpp/values.hpp>
#include <sconce/draw_queue.h>
#include <sconce/meshes.h>
#include <sconce/texels.h>

#include <map>

namespace sconce::render3d {

/// Image-based light and the skybox. A map is prefiltered when it is first drawn with, and again
/// once its texture has changed.
class Environments : public Provider {
public:
    explicit Environments(Context context);

    /// Fails unless the environment can be drawn with.
    void check_environment(const sconce_environment3d& environment) const;

    /// Outside a pass: binds what `sconce/environment3d.glsl` and `sconce/surface3d.glsl` read.
    void bind(const sconce_environment3d& environment, const sconce_open_view& view);
    /// In a pass, if the environment that was last bound has one.
    void draw_skybox(sconce_stats& stats);

private:
    /// An image of half floats. It keeps them, to outlast a lost device.
    struct KeptImage {
        uint32_t width = 0;
        uint32_t height = 0;
        std::vector<std::vector<uint16_t>> levels;
        Owned<sconce_image> image;
        uint32_t generation = 0;

        sconce_image on(const sconce_gpu& gpu, uint32_t device_generation);
    };

    void changed(sconce_texture texture, uint32_t change, sconce_rect area);
    /// Null is the studio.
    KeptImage& reflections_of(sconce_texture map);
    void bind_reflectance(uint32_t device_generation);
    /// Returns the mip level at which it is seen.
    float bind_sky(sconce_texture map, sconce_image reflections, const sconce_open_view& view);

    const sconce_gpu& _gpu;
    const sconce_texels& _texels;
    uint32_t _block_slot;
    uint32_t _reflections_slot;
    uint32_t _reflectance_slot;
    uint32_t _sky_slot;
    std::map<uint64_t, KeptImage> _reflections;
    KeptImage _reflectance;
    bool _has_skybox = false;
    Owned<sconce_program> _skybox;
    sconce_texture_watcher _watcher;
};

} // namespace sconce::render3d
