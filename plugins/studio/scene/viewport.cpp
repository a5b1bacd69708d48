#include "scene/viewport.hpp"

#include "scene/placing.hpp"
#include "ui/asset_widgets.hpp"
#include "ui/widgets.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace sconce::studio::scene {
namespace {

constexpr double zoom_per_notch = 1.2;

Pixel pixel_of(ImVec2 vector) {
    return {vector.x, vector.y};
}

/// Null for the handles that every editor has.
const char* hint_of(Grip grip) {
    switch (grip) {
    case Grip::range:
        return "Drag to set the range.";
    case Grip::direction:
        return "Drag to aim the light.";
    case Grip::inner_cone:
        return "Drag to set the inner angle, where the light starts to fade.";
    case Grip::outer_cone:
        return "Drag to set the outer angle.";
    case Grip::vertex:
        return "Drag to move it. Alt-click removes it.";
    case Grip::midpoint:
        return "Drag to add a vertex.";
    default:
        return nullptr;
    }
}

Bounds around(Point centre, double reach) {
    const glm::vec3 least(centre - reach);
    const glm::vec3 most(centre + reach);
    return {least.x, least.y, least.z, most.x, most.y, most.z};
}

void join(std::optional<Bounds>& whole, const Bounds& part) {
    const Bounds other = whole.value_or(part);
    whole = part;
    for (size_t axis = 0; axis < 3; ++axis) {
        (*whole)[axis] = std::min(part[axis], other[axis]);
        (*whole)[axis + 3] = std::max(part[axis + 3], other[axis + 3]);
    }
}

} // namespace

void Viewport::start_from_camera() {
    const std::optional<MainCamera> main = main_camera(_scene, view.spatial);
    const auto bounds = bounds_of(_scene, 0, _scene.outline().rows().size(), view.spatial);
    if (!main) {
        view.frame(bounds.value_or(around(Point(0), view.spatial ? 2 : 8)));
        return;
    }

    const sconce_camera& camera = main->camera;
    if (view.spatial) {
        const auto [x, y, z] = centre_of(bounds.value_or(Bounds()));
        const double distance = std::hypot(x - camera.eye[0], y - camera.eye[1], z - camera.eye[2]);
        view.orbit = Orbit::of(camera, distance > 0 ? distance : 1);
        view.fov = camera.fov;
    } else {
        view.centre = {camera.x, camera.y};
        const double scale = camera.resolution[1] != 0 ? view.size.y / camera.resolution[1] : px(1);
        view.zoom = camera.orthographic_height > 0
                        ? view.size.y / camera.orthographic_height
                        : camera.zoom * (scale > 1 ? std::floor(scale) : scale);
    }
}

void Viewport::set_spatial(bool spatial) {
    view.spatial = spatial;
    if (_started && !std::exchange(_placed[spatial ? 1 : 0], true)) {
        start_from_camera();
    }
}

void Viewport::frame() {
    const Outline& outline = _scene.outline();
    std::optional<Bounds> whole = _scene.selected().empty()
                                      ? bounds_of(_scene, 0, outline.rows().size(), view.spatial)
                                      : std::nullopt;
    size_t meshes_left = most_measured_meshes;
    for (const sconce_node node : _scene.selected()) {
        const size_t row = outline.row_of(node);
        const std::vector<NodeLight> lights = lights_of(_scene, node, view.spatial);
        const double reach = std::max(lights.empty() ? 0 : lights.front().beam.range, 2.0);
        join(whole, bounds_of(_scene, row, outline[row].end, view.spatial, meshes_left)
                        .value_or(around(world_of(_scene, node, view.spatial)[3], reach)));
        for (size_t below = row; below < outline[row].end && meshes_left > 0; ++below) {
            meshes_left -= outline[below].has(Role::mesh) ? 1 : 0;
        }
    }
    if (whole) {
        view.frame(*whole);
    }
    _scene.session().request_frame();
}

