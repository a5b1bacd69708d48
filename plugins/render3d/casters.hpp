#pragma once

#include "painter.hpp"

#include <sconce/casters.h>
#include <sconce/cpp/plugin.hpp>
#include <sconce/material_states.h>
#include <sconce/texels.h>

namespace sconce::render3d {

/// A camera's submissions as a light sees them.
class Casters : public Provider {
public:
    explicit Casters(Context context);

    /// Call it for each camera, before the two that follow.
    void start_camera() { _listed = false; }
    void note_mesh_reload() { ++_mesh_reloads; }

    sconce_caster_survey survey(const Submissions& submissions, const sconce_open_space& space);
    void draw(const Submissions& submissions, const sconce_open_space& space,
              const sconce_pass& pass, uint32_t device_generation);

private:
    struct Caster {
        Box box;
        float margin = 0; ///< How far beyond the box its materials may draw.
        uint64_t digest = 0;
    };

    void texture_changed(sconce_texture texture, uint32_t change, sconce_rect area);
    void list(const Submissions& submissions, uint32_t layers);
    uint64_t digest_look(const Look& look);

    const sconce_gpu& _gpu;
    const sconce_materials& _materials;
    const sconce_material_states& _states;
    uint32_t _camera_slot;
    uint32_t _color_slot;
    uint32_t _tones_slot;

    bool _listed = false;
    std::vector<Caster> _casters;
    std::vector<uint64_t> _look_digests;
    uint64_t _mesh_reloads = 0;
    uint64_t _texture_changes = 0;
    uint64_t _timed_looks = 0;

    DrawList _list{Audience::light};
    Painter _painter;
    sconce_texture_watcher _watcher;
};

} // namespace sconce::render3d
