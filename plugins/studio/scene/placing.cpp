#include "scene/placing.hpp"

#include "scene/components.hpp"
#include "ui/widgets.hpp"

#include <sconce/cpp/pose_values.hpp>

#include <fmt/core.h>

namespace sconce::studio::scene {
namespace {

constexpr const char* square = R"({"points": [[-1, -1], [1, -1], [1, 1], [-1, 1]]})";

constexpr Preset table[] = {
    {"Point light", "A 2D light that shines all around", icon::light, "Light", "Light2D",
     R"({"shadows": true})"},
    {"Spot light", "A 2D light that shines in a cone", icon::light, "Spot", "Light2D",
     R"({"type": "spot", "shadows": true})"},
    {"Directional light", "A 2D light that is the same everywhere", icon::sun, "Sunlight",
     "Light2D", R"({"type": "directional"})"},
    {"Occluder", "A contour that casts 2D shadows", icon::occluder, "Occluder", "LightOccluder2D",
     square},
    {"Sprite", "A picture in the plane", icon::image, "Sprite", "Sprite", "{}"},
    {"2D environment", "Ambient light, exposure and tone map", icon::globe, "Environment",
     "LightingEnvironment2D", R"({"ambientIntensity": 0.2})"},
    {"2D camera", "Draws the plane", icon::camera, "Camera", "Camera2D", "{}"},
    {"Cube", "A mesh, one unit across", icon::cube, "Cube", "MeshRenderer",
     R"({"mesh": "builtin:Cube"})", true, 0.5},
    {"Sphere", "A mesh, one unit across", icon::circle, "Sphere", "MeshRenderer",
     R"({"mesh": "builtin:Sphere"})", true, 0.5},
    {"Plane", "A mesh that faces up", icon::square, "Plane", "MeshRenderer",
     R"({"mesh": "builtin:Plane"})", true},
    {"3D point light", "Shines all around", icon::light, "Light", "Lights",
     R"([{"range": 6, "intensity": 2}])", true, 2},
    {"3D spot light", "Shines in a cone", icon::light, "Spot", "Lights",
     R"([{"kind": "spot", "direction": [0, -1, 0], "range": 6, "intensity": 4, "shadows": true}])",
     true, 3},
    {"Sun", "A 3D light that is the same everywhere", icon::sun, "Sun", "Sun",
     R"({"direction": [-0.5, -1, -0.3], "shadows": true})", true, 3},
    {"3D environment", "Light from all around, and the sky", icon::globe, "Environment",
     "Environment3D", R"({"studio": true})", true},
    {"3D camera", "Draws meshes", icon::camera, "Camera", "Camera3D", "{}", true, 1},
    {"Empty node", "Holds other nodes, or any components", icon::node, "Node", nullptr, nullptr},
};

void add(OpenScene& scene, Json arguments, const Spot& spot, double height) {
    if (spot.parent.id != 0) {
        arguments.set("parent", scene.pointer(spot.parent));
    }
    if (spot.place) {
        const glm::vec3 place(*spot.place + Point(0, height, 0));
        arguments.set("position", vector_value({place.x, place.y, place.z}, 0));
    }
    scene.run("add", std::move(arguments));
}

} // namespace

std::span<const Preset> presets() {
    return table;
}

Json starting_value(std::string_view component) {
    return Json::parse(component == "LightOccluder2D" ? square
                       : component == "PostProcess"   ? R"({"effects": []})"
                                                      : "{}",
                       {}, "SCN002");
}

void add_preset(OpenScene& scene, const Preset& preset, const Spot& spot) {
    Json arguments = Json::object({{"name", preset.name}});
    if (preset.component != nullptr) {
        arguments.set("components",
                      Json::object({{preset.component, Json::parse(preset.value, {}, "SCN002")}}));
    }
    add(scene, std::move(arguments), spot, preset.height);
}

const Preset* preset_menu(const OpenScene& scene, bool spatial) {
    const auto schemas = component_schemas(scene.session().context());
    const Preset* chosen = nullptr;
    for (const Preset& preset : table) {
        if (preset.component == nullptr) {
            ImGui::Separator();
        } else if (preset.spatial != spatial || !schemas.contains(preset.component)) {
            continue;
        }
        chosen = menu_item(fmt::format("scene/add/{}", preset.title), preset.icon, preset.title)
                     ? &preset
                     : chosen;
        tooltip(preset.description);
    }
    return chosen;
}

const std::vector<std::string>& droppable_kinds() {
    static const std::vector<std::string> kinds{"texture", "mesh",     "scene",
                                                "font",    "material", "shader"};
    return kinds;
}

bool is_look(const Asset& asset) {
    return asset.kind == "material" || asset.kind == "shader";
}

std::optional<bool> is_spatial(const Asset& asset) {
    if (asset.kind == "scene" && !asset.is_part) {
        return std::nullopt;
    }
    return asset.kind == "mesh" || asset.kind == "scene";
}

void place_asset(OpenScene& scene, const Asset& asset, const Spot& spot) {
    add(scene, Json::object({{"asset", reference_to(asset.path, scene.path())}}), spot, 0);
}

void apply_look(OpenScene& scene, const Asset& asset, sconce_node node, uint32_t slot) {
    if ((scene.info(node).flags & SCONCE_NODE_INSTANCED) != 0) {
        scene.session().notify("That comes from an instance. Change it in its own file, or place "
                               "a model as a mesh, whose slots can be set.",
                               true);
        return;
    }

    const Json reference = reference_to(asset.path, scene.path());
    bool taken = false;
    for (const sconce_node each : scene.is_selected(node) ? scene.selected() : std::vector{node}) {
        taken = propose_material(scene, each, reference, each.id == node.id ? slot : 0) || taken;
    }
    scene.commit();
    if (!taken) {
        scene.session().notify("Drop a material on a sprite, a text or a mesh.", true);
    } else if (!scene.is_selected(node)) {
        scene.select({node});
    }
}

} // namespace sconce::studio::scene
