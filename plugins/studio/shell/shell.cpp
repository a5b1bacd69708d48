#include "shell/shell.hpp"

#include "features.hpp"
#include "session/thumbnails.hpp"
#include "shell/export_dialog.hpp"
#include "shell/input.hpp"
#include "shell/layout.hpp"
#include "shell/menus.hpp"
#include "shell/status_bar.hpp"
#include "ui/widgets.hpp"

#include <fmt/core.h>
#include <imgui_internal.h>

#include <algorithm>
#include <utility>

namespace sconce::studio {

/// Starts a new undo step unless a drag, or a stay in a field, goes on.
class GestureWatch {
public:
    void before_frame(Documents& documents) {
        const ImGuiIO& io = ImGui::GetIO();
        const bool held = ImGui::IsAnyMouseDown() || std::ranges::count(io.MouseReleased, true) > 0;
        const bool stays = ImGui::GetActiveID() != 0 && ImGui::GetActiveID() == _active;
        if (std::ranges::count(io.MouseClicked, true) > 0 || !(held || stays)) {
            documents.end_gesture();
        }
        _active = ImGui::GetActiveID();
    }

private:
    ImGuiID _active = 0;
};

struct Shell::Project {
    Project(PrivateContext& context, const PluginChoice& plugins, Frames& frames,
            const std::string& path)
        : session(context, plugins, frames, path) {}

    Session session;
    UnsavedPrompt prompt{session};
    Layout layout{session, prompt};
    Menus menus{session, layout};
    StatusBar status_bar{session, layout};
    ExportDialog export_dialog{session};
    GestureWatch gestures;
    bool ready = false;
};

Shell::Shell(PrivateContext& context, const PluginChoice& plugins, Frames& frames, bool remembers,
             std::function<bool(const std::string& project)> suits)
    : _context(context), _plugins(plugins), _frames(frames), _suits(std::move(suits)),
      _preferences(remembers), _chooser(context, _preferences) {}

Shell::~Shell() {
    close_project();
}

void Shell::close_project() {
    if (_project) {
        _preferences.docks = _project->layout.docks;
        _preferences.save();
        _project.reset();
    }
}

void Shell::open_project(const std::string& path) {
    close_project();
    _project = std::make_unique<Project>(_context, _plugins, _frames, path);
    _project->layout.docks = _preferences.docks;
    _preferences.add_recent(_project->session.root());
    _preferences.save();
}

void Shell::go_to(const std::string& path) {
    const auto go = [this, path] {
        _next = path;
        _frames.request(0);
    };
    if (_project && _project->ready) {
        _project->prompt.ask(_project->session.documents().unsaved(), go);
    } else {
        go();
    }
}

bool Shell::ready() const {
    return !_project || _project->ready;
}

std::string Shell::title() const {
    if (!_project) {
        return "Sconce";
    }
    Session& session = _project->session;
    return fmt::format("{}{} \u2013 Sconce", session.documents().unsaved().empty() ? "" : "*",
                       name_of(session.root()));
}

std::vector<Problem> Shell::problems() {
    if (!_project) {
        return {};
    }
    _project->session.problems().replace("refusal", {});
    return _project->session.problems().list();
}

void Shell::tick() {
    if (const std::optional<std::string> next = std::exchange(_next, std::nullopt)) {
        _chooser.show(_context.attempt([&] {
            if (next->empty()) {
                close_project();
            } else if (_suits(*next)) {
                open_project(*next);
            } else {
                close_project();
                _successor = *next;
            }
        }));
    }
    if (!_project) {
        return;
    }
    Session& session = _project->session;
    session.context().guard([&] { session.tick(); });

    if (!_project->ready && session.imports() > 0) {
        _project->ready = true;
        session.context().guard([&] {
            add_features(session);
            if (!session.main_scene().empty()) {
                session.workspace().open(session.main_scene());
            }
        });
    }
}

void Shell::draw(const Input& input) {
    const bool working = _project && _project->ready;
    ImGui::SetNextWindowPos({});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, color::backdrop);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, Menus::padding());
    ImGui::Begin("studio", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     (working ? ImGuiWindowFlags_MenuBar : 0));
    const float top = ImGui::GetCurrentWindow()->MenuBarHeight();
    ImGui::PopStyleVar(4);
    ImGui::PopStyleColor();

    if (working) {
        draw_project(input, top);
    } else {
        _project ? draw_opening() : _chooser.draw_start_screen(input.drop());
        _ended = input.has(SCONCE_EVENT_CLOSE) || shortcut('Q', SCONCE_MODIFIER_CONTROL);
    }
    if (const std::optional<std::string> chosen = _chooser.draw_dialog()) {
        go_to(*chosen);
    }
    publish("ready", ready() ? "yes" : "no");
    publish("busy", _project && _project->session.busy() ? "yes" : "no");
    publish("title", title());
    ImGui::End();
}

void Shell::draw_opening() {
    const Worker::Activity activity = _project->session.activity();
    const float width = px(320);
    const ImVec2 corner = ImFloor((ImGui::GetIO().DisplaySize - ImVec2(width, px(110))) / 2);
    ImGui::SetCursorScreenPos(corner);
    ImGui::BeginGroup();
    label(name_of(_project->session.root()), color::text, Font::title);
    spinner(px(7));
    ImGui::SameLine();
    const std::string text = activity.total > 0
                                 ? fmt::format("Importing {} of {}", activity.done, activity.total)
                                 : "Opening\u2026";
    label(text, color::dim);
    name_item("status/activity", text);

    ImGui::PushStyleColor(ImGuiCol_FrameBg, color::raised);
    ImGui::ProgressBar(static_cast<float>(activity.done) /
                           static_cast<float>(std::max(activity.total, 1U)),
                       {width, px(4)}, "");
    ImGui::PopStyleColor();
    ImGui::Dummy(px(0, 6));
    if (button("opening/cancel", "Cancel")) {
        go_to("");
    }
    ImGui::EndGroup();
}

void Shell::draw_project(const Input& input, float top) {
    Session& session = _project->session;
    _project->gestures.before_frame(session.documents());
    session.thumbnails().start_frame();
    if (input.has(SCONCE_EVENT_FOCUS)) {
        session.rescan();
    }

    const Menus::Wish wish = _project->menus.draw();
    const float bottom = ImGui::GetIO().DisplaySize.y - StatusBar::height();
    _project->layout.draw({0, top}, {ImGui::GetIO().DisplaySize.x, bottom}, input.drop());
    _project->status_bar.draw(bottom);
    _project->menus.finish_frame();

    if (wish == Menus::Wish::quit || input.has(SCONCE_EVENT_CLOSE)) {
        _project->prompt.ask(session.documents().unsaved(), [this] { _ended = true; });
    } else if (wish == Menus::Wish::close_project) {
        go_to("");
    } else if (wish == Menus::Wish::export_game) {
        _project->export_dialog.open();
    } else if (wish != Menus::Wish::none) {
        _chooser.ask(wish == Menus::Wish::new_project);
    }

    _project->export_dialog.draw();
    _project->prompt.draw();
}

} // namespace sconce::studio
