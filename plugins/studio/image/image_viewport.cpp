#include "image/image_viewport.hpp"

#include "ui/widgets.hpp"

#include <cmath>
#include <utility>

namespace sconce::studio {

void ImageViewport::show_actual_size() {
    _fitting = false;
    _zoom = Zoom::centred(_image, _room, 1);
}

ImVec2 ImageViewport::to_screen(double x, double y) const {
    const Zoom::Point pixel = _zoom.to_pixel({x, y});
    return _corner + ImVec2(static_cast<float>(std::ceil(pixel[0] - 0.5)),
                            static_cast<float>(std::ceil(pixel[1] - 0.5)));
}

void ImageViewport::navigate() {
    const ImGuiIO& input = ImGui::GetIO();
    const ImVec2 pointer = input.MousePos - _corner;
    if (ImGui::IsItemHovered()) {
        _wheel += input.MouseWheel;
        if (const auto steps = static_cast<int>(_wheel); steps != 0) {
            _wheel -= static_cast<float>(steps);
            _zoom.step(steps, {std::floor(pointer.x) + 0.5, std::floor(pointer.y) + 0.5});
            _fitting = false;
        }
    }

    _dragged = _dragged && !ImGui::IsItemActivated();
    for (const ImGuiMouseButton button : {0, 1, 2}) {
        if (ImGui::IsItemActive() && ImGui::IsMouseDragging(button, _dragged ? 0 : px(3))) {
            const ImVec2 moved = ImGui::GetMouseDragDelta(button, 0);
            ImGui::ResetMouseDragDelta(button);
            _zoom.corner = {_zoom.corner[0] + moved.x, _zoom.corner[1] + moved.y};
            _dragged = true;
            _fitting = false;
        }
    }
    _clicked = ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(0) && !_dragged;

    if (ImGui::IsItemHovered() && !input.WantTextInput) {
        _fitting = _fitting || shortcut('F');
        if (shortcut('1')) {
            show_actual_size();
        }
    }
}

void ImageViewport::draw(Context context, const Texels& image, const Display& display) {
    const ImVec2 size = whole_room();
    const Zoom::Point extent{static_cast<double>(image.width), static_cast<double>(image.height)};
    _fitting = std::exchange(_image, extent) != extent || _fitting;
    _stale = std::exchange(_room, {size.x, size.y}) != Zoom::Point{size.x, size.y} || _stale;
    _corner = ImGui::GetCursorScreenPos();

    ImGui::InvisibleButton("viewport", size,
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    name_item("image/viewport");
    navigate();
    _zoom = _fitting ? Zoom::fit(_image, _room) : _zoom;
    _zoom.keep_in_sight(_image, _room);

    const ImVec2 pointer = ImGui::GetMousePos() - _corner;
    _hovered =
        ImGui::IsItemHovered() ? texel_under(image, _zoom, {pointer.x, pointer.y}) : std::nullopt;

    if (std::exchange(_stale, false) || _painted_zoom != _zoom || _painted_display != display) {
        _bitmap.width = static_cast<uint32_t>(size.x);
        _bitmap.height = static_cast<uint32_t>(size.y);
        magnify(image, _painted_zoom = _zoom, _painted_display = display, _bitmap);
        _pixels = Pixels(context, _bitmap.width, _bitmap.height, _bitmap.pixels);
    }

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 min = to_screen(0, 0);
    const ImVec2 max = to_screen(_image[0], _image[1]);
    list.AddRectFilled(_corner, _corner + size, color::canvas);
    list.AddRect(min - ImVec2(1, 1), max + ImVec2(1, 1), color::hovered);
    list.AddImage(_pixels.picture(true).id(), _corner, _corner + size);
    name_area("image/picture", min, max);

    if (_hovered && _zoom.scale >= least_grid_scale) {
        outline({static_cast<int32_t>((*_hovered)[0]), static_cast<int32_t>((*_hovered)[1]), 1, 1},
                rgb(0xffffff, 200), false);
    }
}

void ImageViewport::outline(sconce_rect area, ImU32 tint, bool strong) const {
    const ImVec2 min = to_screen(area.x, area.y);
    const ImVec2 max = to_screen(area.x + area.width, area.y + area.height);
    if (!ImGui::IsRectVisible(min, max) || (!strong && max.x - min.x < 5)) {
        return;
    }

    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (strong) {
        list.AddRect(min - ImVec2(3, 3), max + ImVec2(3, 3), rgb(0, 160));
        list.AddRect(min - ImVec2(2, 2), max + ImVec2(2, 2), tint);
        list.AddRect(min - ImVec2(1, 1), max + ImVec2(1, 1), tint);
    } else {
        list.AddRect(min, max + ImVec2(1, 1), tint);
    }
}

void ImageViewport::mark_pivot(std::array<float, 2> pivot) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 centre = to_screen(pivot[0] * _image[0], (1 - pivot[1]) * _image[1]);
    for (const auto& [tint, width] :
         {std::pair(rgb(0, 170), px(3.5F)), std::pair(color::accent, px(1.5F))}) {
        list.AddCircle(centre, px(5), tint, 0, width);
        for (const ImVec2 arm : {px(1, 0), px(-1, 0), px(0, 1), px(0, -1)}) {
            list.AddLine(centre + arm * 5 - ImVec2(0.5F, 0.5F),
                         centre + arm * 10 - ImVec2(0.5F, 0.5F), tint, width);
        }
    }
    name_area("image/pivot mark", centre - px(5, 5), centre + px(5, 5));
}

} // namespace sconce::studio
