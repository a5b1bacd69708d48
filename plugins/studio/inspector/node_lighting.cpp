/// What the Inspector says of lights, environments and occluders beyond their fields.
#include "inspector/node_editing.hpp"
#include "scene/markers.hpp"
#include "ui/widgets.hpp"

#include <sconce/cpp/pose_values.hpp>

#include <fmt/core.h>

namespace sconce::studio {
namespace {

std::string shadow_text(const sconce_light_report* report, bool spatial, bool lit) {
    if (report == nullptr) {
        return lit ? "It is out of view" : "This display has no lights";
    }
    if (report->shadow_faces == 0) {
        return "None";
    }
    return spatial ? fmt::format("Active, {} {}", report->shadow_faces,
                                 report->shadow_faces == 1 ? "face" : "faces")
                   : fmt::format("Active, {} directions", report->shadow_resolution);
}

std::optional<std::array<float, 4>> box_of(const NodeEditing& editing) {
    std::array<float, 4> box{};
    const sconce_scene_trees& trees = editing.scene.trees();
    return trees.box(trees.self, editing.node, box.data()) == SCONCE_OK ? std::optional(box)
                                                                        : std::nullopt;
}

/// Lays the command's points, which are for a sprite of its natural size, over this one.
void trace_sprite(const NodeEditing& editing, const Asset& image) {
    Session& session = editing.scene.session();
    const auto& textures = session.context().require<sconce_textures>();
    const auto texture = own(textures, textures.load, textures.release, image.path.c_str(),
                             SCONCE_ROLE_COLOR, nullptr);
    std::array<uint32_t, 2> pixels{};
    check(textures.pixel_size(textures.self, texture, pixels.data(), &pixels[1]));

    Outcome traced = session.run_command(
        "occluder trace", Json::object({{"image", image.path}, {"pixelsPerUnit", 1}}));
    const auto box = box_of(editing);
    if (!traced || !box) {
        return;
    }
    Json& points = *traced.result.find("points");
    for (size_t axis = 0; axis < 2; ++axis) {
        uint32_t flipped = 0;
        editing.scene.read(editing.node, "Sprite", axis == 0 ? "flipX" : "flipY", flipped);
        for (Json& point : points.items()) {
            const double share =
                0.5 + (flipped != 0 ? -1 : 1) * point.items()[axis].number() / pixels[axis];
            point.items()[axis] = tidy(std::lerp((*box)[axis], (*box)[axis + 2], share));
        }
    }
    editing.change("LightOccluder2D.points", {points}, NodeEditing::Reach::lead);
}

} // namespace

bool is_unused(std::string_view component, const Json& value, std::string_view field) {
    const bool flat = component == "Light2D";
    const std::string type = text_in(value, flat ? "type" : "kind", "point");
    if ((!flat && component != "Lights") || member(value, field) != nullptr) {
        return false;
    }
    if (field.starts_with("inner") || field.starts_with("outer") || field == "direction") {
        return type != "spot";
    }
    if (field == "range" || field == "falloff" || field == "height") {
        return type == "directional";
    }
    return (field == "cookie" && type != "sprite") ||
           (field == "elevation" && type != "directional");
}

void draw_light_state(const NodeEditing& editing, const std::string& component, size_t item) {
    const bool spatial = component != "Light2D";
    for (const scene::NodeLight& light : scene::lights_of(editing.scene, editing.node, spatial)) {
        if (light.component != component || light.item != item) {
            continue;
        }
        const sconce_light_report* report = scene::report_of(editing.scene, editing.node, light);
        if (const char* fault = scene::fault_of(report)) {
            callout(icon::warning, fault, color::error);
            name_item("inspector/shadow", fault);
        } else {
            fact_row("inspector/shadow", "Shadow in view",
                     shadow_text(report, spatial, editing.scene.showing.lit));
        }
    }
}

void draw_environment_state(const NodeEditing& editing, const std::string& component) {
    scene::OpenScene& open = editing.scene;
    const bool chosen =
        open.environment().node.id == editing.node.id && open.environment().component == component;
    if (button("inspector/preview-environment", "Preview in scene view",
               {.icon = icon::eye,
                .tip = "Show this environment in the scene view, whichever camera it is for. The "
                       "scene is not changed.",
                .on = chosen,
                .width = ImGui::GetContentRegionAvail().x})) {
        open.preview_environment(chosen ? sconce_node{} : editing.node, component);
    }

    // The view raises this for as long as it wants HDR and cannot have it.
    for (const Problem& problem : open.session().problems().list()) {
        if (problem.code == "LGT008" && problem.message.find("RGBA16F") != std::string::npos) {
            const std::string text =
                fmt::format("HDR fell back: {}. {}", problem.message, problem.fix);
            callout(icon::warning, text, color::warning);
            name_item("inspector/hdr", text);
            return;
        }
    }
    fact_row("inspector/hdr", "The view is in",
             open.showing.stats.hdr_cameras > 0 ? "HDR"
             : open.showing.view.spatial        ? "LDR, after the tone map"
                                                : "LDR");
}

Json outline_of_box(const NodeEditing& editing) {
    const auto box = box_of(editing);
    if (!box) {
        return {};
    }
    const auto corner = [&](size_t x, size_t y) {
        return Json::array({tidy((*box)[x]), tidy((*box)[y])});
    };
    return Json::array({corner(0, 1), corner(2, 1), corner(2, 3), corner(0, 3)});
}

void draw_occluder_tools(const NodeEditing& editing) {
    sconce_texture texture{};
    if (!editing.scene.read(editing.node, "Sprite", "texture", texture)) {
        return;
    }

    const Asset* image = editing.scene.session().assets().resolve(
        reference_in(editing.scene.get(editing.node, "Sprite.texture")),
        editing.scene.info(editing.node).file);
    row_title("Fit to the sprite");
    if (button("inspector/occluder/box", "Box",
               {.tip = "Put the points at the sprite's corners"})) {
        editing.change("LightOccluder2D.points", {outline_of_box(editing)},
                       NodeEditing::Reach::lead);
    }
    ImGui::SameLine();
    if (button("inspector/occluder/trace", "Trace",
               {.tip = "Follow what is solid in the sprite's texture",
                .enabled = image != nullptr && texture.id != 0})) {
        // A flipbook shows one frame of its sheet at a time.
        const bool flips = !editing.scene.get(editing.node, "Flipbook").is(Json::Type::null);
        flips && !image->file().children.empty() ? ImGui::OpenPopup("frames")
                                                 : trace_sprite(editing, *image);
    }
    if (image != nullptr && ImGui::BeginPopup("frames")) {
        label("The frame to trace", color::dim);
        for (const Asset* frame : image->file().children) {
            if (menu_item("inspector/occluder/frame/" + frame->name, icon::image, frame->name)) {
                trace_sprite(editing, *frame);
            }
        }
        ImGui::EndPopup();
    }
}

} // namespace sconce::studio
