#include "stage.hpp"

#include <sconce/cpp/cameras.hpp>

#include <algorithm>

namespace sconce::tools {

Stage::Stage(Context context, const std::string& path, const PictureOptions& options, bool plays)
    : _context(context), _scenes(context.require<sconce_scenes>()),
      _views(context.require<sconce_views>()), _camera_name(options.camera) {
    if (options.model) {
        _model.emplace(context, path, *options.model, plays);
        _scene =
            own(_scenes, _scenes.parse, _scenes.destroy, _model->scene_text().c_str(), nullptr);
    } else {
        _scene = own(_scenes, _scenes.load, _scenes.destroy, path.c_str());
    }

    if (options.camera) {
        check(_scenes.find_node(_scenes.self, _scene, options.camera->c_str(), &_camera));
    }
}

void Stage::run_logic() {
    _context.each<sconce_logic>([this](const sconce_logic&) { _runs_logic = true; });
    start();
}

void Stage::start() {
    if (_runs_logic && !_play.emplace(_context, _scene).has_logic()) {
        _play.reset();
    }
    if (_camera_name &&
        _scenes.find_node(_scenes.self, shown(), _camera_name->c_str(), &_camera) != SCONCE_OK) {
        _camera = {};
    }
}

void Stage::take(const sconce_event& event) {
    if (_play) {
        _play->take(event);
    }
}

void Stage::set_time(double seconds) {
    const double passed = seconds - std::exchange(_time, seconds);
    if (_play) {
        _play->advance(passed);
    } else {
        check(_scenes.set_time(_scenes.self, _scene, seconds));
    }
}

void Stage::reload(const sconce_assets& assets) {
    uint32_t swapped = 0;
    check(assets.reload(assets.self, &swapped));
    _reloaded = _reloaded || swapped > 0;
    _measured = _measured && swapped == 0;

    if (swapped > 0) {
        start();
    }
}

void Stage::adjust(sconce_camera& camera) {
    if (!is_3d(camera) || _first_3d) {
        return;
    }

    const bool framed = _model && _camera.id == 0;
    _radius = framed ? _model->frame(camera, _aspect).radius : 0;
    if (_model) {
        std::fill_n(camera.clear, 4, 0.0F);
    }
    _first_3d = camera;

    if (_orbiter != nullptr) {
        _orbiter->apply(camera);
        if (framed) {
            _orbiter->orbit().fit_planes(_model->bounds(), camera);
        }
    }
}

double Stage::distance_of_subject(const sconce_camera& camera) const {
    const Orbit::Point back = Orbit::of(camera, 0).back();
    const auto* picking = _context.find<sconce_picking>();
    Bounds bounds{};
    if (picking == nullptr ||
        picking->scene_bounds(picking->self, shown(), bounds.data()) != SCONCE_OK) {
        return 1;
    }

    sconce_ray ray{.layers = camera.layers};
    std::copy_n(camera.eye, 3, ray.origin);
    std::copy_n(camera.forward, 3, ray.direction);
    if (sconce_hit hit; picking->pick_scene(picking->self, shown(), &ray, &hit) == SCONCE_OK &&
                        hit.distance > camera.near_plane) {
        return hit.distance;
    }

    double depth = 0;
    for (size_t axis = 0; axis < 3; ++axis) {
        depth += (camera.eye[axis] - centre_of(bounds)[axis]) * back[axis];
    }
    return depth > std::max(camera.near_plane, 0.0F) ? depth : 1;
}

std::optional<Orbiter> Stage::make_orbiter() const {
    if (!_first_3d) {
        return std::nullopt;
    }
    return Orbiter(*_first_3d, _radius > 0 ? _radius : distance_of_subject(*_first_3d));
}

bool Stage::draw(sconce_view view, sconce_scene_draw navigation, const Orbiter* orbiter) {
    if (_model && !std::exchange(_measured, true)) {
        _model->measure(_scene);
    }
    uint32_t width = 0;
    uint32_t height = 0;
    check(_views.pixel_size(_views.self, view, &width, &height));
    _aspect = static_cast<double>(width) / height;
    _orbiter = orbiter;
    _first_3d.reset();

    navigation.camera = _camera;
    navigation.blend = _play ? _play->blend() : 1;
    navigation.self = this;
    navigation.adjust = [](void* self, sconce_camera* camera) {
        static_cast<Stage*>(self)->adjust(*camera);
    };
    const sconce_status status = _scenes.draw(_scenes.self, shown(), view, &navigation);
    if (_camera.id != 0 && status == SCONCE_NOT_FOUND) {
        if (!_reloaded) {
            throw Failure(status);
        }
        _camera = {};
    }
    return status == SCONCE_OK;
}

Owned<sconce_view> make_view(const sconce_views& views, const PictureOptions& options) {
    auto view = own(views, views.create, views.destroy, options.width, options.height);
    check(options.debug == "unlit" ? views.set_lighting(views.self, view, 0)
                                   : views.set_debug(views.self, view, options.debug.c_str()));
    return view;
}

} // namespace sconce::tools
