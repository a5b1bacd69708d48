#include "frame.hpp"

#include "extraction.hpp"
#include "property_path.hpp"

#include <sconce/cpp/cameras.hpp>
#include <sconce/cpp/values.hpp>

#include <fmt/core.h>

#include <cmath>

namespace sconce::scene {
namespace {

using Stage = Shot::Stage;

/// A line of a scene can give a camera images of its own.
constexpr size_t max_cameras = 256;
constexpr uint64_t max_own_pixels = uint64_t{1} << 28;

bool draws_3d(const sconce_system& system) {
    return (system.flags & SCONCE_SYSTEM_3D) != 0;
}

bool has_a_place(const sconce_camera& camera) {
    return all_finite(std::array{camera.x, camera.y, camera.rotation}) && all_finite(camera.eye) &&
           all_finite(camera.forward) && all_finite(camera.up);
}

class Frame {
public:
    Frame(Scene& scene, sconce_scene handle, const sconce_views& views, sconce_view view,
          const sconce_scene_draw& options)
        : _scene(scene), _handle(handle), _list(scene.draw_list), _shots(scene.shots),
          _views(views), _view(view), _options(options) {}

    [[nodiscard]] sconce_status status() const { return _status; }
    /// A camera that was passed over because its place is not finite, or null.
    [[nodiscard]] const sconce_instance* lost_camera() const { return _lost_camera; }

    /// Returns whether any camera draws into the frame.
    bool choose_cameras() {
        _shots.clear();
        for (const DrawList::Camera& camera : _list.cameras()) {
            if (!camera.component->refused) {
                consider(camera);
            }
        }

        // An instance's own camera is for looking at its file alone.
        uint32_t outermost = UINT32_MAX;
        for (const Shot& shot : _shots) {
            if (shot.stage() == Stage::ordinary) {
                outermost = std::min(outermost, shot.node->document->depth);
            }
        }
        std::erase_if(_shots, [&](const Shot& shot) {
            return shot.stage() == Stage::ordinary && shot.node->document->depth > outermost;
        });

        return std::any_of(_shots.begin(), _shots.end(),
                           [](const Shot& shot) { return shot.target == nullptr; });
    }

    /// What systems offer, and over that the default 2D camera unless it has nothing to show.
    void add_default_cameras() {
        const size_t first = _shots.size();
        bool has_2d = false;
        for (const DrawList::Call& call : _list.extractions()) {
            const sconce_system& system = *call.system;
            has_2d = has_2d || (call.count > 0 && system.extract != nullptr && !draws_3d(system));

            sconce_extraction extraction = extraction_for(_scene, _handle, call);
            extraction.view = _view;
            if (Shot shot;
                _shots.size() == first && call.count > 0 && system.default_camera != nullptr &&
                succeeded(system.default_camera(system.self, &extraction, &shot.camera))) {
                _shots.push_back(shot);
            }
        }

        if (_shots.size() == first) {
            _shots.emplace_back();
        } else if (has_2d) {
            _shots.push_back({.camera = {.flags = SCONCE_CAMERA_NO_CLEAR}});
        }
    }

    /// Keeps those that draw into targets.
    void replace_cameras(const sconce_camera& camera, const sconce_scene_look& look) {
        std::erase_if(_shots, [](const Shot& shot) { return shot.target == nullptr; });
        _shots.push_back({camera, _scene.find(look.camera)});

        const Node* node = look.component != nullptr ? _scene.find(look.alone) : nullptr;
        _alone = node != nullptr ? find_component(*node, look.component) : nullptr;
        if (_alone != nullptr && _list.find_instance(*node, *_alone) == nullptr) {
            _alone = nullptr;
        }
    }

    void draw() {
        check_limits();
        prepare_targets();
        for (const Stage stage : {Stage::target, Stage::ordinary, Stage::overlay}) {
            for (const Shot& shot : _shots) {
                if (shot.stage() == stage && shot.active) {
                    draw_shot(shot);
                }
            }
        }
    }

private:
    void consider(const DrawList::Camera& camera) {
        const sconce_instance& instance = _list.instance_of(*camera.component);
        Shot shot{.node = camera.node, .target = target_of(*camera.component)};
        const bool chosen = instance.node.id == _options.camera.id;
        if (_options.camera.id != 0 && !chosen && shot.target == nullptr) {
            return;
        }

        uint32_t active = 1;
        if (!succeeded(
                camera.system.camera(camera.system.self, &instance, &shot.camera, &active))) {
            return;
        }
        if (!has_a_place(shot.camera)) {
            _lost_camera = active != 0 || chosen ? &instance : _lost_camera;
            return;
        }

        // A camera that is not active still gives its target a size.
        shot.active = active != 0;
        if (shot.target != nullptr) {
            _shots.push_back(shot);
        }
        if (chosen || (shot.active && shot.target == nullptr)) {
            _shots.push_back({shot.camera, shot.node});
        }
    }

