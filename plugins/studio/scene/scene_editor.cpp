#include "scene/scene_editor.hpp"

#include "scene/components.hpp"
#include "scene/placing.hpp"
#include "scene/tree.hpp"
#include "scene/viewport.hpp"
#include "session/workspace.hpp"
#include "ui/widgets.hpp"

#include <sconce/cpp/cameras.hpp>

#include <fmt/core.h>

namespace sconce::studio::scene {
namespace {

/// By the scene's path. They last as long as the project is open.
using EnvironmentChoices = std::map<std::string, EnvironmentChoice>;

class SceneEditor : public Editor {
public:
    SceneEditor(Session& session, const std::string& path,
                std::shared_ptr<EnvironmentChoices> choices)
        : _session(session), _choices(std::move(choices)), _scene(session, path, (*_choices)[path]),
          _screen(_scene), _viewport(_scene, _screen), _tree(_scene) {
        const auto& rows = _scene.outline().rows();
        const auto main =
            _scene.handle().id != 0 ? main_camera(_scene, std::nullopt) : std::nullopt;
        _viewport.view.spatial =
            main ? is_3d(main->camera) : std::any_of(rows.begin(), rows.end(), [](const auto& row) {
                return row.has(Role::mesh);
            });
    }

    [[nodiscard]] OpenScene& scene() { return _scene; }

    void add(const Preset& preset) {
        _play.reset();
        _shows_game = false;
        if (preset.component != nullptr) {
            _viewport.set_spatial(preset.spatial);
        }
        add_preset(_scene, preset, {.place = _viewport.middle()});
    }

    void update() override {
        // A drag in the Inspector ends when its widget lets go, even if that is no longer drawn.
        if (_scene.has_pending() && !ImGui::IsAnyItemActive() && !_viewport.busy()) {
            _scene.commit();
        }
        _scene.update();
    }

    void draw() override;

    [[nodiscard]] bool can(Action action) const override {
        const bool edits = !_scene.selected().empty() && !_play && !_viewport.busy();
        return action == Action::play || action == Action::search
                   ? _scene.handle().id != 0
                   : edits && (action == Action::remove || action == Action::rename ||
                               action == Action::duplicate);
    }

    void perform(Action action) override {
        if (action == Action::play) {
            toggle_play();
        } else if (action == Action::search) {
            _tree.focus_search();
        } else if (action == Action::rename) {
            _tree.rename_selected();
        } else if (_scene.selected_tops().empty()) {
            _session.notify("That node comes from an instance, and is changed in its own file.",
                            true);
        } else {
            _scene.run(action == Action::remove ? "remove" : "duplicate",
                       _scene.selection_arguments());
        }
    }

    void reveal(const Origin& place) override {
        for (const Outline::Row& row :
             place.node.empty() ? std::span<const Outline::Row>() : _scene.outline().rows()) {
            if (_scene.info(row.node).path == place.node) {
                _scene.select({row.node});
                _frames = true;
                return;
            }
        }
    }

private:
    void toggle_play();
    void draw_tools();
    void draw_displays();
    void draw_toolbar();
    void play_on(ImVec2 corner);
    void draw_game();
    void draw_notices(ImVec2 corner);

    Session& _session;
    std::shared_ptr<EnvironmentChoices> _choices;
    OpenScene _scene;
    Screen _screen;
    Viewport _viewport;
    Tree _tree;
    float _tree_width = 216; ///< On a display of scale 1.
    bool _shows_game = false;
    bool _frames = false; ///< Whether the selection is to be framed.

