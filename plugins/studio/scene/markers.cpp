#include "scene/markers.hpp"

#include "ui/widgets.hpp"

#include <sconce/cpp/cameras.hpp>

#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace sconce::studio::scene {
namespace {

/// More than these would hide the picture.
constexpr size_t most_markers = 600;
constexpr size_t most_outlines = 400;
constexpr size_t most_boxes = 16;
constexpr float icon_radius = 11;

std::vector<Point> in_world(const glm::dmat4& world, const Contour& points) {
    std::vector<Point> placed;
    placed.reserve(points.size());
    for (const glm::dvec2 point : points) {
        placed.emplace_back(world * glm::dvec4(point, 0, 1));
    }
    return placed;
}

std::optional<sconce_camera> camera_of(const OpenScene& scene, sconce_node wanted) {
    const sconce_scene_trees& trees = scene.trees();
    sconce_camera camera;
    sconce_node node{};
    for (uint32_t index = 0, draws = 0;
         trees.camera(trees.self, scene.handle(), index, &node, &camera, &draws) == SCONCE_OK;
         ++index) {
        if (node.id == wanted.id) {
            return camera;
        }
    }
    return std::nullopt;
}

} // namespace

const char* fault_of(const sconce_light_report* report) {
    if (report == nullptr || report->fate == SCONCE_LIGHT_SHINES) {
        return nullptr;
    }
    return report->fate == SCONCE_LIGHT_EXCLUDED
               ? "Left out: there are more lights in view than the budget"
               : "Left out: its shadow does not fit the budget";
}

void Markers::index(bool spatial) {
    const std::pair key(_scene.revision(), spatial);
    if (std::exchange(_indexed, key) == key) {
        return;
    }

    std::vector<MarkerIndex::Ball> balls;
    for (size_t at = 0; at < _scene.outline().rows().size(); ++at) {
        const Outline::Row& row = _scene.outline()[at];
        const bool casts = !spatial && row.has(Role::occluder);
        if (!(casts || row.has(Role::camera) || row.has(spatial ? Role::light3d : Role::light2d)) ||
            _scene.info(row.node).matrix == nullptr) {
            continue;
        }

        const glm::dmat4 world = world_of(_scene, row.node, spatial);
        std::vector<Point> points =
            in_world(world, casts ? occluder_of(_scene, row.node).points : Contour());
        for (const NodeLight& light :
             spatial ? lights_of(_scene, row.node, true) : std::vector<NodeLight>()) {
            points.push_back(light.beam.origin);
        }
        MarkerIndex::Ball& ball = balls.emplace_back(MarkerIndex::Ball{world[3], 0, at});
        for (const Point& point : points) {
            ball.radius = std::max(ball.radius, glm::distance(point, ball.centre));
        }
    }
    _index = MarkerIndex(std::move(balls));
}

void Markers::draw_icon(const Canvas& canvas, sconce_node node, Point place, const char* glyph,
                        ImU32 tint, const char* fault) {
    const std::optional<Pixel> pixel = canvas.view.project(place);
    if (!pixel) {
        return;
    }
    _drawn.push_back({node, {.knob = pixel}});

    const ImVec2 at = canvas.on_screen(glm::round(*pixel));
    const float radius = px(icon_radius);
    const ImU32 shown = fault != nullptr ? color::error : tint;
    canvas.list.AddCircleFilled(at, radius, with_alpha(color::backdrop, 230));
    canvas.list.AddText(at - ImGui::CalcTextSize(glyph) / 2, shown, glyph);
    if (fault != nullptr) {
        const ImVec2 slash = ImVec2(radius, -radius) * 0.7F;
        canvas.list.AddCircle(at, radius, shown, 0, px(2));
        canvas.list.AddLine(at - slash, at + slash, shown, px(2));
    }

    const sconce_node_info info = _scene.info(node);
    const ImVec2 half(radius, radius);
    name_area(fmt::format("scene/marker/{}", info.path), at - half, at + half,
              fault != nullptr ? fault : "");
    if (ImGui::IsItemHovered() && !ImGui::IsAnyMouseDown() && !_scene.is_selected(node) &&
        glm::distance(canvas.pointer(), *pixel) <= radius) {
        _hovered = {at + ImVec2(0, radius + px(4)),
                    fault != nullptr ? fmt::format("{}\n{}", info.name, fault) : info.name};
    }
}

