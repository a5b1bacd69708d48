#include "ui/dialogs.hpp"

#include "ui/widgets.hpp"

#include <sconce/windows.h>

#include <imgui_internal.h>

#include <algorithm>

namespace sconce::studio {

bool begin_dialog(const char* name, std::string_view title, bool& open, float width) {
    // Two that both open themselves would take turns, so the newer one waits.
    const ImGuiWindow* other = ImGui::GetTopMostPopupModal();
    if (open && !ImGui::IsPopupOpen(name) && (other == nullptr || !other->WasActive)) {
        ImGui::OpenPopup(name);
    }
    if (!ImGui::IsPopupOpen(name)) {
        return false;
    }

    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    // It grows downwards, so that a message moves no field from under the pointer.
    const float top = std::max((screen.y - px(440)) * 0.5F, px(8));
    ImGui::SetNextWindowPos({screen.x / 2, top}, ImGuiCond_Always, {0.5F, 0});
    ImGui::SetNextWindowSize({std::min(px(width), screen.x), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(20, 18));
    const bool shown = ImGui::BeginPopupModal(
        name, nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (!shown) {
        return false;
    }

    open = open && !shortcut(SCONCE_KEY_ESCAPE);
    if (!open) {
        ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
        return false;
    }

    publish(name, title);
    ImGui::PushTextWrapPos();
    label(title, color::text, Font::bold);
    ImGui::PopTextWrapPos();
    ImGui::Dummy(px(0, 2));
    return true;
}

float dialog_button_width() {
    return px(96);
}

void begin_dialog_buttons(int count) {
    ImGui::Dummy(px(0, 8));
    const float pitch = dialog_button_width() + ImGui::GetStyle().ItemSpacing.x;
    ImGui::SetCursorPosX(ImGui::GetContentRegionMax().x + ImGui::GetStyle().ItemSpacing.x -
                         pitch * static_cast<float>(count));
}

bool dialog_confirmed() {
    return !ImGui::IsWindowAppearing() &&
           (shortcut(SCONCE_KEY_ENTER) || shortcut(SCONCE_KEY_PAD_ENTER));
}

void end_dialog() {
    ImGui::EndPopup();
}

} // namespace sconce::studio