    std::unique_ptr<Play> _play;
    bool _paused = false;
    bool _takes_focus = false;
    std::set<uint32_t> _held; ///< The keys that the game believes to be down.
};

void SceneEditor::toggle_play() {
    _held.clear();
    _paused = false;
    _takes_focus = !_play;
    _play = _play ? nullptr : std::make_unique<Play>(_session.context(), _scene.handle());
}

void SceneEditor::draw_tools() {
    if (button("scene/add", "Add",
               {.icon = icon::add,
                .tip = "Add a node in the middle of the view",
                .enabled = !_scene.broken()})) {
        ImGui::OpenPopup("add");
    }
    if (ImGui::BeginPopup("add")) {
        if (const Preset* preset = preset_menu(_scene, _viewport.view.spatial)) {
            add(*preset);
        }
        ImGui::EndPopup();
    }
    toolbar_gap();

    const auto tool = [&](const char* name, Tool which, const char* glyph, const char* tip,
                          const char* key) {
        if (icon_button(
                name,
                {.icon = glyph, .tip = tip, .shortcut = key, .on = _viewport.tool == which})) {
            _viewport.tool = which;
        }
        ImGui::SameLine();
    };
    tool("scene/tool/move", Tool::move, icon::move, "Move", "W");
    tool("scene/tool/rotate", Tool::rotate, icon::refresh, "Rotate", "E");
    tool("scene/tool/scale", Tool::scale, icon::expand, "Scale", "R");
    _viewport.snaps ^=
        icon_button("scene/snap", {.icon = icon::magnet,
                                   .tip = "Snap to the grid, and to 15°. Ctrl does the opposite.",
                                   .on = _viewport.snaps});
    toolbar_gap();

    _viewport.shows_grid ^=
        icon_button("scene/grid", {.icon = icon::atlas, .tip = "Grid", .on = _viewport.shows_grid});
    ImGui::SameLine();
    _viewport.shows_markers ^= icon_button(
        "scene/markers",
        {.icon = icon::eye, .tip = "Lights, cameras and occluders", .on = _viewport.shows_markers});
    ImGui::SameLine();
    _frames |= icon_button(
        "scene/frame",
        {.icon = icon::crosshairs, .tip = "Frame the selection, or all", .shortcut = "F"});
}

void SceneEditor::draw_displays() {
    constexpr const char* displays[] = {"Lit", "Lighting off", "Normals", "Shadows"};

    ImGui::SetNextItemWidth(px(108));
    const auto shown = static_cast<size_t>(_viewport.display);
    if (begin_dropdown("##display", displays[shown])) {
        for (size_t index = 0; index < std::size(displays); ++index) {
            if (menu_item(fmt::format("scene/display/{}", displays[index]), "", displays[index],
                          nullptr, true, index == shown)) {
                _viewport.display = static_cast<Display>(index);
            }
        }
        ImGui::EndCombo();
    } else {
        name_item("scene/display", displays[shown]);
        tooltip("What this view shows. The scene is not changed.");
    }
}

void SceneEditor::draw_toolbar() {
    constexpr const char* modes[] = {"2D", "3D", "Game"};

    begin_toolbar();
    if (int mode = _shows_game || _play     ? 2
                   : _viewport.view.spatial ? 1
                                            : 0;
        segments("scene/mode", modes, mode)) {
        _play.reset();
        _shows_game = mode == 2;
        _viewport.set_spatial(_shows_game ? _viewport.view.spatial : mode == 1);
    }
    toolbar_gap();
    if (_play) {
        label(_play->has_logic() ? "Playing a copy" : "Playing a copy: animations only",
              color::dim);
    } else if (!_shows_game) {
        draw_tools();
    }

    const float side = ImGui::GetFrameHeight() + px(3);
    align_right(px(108 + 3 + 70) + (_play ? side : 0));
    draw_displays();

    ImGui::SameLine();
    if (_play) {
        if (icon_button("scene/pause", {.icon = icon::pause, .tip = "Pause", .on = _paused})) {
            _paused = !_paused;
            _takes_focus = true;
        }
        ImGui::SameLine();
    }
    if (button("scene/play", _play ? "Stop" : "Play",
               {.icon = _play ? icon::stop : icon::play,
                .tip = _play ? "Throw the copy away" : "Play a copy of the scene",
                .shortcut = "F5",
                .on = _play != nullptr,
                .width = px(70)})) {
        toggle_play();
    }
    end_toolbar();
}

/// The last item is the game's picture, whose top left is `corner`.
void SceneEditor::play_on(ImVec2 corner) {
    const bool fresh = std::exchange(_takes_focus, false);
    if (fresh) {
        ImGui::SetWindowFocus();
    }
    for (sconce_event event : _session.events()) {
        // A key that went down here comes up here, wherever the keyboard has gone since.
        const bool is_key = event.type == SCONCE_EVENT_KEY;
        const bool ours = is_key ? (event.pressed != 0 ? ImGui::IsWindowFocused() &&
                                                             _held.insert(event.code).second
                                                       : _held.erase(event.code) > 0)
                                 : ImGui::IsItemHovered() && event.type >= SCONCE_EVENT_POINTER &&
                                       event.type <= SCONCE_EVENT_SCROLL;
        if (event.type == SCONCE_EVENT_POINTER || event.type == SCONCE_EVENT_BUTTON) {
            event.x -= corner.x;
            event.y -= corner.y;
        }
        if (ours) {
            _play->take(event);
        }
    }
    if (!_paused) {
        _play->advance(fresh ? 0 : ImGui::GetIO().DeltaTime);
        _session.request_frame();
    }
}

void SceneEditor::draw_game() {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size = whole_room();
    ImGui::InvisibleButton("game", size);
    name_item("scene/game", _play ? "playing" : "");

    if (_play) {
        play_on(corner);
    }

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, corner + size, rgb(0x000000));
    if (const Picture picture = _screen.game({size.x, size.y}, _viewport.display, _play.get())) {
        list.AddImage(picture.id(), corner, corner + size);
    }
    if (_play) {
        list.AddRect(corner, corner + size, ImGui::IsWindowFocused() ? color::accent : color::faint,
                     0, 0, px(2));
    }
}

void SceneEditor::draw_notices(ImVec2 corner) {
    ImGui::SetCursorScreenPos(corner);
    if (!_screen.trouble().empty()) {
        empty_state(icon::warning, "The scene cannot be drawn here", _screen.trouble());
    }
    publish("scene/trouble", _screen.trouble());

    const EnvironmentChoice& choice = _scene.environment();
    ImGui::SetCursorScreenPos(corner + px(8, 8));
    if (_scene.broken()) {
        button("scene/broken", "The file has an error. This is its last good version.",
               {.icon = icon::error, .tip = "Problems has the line."});
    } else if (!choice.component.empty() && !_play && !_shows_game) {
        const bool lost = choice.node.id == 0;
        if (button("scene/environment",
                   fmt::format(fmt::runtime(lost ? "The previewed environment {} is gone   {}"
                                                 : "Previewing {}   {}"),
                               choice.path, icon::close),
                   {.icon = lost ? icon::warning : icon::globe, .tip = "End the preview"})) {
            _scene.preview_environment({}, "");
        }
    }
}

void SceneEditor::draw() {
    if (_scene.handle().id == 0) {
        empty_state(icon::error, "This scene cannot be read",
                    "Problems has the cause, and opens its line.");
        return;
    }

    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    float width = std::round(std::min(px(_tree_width), room.x / 2));
    ImGui::BeginChild("tree", {width, 0});
    const Tree::Requests requests = _tree.draw(_viewport.view.spatial);
    ImGui::EndChild();
    if (requests.dropped != nullptr) {
        _viewport.set_spatial(is_spatial(*requests.dropped).value_or(_viewport.view.spatial));
    }

    const ImVec2 gap(std::round(px(3)), room.y);
    const ImVec2 edge = corner + ImVec2(width, 0);
    ImGui::GetWindowDrawList()->AddRectFilled(edge, edge + gap, color::backdrop);
    splitter("scene/splitter", edge, gap, true, width);
    _tree_width = ImGui::IsItemActive() ? std::max(width / px(1), 120.0F) : _tree_width;

    ImGui::SetCursorScreenPos(edge + ImVec2(gap.x, 0));
    ImGui::BeginChild("stage");
    draw_toolbar();
    ImGui::BeginChild("picture", {}, false, no_scrolling);
    const ImVec2 picture = ImGui::GetCursorScreenPos();
    if (_play || _shows_game) {
        draw_game();
    } else {
        _viewport.draw();
        if (std::exchange(_frames, false) || requests.frame) {
            _viewport.frame();
        }
    }
    draw_notices(picture);
    ImGui::EndChild();
    ImGui::EndChild();

    publish("scene/work", std::to_string(_scene.work() + _viewport.work()));
    publish("scene/draws", std::to_string(_screen.draws()));
}

SceneEditor* editor_of(const Workspace::Tab* tab) {
    return tab != nullptr && !tab->closed ? dynamic_cast<SceneEditor*>(tab->editor.get()) : nullptr;
}

} // namespace

