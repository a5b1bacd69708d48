#include "stage.hpp"

namespace sconce::tools {

Stage::Stage(const sconce_scenes& scenes, const PictureOptions& options)
    : _scenes(scenes), _scene(own(scenes, scenes.load, scenes.destroy, options.input.c_str())) {
    if (options.camera) {
        check(scenes.find_node(scenes.self, _scene, options.camera->c_str(), &_camera));
    }
}

bool Stage::draw(sconce_view view, sconce_scene_draw navigation) const {
    navigation.camera = _camera;
    const sconce_status status = _scenes.draw(_scenes.self, _scene, view, &navigation);
    if (_camera.id != 0 && status == SCONCE_NOT_FOUND) {
        throw Failure(status);
    }
    return status == SCONCE_OK;
}

Owned<sconce_view> make_view(const sconce_views& views, const PictureOptions& options) {
    auto view = own(views, views.create, views.destroy, options.width, options.height);
    check(views.set_debug(views.self, view, options.debug.c_str()));
    return view;
}

} // namespace sconce::tools
