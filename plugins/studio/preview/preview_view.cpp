#include "preview/preview_view.hpp"

#include "session/session.hpp"
#include "ui/pictures.hpp"
#include "ui/widgets.hpp"

#include <fmt/core.h>

namespace sconce::studio {

void with_camera(const View& view, const sconce_camera& camera,
                 const std::function<void()>& submit) {
    view.begin(camera);
    try {
        submit();
    } catch (...) {
        view.end();
        throw;
    }
    view.end();
}

void PreviewView::draw(std::string_view name, ImVec2 size, const std::string& key,
                       const Painter& paint, float density) {
    size = {std::max(std::floor(size.x), 1.0F), std::max(std::floor(size.y), 1.0F)};
    const std::string whole = fmt::format("{} {} {} {}", size.x, size.y, _session.reloads(), key);
    if (std::exchange(_key, whole) != whole) {
        const Outcome outcome = _session.attempt([&] {
            const ImVec2 fine = size * density;
            const Size pixels{static_cast<uint32_t>(fine.x), static_cast<uint32_t>(fine.y)};
            if (!_view) {
                _view = Renderer(_session.context()).create_view(pixels);
            }
            _view->resize(pixels);
            paint(*_view, fine);
        });
        _fault = outcome ? "" : cause_of(outcome);
    }

    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (_fault.empty()) {
        list.AddImage(picture_of(_session.context(), static_cast<sconce_view>(*_view)).id(), corner,
                      corner + size);
    } else {
        list.AddRectFilled(corner, corner + size, color::canvas);
        ImGui::BeginChild("no preview", size, false, ImGuiWindowFlags_NoInputs);
        empty_state(icon::eye_off, "No preview", _fault);
        ImGui::EndChild();
        ImGui::SetCursorScreenPos(corner);
    }
    ImGui::InvisibleButton("preview", size);
    name_item(name, _fault);
}

} // namespace sconce::studio