void Viewport::press(Pixel pixel, int button) {
    _press = {button, pixel};
    const Handle* handle = button == 0 && !ImGui::IsKeyDown(' ') ? _handles.at(pixel) : nullptr;
    if (handle != nullptr && ImGui::GetIO().KeyAlt && handle->grip == Grip::vertex) {
        _handles.remove_vertex(handle->index);
        _press->use = Press::Use::spent;
    } else if (handle != nullptr && !ImGui::GetIO().KeyAlt && handle->grip == Grip::midpoint) {
        _handles.begin(view, *handle, pixel);
        _press->use = Press::Use::handle;
    }
}

/// What a press is for, once the pointer has moved.
void Viewport::decide() {
    const ImGuiIO& io = ImGui::GetIO();
    if (_press->button == 2 || ImGui::IsKeyDown(' ')) {
        _press->use = Press::Use::pan;
        return;
    }
    if (_press->button == 1 || io.KeyAlt) {
        _press->use = view.spatial && !io.KeyShift ? Press::Use::orbit : Press::Use::pan;
        return;
    }

    _press->use = Press::Use::handle;
    if (const Handle* handle = _handles.at(_press->at)) {
        _handles.begin(view, *handle, _press->at);
        return;
    }

    // A marker can be dragged at once. Anything else must be selected first, or a backdrop would
    // leave nowhere to start a marquee.
    if (const auto marked = written(_markers.at(_press->at));
        !marked.empty() && !_scene.is_selected(marked.front())) {
        _scene.select({marked.front()});
        _handles.lay_out(view, tool);
    }
    const std::vector<sconce_node> nodes = nodes_at(_press->at);
    if (!io.KeyShift && std::any_of(nodes.begin(), nodes.end(),
                                    [&](sconce_node node) { return _scene.is_selected(node); })) {
        _handles.begin(view, view.spatial ? Handle{Grip::move_across, 1} : Handle{}, _press->at);
    } else {
        _press->use = Press::Use::marquee;
    }
}

void Viewport::release(Pixel pixel) {
    const Press ended = *std::exchange(_press, std::nullopt);
    if (ended.use == Press::Use::handle) {
        _handles.end(true);
    } else if (ended.use == Press::Use::marquee) {
        select_within(ended.at, pixel);
    } else if (ended.use == Press::Use::undecided && ended.button == 1) {
        _menu_at = pixel;
        ImGui::OpenPopup("add here");
    } else if (const Handle* handle = _handles.at(pixel);
               ended.use == Press::Use::undecided && ended.button == 0 &&
               (handle == nullptr || handle->grip == Grip::move || !handle->knob ||
                glm::distance(*handle->knob, pixel) > px(8))) {
        click(pixel);
    }
    _scene.session().request_frame();
}

void Viewport::follow_pointer(const Canvas& canvas) {
    const ImGuiIO& io = ImGui::GetIO();
    const Pixel pixel = ImGui::IsMousePosValid() ? canvas.pointer() : _pointer;
    const Pixel moved = pixel - std::exchange(_pointer, pixel);
    if (ImGui::IsItemHovered() && io.MouseWheel != 0 && !_handles.dragging()) {
        view.magnify(pixel, std::pow(zoom_per_notch, io.MouseWheel));
    }
    for (int button = 0; button < 3 && !_press && ImGui::IsItemActivated(); ++button) {
        if (ImGui::IsMouseClicked(button)) {
            press(pixel, button);
        }
    }
    if (!_press) {
        return;
    }

    const bool starts = _press->use == Press::Use::undecided &&
                        glm::distance(pixel, _press->at) > px(drag_threshold);
    if (starts) {
        decide();
    }
    if (_press->use == Press::Use::pan) {
        view.pan(starts ? pixel - _press->at : moved);
    } else if (_press->use == Press::Use::orbit) {
        view.turn(starts ? pixel - _press->at : moved);
    } else if (_press->use == Press::Use::handle && ImGui::IsKeyPressed(SCONCE_KEY_ESCAPE)) {
        _handles.end(false);
        _press->use = Press::Use::spent;
    } else if (_press->use == Press::Use::handle) {
        _handles.drag(pixel, snaps != io.KeyCtrl);
    }
    if (!ImGui::IsMouseDown(_press->button)) {
        release(pixel);
    }
}

