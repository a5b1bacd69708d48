#include "shell/status_bar.hpp"

#include "ui/widgets.hpp"

#include <fmt/core.h>

#include <cmath>

namespace sconce::studio {
namespace {

/// Work that ends sooner would only flicker.
constexpr double activity_delay = 0.15;

} // namespace

float StatusBar::height() {
    return std::floor(px(26));
}

void StatusBar::draw(float top) {
    ImGui::PushFont(font(Font::small));
    const float y = top + std::floor((height() - ImGui::GetFontSize()) / 2);
    const Problems& problems = _session.problems();

    ImGui::SetCursorScreenPos({px(12), y});
    ImGui::BeginGroup();
    label(fmt::format("{} {}", icon::error, problems.errors()),
          problems.errors() > 0 ? color::error : color::faint, Font::small);
    ImGui::SameLine(0, px(10));
    label(fmt::format("{} {}", icon::warning, problems.warnings()),
          problems.warnings() > 0 ? color::warning : color::faint, Font::small);
    ImGui::EndGroup();
    name_item("status/problems",
              fmt::format("{} errors, {} warnings", problems.errors(), problems.warnings()));
    if (ImGui::IsItemClicked()) {
        _layout.reveal("Problems");
    }
    const float left = ImGui::GetItemRectMax().x + px(18);

    ImGui::SetCursorScreenPos({left, y});
    const float right = draw_activity(draw_unsaved(ImGui::GetWindowWidth() - px(12)));
    const Session::Notice& notice = _session.notice();
    draw_elided({left, y}, right - left, notice.text, notice.error ? color::error : color::dim);
    publish("status/notice", notice.text);
    ImGui::PopFont();
}

float StatusBar::draw_unsaved(float right) {
    std::string names;
    const std::vector<Document*> unsaved = _session.documents().unsaved();
    for (const Document* document : unsaved) {
        names += (names.empty() ? "" : "\n") + _session.relative(document->path());
    }
    publish("unsaved files", names);
    if (unsaved.empty()) {
        return right;
    }

    const ImVec2 cursor = ImGui::GetCursorScreenPos();
    const std::string text = fmt::format("{} {} unsaved", icon::edit, unsaved.size());
    const float left = right - ImGui::CalcTextSize(text.c_str()).x;
    ImGui::SetCursorScreenPos({left, cursor.y});
    label(text, color::accent, Font::small);
    tooltip(names);
    ImGui::SetCursorScreenPos(cursor);
    return left - px(18);
}

float StatusBar::draw_activity(float right) {
    const Worker::Activity activity = _session.activity();
    if (activity.title.empty()) {
        _busy_since = 0;
        return right;
    }
    _busy_since = _busy_since > 0 ? _busy_since : ImGui::GetTime();
    if (ImGui::GetTime() < _busy_since + activity_delay) {
        return right;
    }

    const std::string text = activity.total > 0 ? fmt::format("{}: {} of {}", activity.title,
                                                              activity.done, activity.total)
                                                : activity.title + "\u2026";
    const float bar = activity.total > 0 ? px(120) : 0;
    const float left = right - bar - px(30) - ImGui::CalcTextSize(text.c_str()).x;
    const float y = ImGui::GetCursorScreenPos().y;
    ImGui::SetCursorScreenPos({left, y});
    spinner(px(6));
    ImGui::SameLine();
    label(text, color::text, Font::small);
    name_item("status/activity", text);

    if (activity.total > 0) {
        const float part =
            std::min(static_cast<float>(activity.done) / static_cast<float>(activity.total), 1.0F);
        const ImVec2 corner{right - bar, y + px(5)};
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(corner, corner + ImVec2(bar, px(4)), color::raised, px(2));
        list.AddRectFilled(corner, corner + ImVec2(bar * part, px(4)), color::accent, px(2));
    }
    return left - px(18);
}

} // namespace sconce::studio
