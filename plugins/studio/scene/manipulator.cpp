#include "scene/manipulator.hpp"

#include "ui/probe.hpp"

#include <sconce/cpp/pose_values.hpp>

#include <fmt/core.h>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

namespace sconce::studio::scene {
namespace {

constexpr float arrow_length = 68;
constexpr float reach = 9;
constexpr const char* points_property = "LightOccluder2D.points";

/// By `Grip`.
constexpr const char* grip_names[] = {"move",  "move-along",  "move-across", "turn",
                                      "scale", "scale-along", "range",       "direction",
                                      "inner", "outer",       "vertex",      "midpoint"};

bool is_of_light(Grip grip) {
    return grip >= Grip::range && grip <= Grip::outer_cone;
}

bool is_of_contour(Grip grip) {
    return grip >= Grip::vertex;
}

Json value_of(const Contour& points) {
    Json list = Json::array();
    for (const glm::dvec2 point : points) {
        list.items().push_back(Json::array({tidy(point.x), tidy(point.y)}));
    }
    return list;
}

ImU32 color_of(const Handle& handle) {
    if (handle.grip >= Grip::range) {
        return is_of_light(handle.grip) ? light_color : occluder_color;
    }
    return handle.grip == Grip::move || handle.grip == Grip::scale ? color::accent
                                                                   : color::axes[handle.index];
}

void draw_line(const Canvas& canvas, const Handle& handle, ImU32 tint) {
    const float width = px(is_of_light(handle.grip) ? 1.25F : 2.25F);
    if (handle.grip != Grip::inner_cone) {
        canvas.path(handle.line, shade_color, width + px(2));
    }
    canvas.path(handle.line, with_alpha(tint, handle.grip == Grip::inner_cone ? 110 : 235), width);
}

void draw_knob(const Canvas& canvas, const Handle& handle, ImU32 tint) {
    ImDrawList& list = canvas.list;
    const ImVec2 at = canvas.on_screen(*handle.knob);
    const auto square = [&](float half, ImU32 fill) {
        list.AddRectFilled(at - px(half, half), at + px(half, half), fill, px(1));
    };

    if ((handle.grip == Grip::move_along || handle.grip == Grip::direction) &&
        !handle.line.empty()) {
        const Pixel shaft = *handle.knob - handle.line.front();
        const Pixel ahead = shaft / std::max(glm::length(shaft), 1e-6) * double{px(7)};
        const Pixel aside = Pixel(-ahead.y, ahead.x) * 0.8;
        const ImVec2 head[] = {canvas.on_screen(*handle.knob + ahead),
                               canvas.on_screen(*handle.knob - ahead + aside),
                               canvas.on_screen(*handle.knob - ahead - aside)};
        list.AddTriangle(head[0], head[1], head[2], shade_color, px(2.5F));
        list.AddTriangleFilled(head[0], head[1], head[2], tint);
    } else if (handle.grip == Grip::move) {
        list.AddCircle(at, px(11), shade_color, 0, px(4));
        list.AddCircle(at, px(11), tint, 0, px(2));
    } else if (handle.grip == Grip::midpoint) {
        list.AddCircleFilled(at, px(4), color::backdrop);
        list.AddCircle(at, px(4), tint, 0, px(1.5F));
    } else if (is_of_light(handle.grip)) {
        list.AddCircleFilled(at, px(6), shade_color);
        list.AddCircleFilled(at, px(handle.grip == Grip::inner_cone ? 3.5F : 4.5F), tint);
    } else {
        square(5.5F, shade_color);
        square(4.5F, tint);
    }
}

std::string readout_of(const Motion& motion, Grip grip, bool spatial) {
    if (grip == Grip::turn) {
        return fmt::format("{:.1f}°", glm::degrees(motion.angle));
    }
    const bool scales = grip == Grip::scale || grip == Grip::scale_along;
    const Point lanes = scales ? motion.factors : motion.pivot + motion.shift;
    return fmt::format("{}{}, {}{}", scales ? "× " : "", tidy(lanes.x), tidy(lanes.y),
                       spatial ? fmt::format(", {}", tidy(lanes.z)) : "");
}

std::string readout_of(const Beam& beam, Grip grip, bool spatial) {
    if (grip == Grip::range) {
        return fmt::format("Range {}", tidy(beam.range));
    }
    if (grip == Grip::direction) {
        return spatial
                   ? fmt::format("{:.2f}, {:.2f}, {:.2f}", beam.axis.x, beam.axis.y, beam.axis.z)
                   : fmt::format("{:.1f}°", glm::degrees(std::atan2(beam.axis.y, beam.axis.x)));
    }
    const double widths = spatial ? 1 : 2;
    return fmt::format("Inner {:.1f}°, outer {:.1f}°", glm::degrees(widths * beam.inner),
                       glm::degrees(widths * beam.outer));
}

} // namespace

void Manipulator::lay_out(const Viewpoint& view, Tool tool) {
    _handles.clear();
    _contour.clear();
    _node = _scene.selected().empty() ? sconce_node{} : _scene.selected().back();
    const sconce_node_info info = _scene.info(_node);
    if (info.matrix == nullptr || (info.flags & SCONCE_NODE_INSTANCED) != 0 || _scene.broken()) {
        return;
    }

    const glm::dmat4 world = world_of(_scene, _node, view.spatial);
    if (_scene.selected().size() == 1) {
        _lights = lights_of(_scene, _node, view.spatial);
        for (size_t index = 0; index < _lights.size(); ++index) {
            add_beam_handles(view, _lights[index].beam, index, px(arrow_length), _handles);
        }

        const Occluder occluder = view.spatial ? Occluder() : occluder_of(_scene, _node);
        add_contour_handles(view, world, occluder.points, occluder.closed, _handles);
        _closed = occluder.closed;
        for (const glm::dvec2 point : occluder.points) {
            _contour.emplace_back(world * glm::dvec4(point, 0, 1));
        }
    }
    add_transform_handles(view, tool, world, px(arrow_length), _handles);
}

const Handle* Manipulator::at(Pixel pixel) const {
    return handle_at(_handles, pixel, px(reach));
}

void Manipulator::draw(const Canvas& canvas, const Handle* hovered) const {
    canvas.loop(_contour, _closed, shade_color, px(3.5F));
    canvas.loop(_contour, _closed, occluder_color, px(1.5F));

    // A midpoint that is dragged has become the next vertex.
    const bool adds = _drag && _drag->handle.grip == Grip::midpoint;
    const Handle added{Grip::vertex, adds ? _drag->handle.index + 1 : 0};
    const Handle* lit = adds ? &added : _drag ? &_drag->handle : hovered;
    const auto tint_of = [&](const Handle& handle) {
        const bool same = lit != nullptr && lit->grip == handle.grip && lit->index == handle.index;
        return same ? rgb(0xffffff) : color_of(handle);
    };

    for (const Handle& handle : _handles) {
        draw_line(canvas, handle, tint_of(handle));
    }
    for (const Handle& handle : _handles) {
        if (handle.knob) {
            draw_knob(canvas, handle, tint_of(handle));
        }
        if (handle.knob || (handle.grip == Grip::turn && !handle.line.empty())) {
            const ImVec2 at = canvas.on_screen(
                handle.knob ? *handle.knob : handle.line[handle.line.size() * 5 / 8]);
            name_area(fmt::format("scene/handle/{}/{}",
                                  grip_names[static_cast<size_t>(handle.grip)], handle.index),
                      at - px(4, 4), at + px(4, 4));
        }
    }

    if (_drag && !(_drag->readout + _scene.refusal()).empty()) {
        const bool refused = !_scene.refusal().empty();
        canvas.tag(ImGui::GetMousePos() + px(16, 18), refused ? _scene.refusal() : _drag->readout,
                   refused ? color::error : color::text);
    }
    publish("scene/refusal", _scene.refusal());
}

void Manipulator::begin(const Viewpoint& view, const Handle& handle, Pixel from) {
    _drag = {.view = view,
             .handle = handle,
             .stroke = {from, from},
             .node = _node,
             .world = world_of(_scene, _node, view.spatial)};
    for (const sconce_node node : _scene.selected_tops()) {
        if (const sconce_node_info info = _scene.info(node); info.matrix != nullptr) {
            _drag->moving.push_back({node, info.pose, world_of(_scene, info.parent, view.spatial)});
        }
    }

    if (is_of_light(handle.grip)) {
        _drag->light = _lights.at(handle.index);
        _drag->lights = _scene.get(_node, _drag->light.component);
    } else if (is_of_contour(handle.grip)) {
        _drag->occluder = occluder_of(_scene, _node);
    }
    if (handle.grip == Grip::midpoint) {
        _scene.preview(
            _node, points_property,
            value_of(dragged(view, _drag->world, _drag->occluder.points, handle, _drag->stroke)));
    }
}

void Manipulator::show_motion(const Motion& motion) {
    for (Moving& each : _drag->moving) {
        const sconce_pose pose = moved(each.pose, each.parent, motion);

        // What has come back to where it started must be shown there too.
        Json changes = pose_changes(each.pose, pose);
        const Json whole = Json::object({{"position", vector_value(pose.position, 0)},
                                         {"rotation", rotation_value(pose.rotation)},
                                         {"scale", vector_value(pose.scale, 1)}});
        for (const Json& member : each.shown.members()) {
            changes.set(member.key(), whole.at(member.key()));
        }
        for (const Json& member : changes.members()) {
            _scene.preview(each.node, member.key(), member);
        }
        each.shown = std::move(changes);
    }
}

void Manipulator::show_flat_beam(const Beam& beam) {
    const Beam& start = _drag->light.beam;
    const Grip grip = _drag->handle.grip;
    if (grip == Grip::direction) {
        const double angle =
            std::atan2(glm::cross(start.axis, beam.axis).z, glm::dot(start.axis, beam.axis));
        show_motion({.pivot = start.origin, .angle = angle});
    } else if (grip == Grip::range) {
        _scene.preview(_drag->node, "Light2D.range", tidy(beam.range));
    } else {
        // The inner angle must be within the outer one at each step.
        _scene.preview(_drag->node, "Light2D.innerAngle", 0);
        _scene.preview(_drag->node, "Light2D.outerAngle", tidy(2 * beam.outer));
        _scene.preview(_drag->node, "Light2D.innerAngle", tidy(2 * beam.inner));
    }
}

void Manipulator::show_spatial_beam(const Beam& beam) {
    glm::dmat3 turn(_drag->world);
    for (int axis = 0; axis < 3; ++axis) {
        turn[axis] /= std::max(glm::length(turn[axis]), 1e-30);
    }
    const Point own = glm::transpose(turn) * beam.axis;
    const Json direction = Json::array({tidy(own.x), tidy(own.y), tidy(own.z)});
    if (_drag->light.component == "Sun") {
        _scene.preview(_drag->node, "Sun.direction", direction);
        return;
    }

    Json lights = _drag->lights;
    Json& light = lights.items().at(_drag->light.item);
    if (_drag->handle.grip == Grip::direction) {
        light.set("direction", direction);
    } else if (_drag->handle.grip == Grip::range) {
        light.set("range", tidy(beam.range));
    } else {
        light.set("innerDegrees", tidy(glm::degrees(beam.inner)));
        light.set("outerDegrees", tidy(glm::degrees(beam.outer)));
    }
    _scene.preview(_drag->node, "Lights", lights);
}

void Manipulator::drag(Pixel to, bool snaps) {
    Stroke& stroke = _drag->stroke;
    if (stroke.to == to && (stroke.snaps == snaps || stroke.from == to)) {
        return;
    }
    stroke = {stroke.from, to, snaps};

    const Viewpoint& view = _drag->view;
    const Handle& handle = _drag->handle;
    if (is_of_contour(handle.grip)) {
        const Contour points = dragged(view, _drag->world, _drag->occluder.points, handle, stroke);
        const glm::dvec2 point = points[handle.index + (handle.grip == Grip::midpoint ? 1 : 0)];
        _scene.preview(_drag->node, points_property, value_of(points));
        _drag->readout = fmt::format("{}, {}", tidy(point.x), tidy(point.y));
    } else if (is_of_light(handle.grip)) {
        const Beam beam = dragged(view, _drag->light.beam, handle, stroke);
        view.spatial ? show_spatial_beam(beam) : show_flat_beam(beam);
        _drag->readout = readout_of(beam, handle.grip, view.spatial);
    } else {
        const Motion motion = motion_of(view, handle, _drag->world, stroke);
        show_motion(motion);
        _drag->readout = readout_of(motion, handle.grip, view.spatial);
    }
}

void Manipulator::end(bool keep) {
    _drag.reset();
    keep ? _scene.commit() : _scene.cancel();
}

void Manipulator::remove_vertex(size_t index) {
    Contour points = occluder_of(_scene, _node).points;
    points.erase(points.begin() + static_cast<ptrdiff_t>(index));
    _scene.propose(_node, points_property, value_of(points));
    _scene.commit();
}

} // namespace sconce::studio::scene