void Viewport::follow_keys() {
    if (ImGui::IsAnyItemActive() || !(ImGui::IsItemHovered() || ImGui::IsWindowFocused())) {
        return;
    }
    tool = shortcut('W')   ? Tool::move
           : shortcut('E') ? Tool::rotate
           : shortcut('R') ? Tool::scale
                           : tool;
    if (shortcut('F')) {
        frame();
    }
    if (shortcut(SCONCE_KEY_ESCAPE) && ImGui::IsWindowFocused()) {
        _scene.select({});
    }
}

void Viewport::take_drop(const Canvas& canvas) {
    if (const Asset* held = dragged_asset(_scene.session());
        held != nullptr && is_look(*held) &&
        ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) {
        if (const Hit hit = surface_at(_pointer); hit.node.id != 0) {
            const std::string slot = hit.slot != 0 ? fmt::format(", slot {}", hit.slot) : "";
            canvas.tag(ImGui::GetMousePos() - px(0, 8), _scene.info(hit.node).name + slot,
                       color::accent, {0.5F, 1});
        }
    }

    const Asset* asset = accept_asset(_scene.session(), droppable_kinds());
    if (asset == nullptr) {
        return;
    }

    ImGui::SetWindowFocus();
    if (is_look(*asset)) {
        const Hit hit = surface_at(_pointer);
        apply_look(_scene, *asset, hit.node, hit.slot);
    } else {
        set_spatial(is_spatial(*asset).value_or(view.spatial));
        place_asset(_scene, *asset, {.place = place_at(_pointer)});
    }
}

void Viewport::draw_overlays(const Canvas& canvas) {
    if (shows_grid && !view.spatial) {
        canvas.grid();
    }
    _markers.outline_selection(canvas);
    _markers.draw(canvas, shows_markers);

    _handles.lay_out(view, tool);
    const Handle* hovered = ImGui::IsItemHovered() && !_press ? _handles.at(_pointer) : nullptr;
    _handles.draw(canvas, hovered);
    if (const char* hint = hovered != nullptr ? hint_of(hovered->grip) : nullptr) {
        canvas.tag(canvas.on_screen(view.size) - px(8, 8), hint, color::text, {1, 1});
    }

    if (_press && _press->use == Press::Use::marquee) {
        const ImVec2 min = canvas.on_screen(glm::min(_press->at, _pointer));
        const ImVec2 max = canvas.on_screen(glm::max(_press->at, _pointer));
        canvas.list.AddRectFilled(min, max, with_alpha(color::accent, 24));
        canvas.list.AddRect(min, max, color::accent);
    }
    if (view.spatial) {
        canvas.compass();
    }
}

void Viewport::draw() {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size = whole_room();
    view.size = pixel_of(size);
    if (!std::exchange(_started, true)) {
        set_spatial(view.spatial);
    }

    ImGui::InvisibleButton("viewport", size,
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    ImGui::SetItemAllowOverlap();
    name_item("scene/view", fmt::format("{} {} {}", view.centre.x, view.centre.y, view.zoom));
    const Canvas canvas{view, corner, *ImGui::GetWindowDrawList()};
    follow_pointer(canvas);
    follow_keys();

    canvas.list.AddRectFilled(corner, corner + size, color::canvas);
    if (shows_grid && view.spatial) {
        canvas.grid();
    }
    if (const Picture picture = _screen.edit(view, display)) {
        canvas.list.AddImage(picture.id(), corner, corner + size);
    }
    draw_overlays(canvas);
    take_drop(canvas);

    if (ImGui::BeginPopup("add here")) {
        if (const Preset* preset = preset_menu(_scene, view.spatial)) {
            add_preset(_scene, *preset, {.place = place_at(_menu_at)});
        }
        ImGui::EndPopup();
    }
}

} // namespace sconce::studio::scene
