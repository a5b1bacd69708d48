#include "shell/shell.hpp"

#include "features.hpp"
#include "session/thumbnails.hpp"
#include "shell/input.hpp"
#include "shell/layout.hpp"
#include "shell/menus.hpp"
#include "shell/status_bar.hpp"
#include "ui/widgets.hpp"

#include <fmt/core.h>
#include <imgui_internal.h>

namespace sconce::studio {
namespace {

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

} // namespace

struct Shell::Project {
    Project(PrivateContext& context, const PluginChoice& plugins, Frames& frames,
            const std::string& path)
        : session(context, plugins, frames, path) {}

    Session session;
    UnsavedPrompt prompt{session};
    Layout layout{session, prompt};
    Menus menus{session, layout};
    StatusBar status_bar{session, layout};
    GestureWatch gestures;
    bool ready = false;
};

Shell::Shell(PrivateContext& context, const PluginChoice& plugins, Frames& frames)
    : _context(context), _plugins(plugins), _frames(frames) {}

Shell::~Shell() = default;

void Shell::open_project(const std::string& path) {
    _project.reset();
    _project = std::make_unique<Project>(_context, _plugins, _frames, path);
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
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImFloor(px(8, 8)));
    ImGui::Begin("studio", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     (working ? ImGuiWindowFlags_MenuBar : 0));
    ImGui::PopStyleVar(4);
    ImGui::PopStyleColor();

    if (working) {
        draw_project(input);
    } else {
        _ended = input.has(SCONCE_EVENT_CLOSE);
    }
    publish("ready", ready() ? "yes" : "no");
    publish("busy", _project && _project->session.busy() ? "yes" : "no");
    publish("title", title());
    ImGui::End();
}

void Shell::draw_project(const Input& input) {
    Session& session = _project->session;
    _project->gestures.before_frame(session.documents());
    session.thumbnails().start_frame();
    if (input.has(SCONCE_EVENT_FOCUS)) {
        session.rescan();
    }

    const Menus::Wish wish = _project->menus.draw();
    const float bottom = ImGui::GetIO().DisplaySize.y - StatusBar::height();
    _project->layout.draw({0, ImGui::GetCurrentWindow()->MenuBarHeight()},
                          {ImGui::GetIO().DisplaySize.x, bottom}, input.drop());
    _project->status_bar.draw(bottom);
    _project->menus.finish_frame();

    if (wish == Menus::Wish::quit || input.has(SCONCE_EVENT_CLOSE)) {
        _project->prompt.ask(session.documents().unsaved(), [this] { _ended = true; });
    }
    _project->prompt.draw();
}

} // namespace sconce::studio