    /// Whether another shot comes before this one in its target.
    [[nodiscard]] bool follows_another(const Shot& shot, bool only_active) const {
        return std::any_of(std::as_const(_shots).data(), &shot, [&](const Shot& earlier) {
            return earlier.target == shot.target && (earlier.active || !only_active);
        });
    }

    void check_limits() const {
        uint64_t pixels = 0;
        for (const Shot& shot : _shots) {
            pixels += uint64_t{shot.camera.resolution[0]} * shot.camera.resolution[1];
        }
        if (_shots.size() > max_cameras || pixels > max_own_pixels) {
            fail({.code = "SCN049",
                  .message = fmt::format("the frame has {} cameras whose resolutions have {} "
                                         "pixels, and the limits are {} and {}",
                                         _shots.size(), pixels, max_cameras, max_own_pixels),
                  .origin = {.file = _scene.file()},
                  .status = SCONCE_TOO_LARGE});
        }
    }

    void prepare_targets() {
        for (Shot& shot : _shots) {
            if (shot.target == nullptr) {
                continue;
            }

            uint32_t width = std::exchange(shot.camera.resolution[0], 0);
            uint32_t height = std::exchange(shot.camera.resolution[1], 0);
            shot.has_own_size = width != 0 && height != 0;
            if (!shot.has_own_size) {
                check(_views.pixel_size(_views.self, _view, &width, &height));
            }
            if (!follows_another(shot, false)) {
                succeeded(_views.resize(_views.self, shot.target->view, width, height));
            }
        }

        // A new size has made the old textures stale.
        for (const DrawList::Screen& screen : _list.screens()) {
            sconce_texture texture{};
            succeeded(_views.texture(_views.self, screen.target->view, &texture));
            screen.component->store(*screen.field, texture);
        }
    }

    /// A picture cannot be read while it is drawn, so a camera does not see what shows its target.
    void show_screens(const Target* target, bool shown) {
        for (const DrawList::Screen& screen : _list.screens()) {
            if (screen.target == target) {
                _list.instance_of(*screen.component).layers = shown ? screen.node->layers : 0;
            }
        }
    }

    /// A 2D camera's system gives a height in place of a zoom, since it knows no view.
    void fit_height(sconce_camera& camera, sconce_view view) const {
        if (!is_3d(camera) && camera.orthographic_height > 0) {
            uint32_t width = 0;
            uint32_t height = 0;
            check(_views.pixel_size(_views.self, view, &width, &height));
            const float pixels = camera.resolution[1] != 0
                                     ? static_cast<float>(camera.resolution[1])
                                     : static_cast<float>(height) * camera.viewport[3];
            camera.zoom = std::max(pixels, 1.0F) / std::exchange(camera.orthographic_height, 0);
        }
    }

    [[nodiscard]] sconce_camera camera_of(const Shot& shot) const {
        sconce_camera camera = shot.camera;
        if (camera.resolution[0] == 0 && !shot.has_own_size) {
            camera.zoom *= _options.scale;
        }
        fit_height(camera, shot.target != nullptr ? shot.target->view.get() : _view);
        if (shot.stage() == Stage::ordinary) {
            const float cosine = std::cos(camera.rotation);
            const float sine = std::sin(camera.rotation);
            camera.x += cosine * _options.pan[0] - sine * _options.pan[1];
            camera.y += sine * _options.pan[0] + cosine * _options.pan[1];
            camera.zoom *= _options.zoom;
            if (_options.adjust != nullptr) {
                _options.adjust(_options.self, &camera);
            }
        }

        const bool adds = shot.target != nullptr ? follows_another(shot, true) : _started;
        camera.flags &= ~SCONCE_CAMERA_SAME_FRAME;
        camera.flags |= adds ? SCONCE_CAMERA_SAME_FRAME : 0;
        camera.time = static_cast<float>(_scene.time);
        return camera;
    }

    void pass_on_display(sconce_view target) const {
        uint32_t lighting = 1;
        const char* display = nullptr;
        check(_views.get_lighting(_views.self, _view, &lighting));
        check(_views.get_debug(_views.self, _view, &display));
        check(_views.set_lighting(_views.self, target, lighting));
        check(_views.set_debug(_views.self, target, display));
    }

