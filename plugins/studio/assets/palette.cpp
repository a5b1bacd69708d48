#include "assets/palette.hpp"

#include "session/workspace.hpp"
#include "ui/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace sconce::studio {
namespace {

struct FileKind {
    const char* name;
    const char* description;
    const char* icon;
    const char* stem;
    const char* extension;
    const char* domain = "sprite";
};

constexpr FileKind file_kinds[] = {
    {"Folder", "Holds other assets", icon::folder, "New folder", ""},
    {"Scene", "A level with a camera and nothing else", icon::scene, "level", ".scene"},
    {"Shader", "GLSL that colours sprites", icon::code, "shader", ".glsl"},
    {"Mesh shader", "GLSL for the surface of a 3D mesh", icon::code, "surface", ".glsl", "mesh3d"},
    {"Effect shader", "GLSL that runs over a camera's picture", icon::code, "effect", ".glsl",
     "post"},
    {"Shader graph", "Wired nodes that colour sprites", icon::graph, "graph", ".shader"},
    {"Mesh graph", "Wired nodes for a 3D mesh", icon::graph, "graph", ".shader", "mesh3d"},
    {"Material", "For sprites that take 2D light", icon::material, "material", ".material"}};

bool is_enabled(const Creator& creator) {
    return !creator.enabled || creator.enabled();
}

/// A name that is the query comes first, then those that start with it.
std::vector<const Creator*> ranked(const std::vector<Creator>& creators, const std::string& query) {
    std::multimap<int, const Creator*> by_rank;
    for (const Creator& creator : creators) {
        const std::string_view name = creator.name;
        if (matches(creator.name + ' ' + creator.description, query)) {
            const bool starts = matches(name.substr(0, query.size()), query);
            by_rank.emplace(!is_enabled(creator)                    ? 4
                            : starts && name.size() == query.size() ? 0
                            : starts                                ? 1
                            : matches(name, query)                  ? 2
                                                                    : 3,
                            &creator);
        }
    }

    std::vector<const Creator*> list;
    list.reserve(by_rank.size());
    for (const auto& [rank, creator] : by_rank) {
        list.push_back(creator);
    }
    return list;
}

bool draw_row(const Creator& creator, bool marked, float height) {
    const bool enabled = is_enabled(creator);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::PushID(&creator);
    const bool chosen =
        ImGui::Selectable("", marked, enabled ? 0 : ImGuiSelectableFlags_Disabled, {0, height});
    ImGui::PopID();
    name_item("create/" + creator.name, enabled ? "" : "disabled");

    const float y = (height - ImGui::GetFontSize()) / 2;
    draw_elided(corner + ImVec2(px(6), y), px(24), creator.icon,
                enabled ? color::accent : color::faint);
    const float name_width = std::max(ImGui::CalcTextSize(creator.name.c_str()).x, px(160));
    draw_elided(corner + ImVec2(px(32), y), width - px(32), creator.name,
                enabled ? color::text : color::faint);
    draw_elided(corner + ImVec2(name_width + px(44), y), width - name_width - px(48),
                creator.description, enabled ? color::dim : color::faint);
    return chosen;
}

} // namespace

Palette::Palette(Session& session, FileWork& files) : _session(session), _files(files) {
    for (const FileKind& kind : file_kinds) {
        const FileWork::Blueprint blueprint{
            .title = fmt::format("Name the new {}{}", static_cast<char>(kind.name[0] | ' '),
                                 kind.name + 1),
            .stem = kind.stem,
            .extension = kind.extension,
            .arguments = Json::object({{"domain", kind.domain}})};
        session.workspace().add_creator({kind.name, kind.description, kind.icon,
                                         [&files, blueprint](const std::string& folder) {
                                             files.ask_to_create(folder, blueprint);
                                         }});
    }
    add_materials();
}

