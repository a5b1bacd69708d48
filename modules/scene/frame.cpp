#include "frame.hpp"

#include <cmath>

namespace sconce::scene {
namespace {

class Frame {
public:
    Frame(const DrawList& list, const sconce_views& views, sconce_view view,
          const sconce_scene_draw& options)
        : _list(list), _views(views), _view(view), _options(options) {}

    [[nodiscard]] sconce_status status() const { return _status; }
    /// A camera that was passed over because its place is not finite, or null.
    [[nodiscard]] const sconce_instance* lost_camera() const { return _lost_camera; }

    /// Returns whether there was a camera to draw through.
    bool draw_cameras() {
        const uint64_t chosen = _options.camera.id;
        bool found = false;

        for (const auto& [system, instance, count] : _list.cameras()) {
            if (chosen != 0 && instance->node.id != chosen) {
                continue;
            }

            sconce_camera camera;
            uint32_t active = 1;
            if (!succeeded(system.camera(system.self, instance, &camera, &active)) ||
                (active == 0 && chosen == 0)) {
                continue;
            }

            if (std::isfinite(camera.x) && std::isfinite(camera.y) &&
                std::isfinite(camera.rotation)) {
                draw_through(camera, instance->node);
                found = true;
            } else {
                _lost_camera = instance;
            }
        }
        return found;
    }

    void draw_through(sconce_camera camera, sconce_node node) {
        const float cosine = std::cos(camera.rotation);
        const float sine = std::sin(camera.rotation);
        camera.x += cosine * _options.pan[0] - sine * _options.pan[1];
        camera.y += sine * _options.pan[0] + cosine * _options.pan[1];
        camera.zoom *= _options.zoom;
        camera.flags &= ~SCONCE_CAMERA_SAME_FRAME;
        camera.flags |= _started ? SCONCE_CAMERA_SAME_FRAME : 0;

        if (!succeeded(_views.begin(_views.self, _view, &camera))) {
            return;
        }
        _started = true;

        for (const auto& [system, instances, count] : _list.extractions()) {
            const sconce_extraction extraction{.size = sizeof(sconce_extraction),
                                               .stride = sizeof(sconce_instance),
                                               .view = _view,
                                               .camera = node,
                                               .instances = instances,
                                               .count = count};
            succeeded(system.extract(system.self, &extraction));
        }
        succeeded(_views.end(_views.self, _view));
    }

private:
    bool succeeded(sconce_status status) {
        if (_status == SCONCE_OK) {
            _status = status;
        }
        return status == SCONCE_OK;
    }

    const DrawList& _list;
    const sconce_views& _views;
    sconce_view _view;
    const sconce_scene_draw& _options;
    sconce_status _status = SCONCE_OK;
    const sconce_instance* _lost_camera = nullptr;
    bool _started = false;
};

/// `camera` is null where none was lost.
void tell_of_lost_camera(Scene& scene, const sconce_instance* camera) {
    if (camera == nullptr) {
        scene.lost_camera.clear(scene.context());
    } else if (!scene.lost_camera.raised()) {
        scene.lost_camera.raise(
            scene.context(),
            {.code = "SCN002",
             .message = "the camera is left out: its place in the world is not finite",
             .fix = "Correct the positions and scales of the node and its parents.",
             .origin = Origin::from(camera->origin)});
    }
}

} // namespace

sconce_status draw_frame(Scene& scene, const sconce_views& views, sconce_view view,
                         const sconce_scene_draw& options) {
    Frame frame(scene.draw_list, views, view, options);
    const bool had_camera = frame.draw_cameras();
    tell_of_lost_camera(scene, frame.lost_camera());
    if (options.camera.id != 0) {
        // As for a node that is no camera, nothing has been drawn.
        return had_camera || frame.status() != SCONCE_OK ? frame.status() : SCONCE_NOT_FOUND;
    }

    if (had_camera) {
        scene.no_camera.clear(scene.context());
        return frame.status();
    }

    if (!scene.no_camera.raised()) {
        scene.no_camera.raise(
            scene.context(),
            {.code = "SCN007",
             .message = "the scene has no active camera, so it is drawn from the default one",
             .origin = {.file = scene.file()},
             .severity = SCONCE_WARNING});
    }
    frame.draw_through({}, {});
    return frame.status();
}

} // namespace sconce::scene