    void draw_shot(const Shot& shot) {
        const sconce_view view = shot.target != nullptr ? shot.target->view.get() : _view;
        const sconce_camera camera = camera_of(shot);
        if (shot.target != nullptr) {
            pass_on_display(view);
        }
        if (!succeeded(_views.begin(_views.self, view, &camera))) {
            return;
        }
        _started = _started || shot.target == nullptr;

        show_screens(shot.target, false);
        for (const DrawList::Call& call : _list.extractions()) {
            if (call.system->extract != nullptr && draws_3d(*call.system) == is_3d(camera)) {
                sconce_extraction extraction = extraction_for(_scene, _handle, call);
                extraction.view = view;
                extraction.camera = shot.node != nullptr ? shot.node->handle : sconce_node{};
                if (_alone != nullptr && shot.target == nullptr &&
                    _alone->name == call.system->component) {
                    narrow(extraction);
                }
                succeeded(call.system->extract(call.system->self, &extraction));
            }
        }
        show_screens(shot.target, true);

        for (const Effect& effect :
             shot.node != nullptr ? shot.node->effects() : std::span<const Effect>()) {
            if (effect.usable) {
                add_effect(view, effect);
            }
        }
        succeeded(_views.end(_views.self, view));
    }

    /// Leaves the one instance, for the camera that it names.
    void narrow(sconce_extraction& extraction) const {
        const sconce_instance* instance = &_list.instance_of(*_alone);
        const bool in_run =
            instance >= extraction.instances && instance < extraction.instances + extraction.count;
        extraction.instances = instance;
        extraction.count = in_run ? 1 : 0;
        if (const Field* field = _alone->type->find("camera");
            field != nullptr && field->type == SCONCE_FIELD_NODE) {
            extraction.camera = _alone->load<sconce_node>(*field);
        }
    }

    void add_effect(sconce_view view, const Effect& effect) {
        std::vector<sconce_named_value>& values = _scene.effect_values;
        values.clear();
        for (const Entry& entry : effect.values) {
            if (entry.active()) {
                values.push_back({*entry.value_as(entry.type), entry.name.c_str(), nullptr});
            }
        }
        succeeded(_views.add_effect(_views.self, view, effect.material->material, values.data(),
                                    values.size()));
    }

    bool succeeded(sconce_status status) {
        if (_status == SCONCE_OK) {
            _status = status;
        }
        return status == SCONCE_OK;
    }

    Scene& _scene;
    sconce_scene _handle;
    DrawList& _list;
    std::vector<Shot>& _shots;
    const sconce_views& _views;
    sconce_view _view;
    const sconce_scene_draw& _options;
    sconce_status _status = SCONCE_OK;
    const sconce_instance* _lost_camera = nullptr;
    const Component* _alone = nullptr; ///< As in `sconce_scene_look`.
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

void tell_of_no_camera(Scene& scene) {
    if (!scene.no_camera.raised()) {
        scene.no_camera.raise(
            scene.context(),
            {.code = "SCN007",
             .message = "the scene has no active camera, so it is drawn from the default one",
             .origin = {.file = scene.file()},
             .severity = SCONCE_WARNING});
    }
}

} // namespace

const Target* target_of(const Component& camera) {
    for (const Setting& setting : camera.settings) {
        if (setting.target && setting.field->type == SCONCE_FIELD_TARGET) {
            return setting.target.get();
        }
    }
    return nullptr;
}

sconce_status draw_from_outside(Scene& scene, sconce_scene handle, const sconce_views& views,
                                sconce_view view, const sconce_camera& camera,
                                const sconce_scene_look& look) {
    const sconce_scene_draw options;
    Frame frame(scene, handle, views, view, options);
    frame.choose_cameras();
    frame.replace_cameras(camera, look);
    frame.draw();
    return frame.status();
}

sconce_status draw_frame(Scene& scene, sconce_scene handle, const sconce_views& views,
                         sconce_view view, const sconce_scene_draw& options) {
    Frame frame(scene, handle, views, view, options);
    const bool has_camera = frame.choose_cameras();
    tell_of_lost_camera(scene, frame.lost_camera());

    if (options.camera.id != 0 && !has_camera) {
        // As for a node that is no camera, nothing is drawn.
        return frame.status() != SCONCE_OK ? frame.status() : SCONCE_NOT_FOUND;
    }
    if (!has_camera) {
        tell_of_no_camera(scene);
        frame.add_default_cameras();
    } else if (options.camera.id == 0) {
        scene.no_camera.clear(scene.context());
    }

    frame.draw();
    return frame.status();
}

} // namespace sconce::scene
