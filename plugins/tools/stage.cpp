#include "stage.hpp"

namespace sconce::tools {

Stage::Stage(const sconce_scenes& scenes, const std::string& path, const PictureOptions& options)
    : _scenes(scenes), _scene(own(scenes, scenes.load, scenes.destroy, path.c_str())),
      _camera_name(options.camera) {
    if (options.camera) {
        check(scenes.find_node(scenes.self, _scene, options.camera->c_str(), &_camera));
    }
}

void Stage::set_time(double seconds) const {
    check(_scenes.set_time(_scenes.self, _scene, seconds));
}

void Stage::reload(const sconce_assets& assets) {
    uint32_t swapped = 0;
    check(assets.reload(assets.self, &swapped));
    _reloaded = _reloaded || swapped > 0;

    if (swapped > 0 && _camera_name &&
        _scenes.find_node(_scenes.self, _scene, _camera_name->c_str(), &_camera) != SCONCE_OK) {
        _camera = {};
    }
}

bool Stage::draw(sconce_view view, sconce_scene_draw navigation) {
    navigation.camera = _camera;
    const sconce_status status = _scenes.draw(_scenes.self, _scene, view, &navigation);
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
