#include "model_display.hpp"

#include "services.hpp"

#include <sconce/cpp/contents.hpp>
#include <sconce/cpp/references.hpp>

#include <algorithm>
#include <numbers>

namespace sconce::tools {
namespace {

constexpr std::string_view user = "showing a model";
constexpr double degree = std::numbers::pi / 180;

Json environment_of(const ModelOptions& options) {
    Json environment =
        Json::object({{"studio", true}, {"skybox", options.skybox}, {"toneMap", options.tone_map}});
    if (options.environment) {
        environment.set("map", *options.environment);
    }
    return environment;
}

} // namespace

ModelDisplay::ModelDisplay(Context context, const std::string& path, ModelOptions options,
                           bool plays)
    : _assets(service_for<sconce_assets>(context, user)),
      _picking(service_for<sconce_picking>(context, user)), _options(std::move(options)) {
    // A scene would report these two and go on without them.
    if (_options.environment) {
        const auto& textures = service_for<sconce_textures>(context, user);
        _environment = own(textures, textures.load, textures.release, _options.environment->c_str(),
                           SCONCE_ROLE_COLOR, nullptr);
    }
    const bool has_nodes = !has_extension(path, ".obj");
    const std::string reference = has_nodes ? path + "#hierarchy" : path;
    const sconce_asset_request request{.kind = has_nodes ? "scene" : "mesh",
                                       .reference = reference.c_str()};
    _model = own(_assets, _assets.acquire, _assets.release, &request);

    Json node = Json::object({{"name", "Model"}});
    Json components =
        Json::object({{"Camera3D", Json::object()}, {"Environment3D", environment_of(_options)}});
    if (has_nodes) {
        node.set("instance", reference);
    } else {
        components.set("MeshRenderer", Json::object({{"mesh", reference}}));
    }

    const bool animated = has_nodes && (plays || _options.clip) && has_clips();
    if (animated) {
        components.set("Animator", Json::object({{"clip", _options.clip.value_or("")}}));
    } else if (_options.clip) {
        fail({.code = "SCN030",
              .message = "--clip has nothing to play, since the model has no animations",
              .fix = "Leave it out.",
              .origin = {.file = path}});
    }

    node.set("components", std::move(components));
    _text = Json::object({{"format", 1}, {"nodes", Json::array({std::move(node)})}}).dump();
}

bool ModelDisplay::has_clips() const {
    sconce_asset_info info;
    check(_assets.describe(_assets.self, _model, &info));
    const Json scene = Json::parse(contents_as_text(info), {.file = info.name}, "SCN001");
    const std::vector<Json>& nodes = scene.at("nodes").items();
    return std::any_of(nodes.begin(), nodes.end(), [](const Json& node) {
        const Json* components = node.find("components");
        return components != nullptr && components->find("Clips") != nullptr;
    });
}

void ModelDisplay::measure(sconce_scene scene) {
    if (_picking.scene_bounds(_picking.self, scene, _bounds.data()) != SCONCE_OK) {
        _bounds = {};
    }
}

Orbit ModelDisplay::frame(sconce_camera& camera, double aspect) const {
    Orbit orbit{.target = _options.target.value_or(centre_of(_bounds))};
    if (_options.orbit) {
        // With no radius there is no eye to turn, and the camera looks along -Z.
        const auto [theta, phi, radius] = *_options.orbit;
        orbit.theta = (radius > 0 ? theta : 0) * degree;
        orbit.phi = (radius > 0 ? phi : 90) * degree;
        orbit.radius = radius;
    } else {
        orbit.fit(_bounds, camera.fov, aspect);
    }

    orbit.place(camera);
    orbit.fit_planes(_bounds, camera);
    return orbit;
}

} // namespace sconce::tools