void Markers::draw_lights(const Canvas& canvas, const Outline::Row& row, bool all) {
    const bool spatial = canvas.view.spatial;
    const std::vector<NodeLight> lights = lights_of(_scene, row.node, spatial);
    if (lights.empty() && (row.flags & SCONCE_NODE_FAULTY) != 0) {
        draw_icon(canvas, row.node, world_of(_scene, row.node, spatial)[3], icon::light,
                  light_color, "Left out: it has an error, which Problems lists");
    }
    for (const NodeLight& light : lights) {
        const char* fault = fault_of(report_of(_scene, row.node, light));
        const bool is_sun = light.beam.aimed && light.beam.range == 0;
        if (all || fault != nullptr) {
            draw_icon(canvas, row.node, light.beam.origin, is_sun ? icon::sun : icon::light,
                      light_color, fault);
        }
    }
}

void Markers::draw_contour(const Canvas& canvas, sconce_node node) {
    const Occluder occluder = occluder_of(_scene, node);
    std::vector<Point> points = in_world(world_of(_scene, node, false), occluder.points);
    canvas.loop(points, occluder.closed, with_alpha(occluder_color, 150), px(1));

    if (occluder.closed && !points.empty()) {
        points.push_back(points.front());
    }
    std::vector<Pixel>& line = _drawn.emplace_back(Drawn{node}).shape.line;
    for (const Point& point : points) {
        line.push_back(canvas.view.project(point).value_or(Pixel(0)));
    }
}

void Markers::draw(const Canvas& canvas, bool all) {
    const bool spatial = canvas.view.spatial;
    index(spatial);
    std::vector<size_t> rows;
    _work = _index.find(canvas.view, px(icon_radius), most_markers, rows);

    // The index does not know of a drag, and a light that is left out is never one too many.
    if (!_scene.selected().empty()) {
        rows.push_back(_scene.outline().row_of(_scene.selected().back()));
    }
    for (const sconce_light_report& report : _scene.showing.lights) {
        if (fault_of(&report) != nullptr && rows.size() < 2 * most_markers) {
            rows.push_back(_scene.outline().row_of({report.id}));
        }
    }
    std::erase(rows, Outline::none);
    std::sort(rows.begin(), rows.end());
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());

    _drawn.clear();
    for (const size_t at : rows) {
        const Outline::Row& row = _scene.outline()[at];
        if (_scene.info(row.node).matrix == nullptr) {
            continue;
        }
        if (all && !spatial && row.has(Role::occluder)) {
            draw_contour(canvas, row.node);
        }
        if (int32_t order = 0;
            all && row.has(Role::camera) &&
            _scene.read(row.node, spatial ? "Camera3D" : "Camera2D", "order", order)) {
            draw_icon(canvas, row.node, world_of(_scene, row.node, spatial)[3], icon::camera,
                      color::dim, nullptr);
        }
        if (row.has(spatial ? Role::light3d : Role::light2d)) {
            draw_lights(canvas, row, all);
        }
    }
    if (const auto [at, text] = std::exchange(_hovered, {}); !text.empty()) {
        canvas.tag(at, text, color::text, {0.5F, 0});
    }
}

void Markers::outline_boxes(const Canvas& canvas) {
    const auto selected =
        std::span(_scene.selected()).last(std::min(_scene.selected().size(), most_boxes));
    std::vector<uint64_t> key{_scene.revision()};
    for (const sconce_node node : selected) {
        key.push_back(node.id);
    }
    if (key != _boxed) {
        _boxed = std::move(key);
        _boxes.clear();
        for (const sconce_node node : selected) {
            const size_t row = _scene.outline().row_of(node);
            if (const auto bounds = bounds_of(_scene, row, _scene.outline()[row].end, true)) {
                _boxes.push_back({node, *bounds, glm::inverse(world_of(_scene, node))});
            }
        }
    }

    for (const Box& box : _boxes) {
        const glm::dmat4 since = world_of(_scene, box.node) * box.from_world;
        const auto corner = [&](int bits) {
            const auto lane = [&](int axis) { return box.bounds[axis + 3 * (bits >> axis & 1)]; };
            return Point(since * glm::dvec4(lane(0), lane(1), lane(2), 1));
        };
        for (int edge = 0; edge < 24; ++edge) {
            const Point from = corner(edge / 3);
            const Point to = corner(edge / 3 ^ 1 << edge % 3);
            canvas.line(from, glm::mix(from, to, 0.2), shade_color, px(3.5F));
            canvas.line(from, glm::mix(from, to, 0.2), color::accent, px(1.5F));
        }
    }
}

