#pragma once

#include "picture_options.hpp"

#include <sconce/assets.h>
#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/orbit.hpp>
#include <sconce/picking.h>

namespace sconce::tools {

/// The scene around a model that is shown by itself, and the camera that frames it.
class ModelDisplay {
public:
    /// Fails where the model or the environment cannot be read. With `plays`, the first animation
    /// stands in where the options name none.
    ModelDisplay(Context context, const std::string& path, ModelOptions options, bool plays);

    /// A `.scene`, whose paths start from the working directory.
    [[nodiscard]] const std::string& scene_text() const { return _text; }

    /// Takes the bounds of the scene as it is posed now.
    void measure(sconce_scene scene);
    [[nodiscard]] const Bounds& bounds() const { return _bounds; }
    /// Sets the camera's place and planes, for a picture that is `aspect` times as wide as high.
    Orbit frame(sconce_camera& camera, double aspect) const;

private:
    [[nodiscard]] bool has_clips() const;

    const sconce_assets& _assets;
    const sconce_picking& _picking;
    ModelOptions _options;
    Owned<sconce_asset> _model;
    Owned<sconce_texture> _environment;
    std::string _text;
    Bounds _bounds{};
};

} // namespace sconce::tools