OpenScene* find_open_scene(Session& session, std::string_view path) {
    for (const auto& tab : session.workspace().tabs) {
        if (SceneEditor* editor = tab->path == path ? editor_of(tab.get()) : nullptr) {
            return &editor->scene();
        }
    }
    return nullptr;
}

} // namespace sconce::studio::scene

namespace sconce::studio {

void add_scene_editor(Session& session) {
    if (session.context().find<sconce_scene_trees>() == nullptr) {
        return;
    }

    Workspace& workspace = session.workspace();
    workspace.add_editor_kind(
        {.name = "Scene",
         .accepts = [](const Asset& asset) { return asset.kind == "scene" && !asset.is_part; },
         .make =
             [&session,
              choices = std::make_shared<scene::EnvironmentChoices>()](const Asset& asset) {
                 return std::make_unique<scene::SceneEditor>(session, asset.path, choices);
             }});

    const auto schemas = scene::component_schemas(session.context());
    const auto front = [&workspace] { return scene::editor_of(workspace.front_tab()); };
    for (const scene::Preset& preset : scene::presets()) {
        if (preset.component == nullptr || schemas.contains(preset.component)) {
            workspace.add_creator(
                {.name = preset.title,
                 .description = preset.description,
                 .icon = preset.icon,
                 .create = [front, &preset](const std::string&) { front()->add(preset); },
                 .enabled = [front] { return front() != nullptr && !front()->scene().broken(); }});
        }
    }
}

} // namespace sconce::studio