void Palette::add_materials() {
    Workspace& workspace = _session.workspace();
    const auto is_shader = [](const Asset& asset) { return asset.fits({"shader"}); };
    const auto from_shader = [this](const Asset& shader) {
        _files.ask_to_create(shader.read_only ? _session.workspace().current_folder
                                              : shader.parent->path,
                             {.title = "Name the new material of " + shader.name,
                              .stem = shader.name.substr(0, shader.name.rfind('.')),
                              .extension = ".material",
                              .arguments = Json::object({{"shader", shader.path}})});
    };
    const auto shader_in_hand = [this, is_shader]() -> const Asset* {
        const Workspace::Tab* tab = _session.workspace().front_tab();
        for (const std::string& path :
             {_session.selection().asset, tab != nullptr ? tab->path : ""}) {
            if (const Asset* asset = _session.assets().find(path); asset && is_shader(*asset)) {
                return asset;
            }
        }
        return nullptr;
    };
    workspace.add_asset_action({"Material from shader", icon::material, is_shader, from_shader});
    workspace.add_creator({"Material from shader", "Of the shader that is selected or open",
                           icon::material,
                           [=](const std::string&) { from_shader(*shader_in_hand()); },
                           [=] { return shader_in_hand() != nullptr; }});

    if (_session.schema_of("material new").is(Json::Type::null)) {
        return;
    }
    for (const Asset* preset : _session.assets().find(AssetIndex::builtins_folder)->children) {
        if (preset->kind != "material") {
            continue;
        }
        const FileWork::Blueprint blueprint{
            "Name the new material", preset->name, ".material",
            "material new",          "output",     Json::object({{"preset", preset->name}})};
        workspace.add_creator({preset->name + " material", "A copy of the preset, to tune",
                               icon::material, [this, blueprint](const std::string& folder) {
                                   _files.ask_to_create(folder, blueprint);
                               }});
    }
}

void Palette::open() {
    _opening = true;
    _query.clear();
    _cursor = 0;
}

void Palette::draw() {
    if (std::exchange(_opening, false)) {
        ImGui::OpenPopup("create");
    }
    if (!ImGui::IsPopupOpen("create")) {
        return;
    }
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, px(72)}, ImGuiCond_Always, {0.5F, 0});
    ImGui::SetNextWindowSize({std::min(px(600), screen.x), 0});
    if (!ImGui::BeginPopup("create")) {
        return;
    }

    label("Create", color::text, Font::bold);
    const bool typed = search_field("create/search", _query, -FLT_MIN, ImGui::IsWindowAppearing());
    const std::vector<const Creator*> list = ranked(_session.workspace().creators, _query);
    const int count = static_cast<int>(list.size());
    const int step = key_step(SCONCE_KEY_UP, SCONCE_KEY_DOWN);
    _cursor = typed ? 0 : std::max(std::min(_cursor + step, count - 1), 0);

    const float height = std::round(px(23));
    const float pitch = height + ImGui::GetStyle().ItemSpacing.y;
    const float rows = std::min(static_cast<float>(std::max(count, 2)),
                                std::clamp(std::floor((screen.y - px(200)) / pitch), 3.0F, 16.0F));
    ImGui::BeginChild("creators", {0, pitch * rows});
    if (step != 0 || typed) {
        ImGui::SetScrollY(pitch * (static_cast<float>(_cursor) - std::floor(rows / 2)));
    }
    const Creator* chosen = count > 0 && shortcut(SCONCE_KEY_ENTER) && is_enabled(*list[_cursor])
                                ? list[_cursor]
                                : nullptr;
    for (int index = 0; index < count; ++index) {
        chosen = draw_row(*list[index], index == _cursor, height) ? list[index] : chosen;
    }
    if (count == 0) {
        empty_state("", "Nothing matches");
    }
    ImGui::EndChild();

    if (chosen != nullptr || shortcut(SCONCE_KEY_ESCAPE)) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    if (chosen != nullptr) {
        chosen->create(_session.workspace().current_folder);
    }
}

} // namespace sconce::studio