/// A 2D camera with no fixed resolution is outlined for a window of the viewport's size.
void Markers::outline_camera(const Canvas& canvas, sconce_node node) const {
    const std::optional<sconce_camera> camera = camera_of(_scene, node);
    if (!camera || is_3d(*camera) != canvas.view.spatial) {
        return;
    }

    Point centre(camera->x, camera->y, 0);
    Pixel extent(camera->resolution[0], camera->resolution[1]);
    extent = extent.y > 0 ? extent : canvas.view.size;
    extent *=
        camera->orthographic_height > 0 ? camera->orthographic_height / extent.y : 1 / camera->zoom;
    const Point across(std::cos(camera->rotation), std::sin(camera->rotation), 0);
    Point right = across * extent.x / 2.0;
    Point up = Point(-across.y, across.x, 0) * extent.y / 2.0;
    const Point eye(camera->eye[0], camera->eye[1], camera->eye[2]);
    if (canvas.view.spatial) {
        const Orbit orbit = Orbit::of(*camera, px(110) * canvas.view.pixel_span(eye));
        const Viewpoint own{.spatial = true, .orbit = orbit};
        const double half = orbit.radius * std::tan(camera->fov / 2);
        centre = own.target();
        right = own.right() * half * 1.6;
        up = own.up() * half;
    }

    const std::array corners{centre - right - up, centre + right - up, centre + right + up,
                             centre - right + up};
    canvas.loop(corners, true, color::accent, px(1.5F));
    for (const Point& corner : canvas.view.spatial ? corners : std::span<const Point>()) {
        canvas.line(eye, corner, color::accent, px(1));
    }
}

void Markers::outline_selection(const Canvas& canvas) {
    const std::vector<sconce_node>& selected = _scene.selected();
    if (!selected.empty() &&
        _scene.outline()[_scene.outline().row_of(selected.back())].has(Role::camera)) {
        outline_camera(canvas, selected.back());
    }
    if (canvas.view.spatial) {
        outline_boxes(canvas);
        return;
    }

    size_t left = most_outlines;
    for (auto node = selected.rbegin(); node != selected.rend() && left > 0; ++node) {
        const size_t first = _scene.outline().row_of(*node);
        for (size_t row = first; row < _scene.outline()[first].end && left > 0; ++row, --left) {
            const sconce_node each = _scene.outline()[row].node;
            if (const Contour corners = corners_of(_scene, each); !corners.empty()) {
                const std::vector<Point> points = in_world(world_of(_scene, each, false), corners);
                canvas.loop(points, true, shade_color, px(3));
                canvas.loop(points, true, color::accent, px(row == first ? 1.5F : 1));
            }
        }
    }
}

std::vector<sconce_node> Markers::at(Pixel pixel) const {
    std::vector<sconce_node> nodes;
    for (const bool icons : {false, true}) {
        for (const auto& [node, shape] : _drawn) {
            if (shape.knob.has_value() == icons &&
                handle_at({&shape, 1}, pixel, px(icons ? icon_radius : 7)) != nullptr) {
                nodes.push_back(node);
            }
        }
    }
    std::reverse(nodes.begin(), nodes.end());
    return nodes;
}

std::vector<sconce_node> Markers::within(Pixel corner, Pixel opposite) const {
    const auto holds = [&](Pixel pixel) {
        return glm::clamp(pixel, glm::min(corner, opposite), glm::max(corner, opposite)) == pixel;
    };
    std::vector<sconce_node> nodes;
    for (const auto& [node, shape] : _drawn) {
        if (shape.knob
                ? holds(*shape.knob)
                : !shape.line.empty() && std::all_of(shape.line.begin(), shape.line.end(), holds)) {
            nodes.push_back(node);
        }
    }
    return nodes;
}

} // namespace sconce::studio::scene
