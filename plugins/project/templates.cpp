#include "templates.hpp"

#include "folder.hpp"
#include "meta_file.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/new_file.hpp>
#include <sconce/cpp/uuids.hpp>

namespace sconce::project {
namespace {

constexpr std::string_view empty_scene = R"({
  "format": 1,
  "nodes": [
    {"name": "Camera", "components": {"Camera2D": {"zoom": 32, "clear": "#101018"}}}
  ]
}
)";

constexpr std::string_view lit_scene = R"({
  "format": 1,
  "nodes": [
    {"name": "Camera", "components": {"Camera2D": {"zoom": 64, "clear": "#101018"}}},
    {"name": "Wall",
     "components": {"Sprite": {"size": [16, 9], "tint": "#c8c0b8", "material": "builtin:Lit"}}},
    {"name": "Night", "components": {"LightingEnvironment2D": {"ambient": "#303040"}}},
    {"name": "Lamp", "components": {"Light2D": {"range": 8, "color": "#ffd9a0"}}}
  ],
  "animations": [
    {"node": "Lamp", "property": "position", "easing": "easeInOut", "loop": true,
     "keys": [[0, [-2, 0]], [2, [2, 0]], [4, [-2, 0]]]}
  ]
}
)";

constexpr std::string_view manifest = R"({
  "format": 1,
  "scene": "assets/main.scene"
}
)";

bool is_there(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::exists(std::filesystem::symlink_status(to_path(path), ignored));
}

} // namespace

void write_template(const std::string& folder, std::string_view name) {
    const auto inside = [&](std::string_view inner) { return from_path(to_path(folder) / inner); };
    if (is_there(inside(manifest_name))) {
        fail({.code = "AST020",
              .message = "the folder is a project already",
              .fix = "Choose another folder.",
              .origin = {.file = folder}});
    }

    const auto add = [&](std::string_view inner, std::string_view text) {
        if (!is_there(inside(inner))) {
            write_file(inside(inner), text, "AST021");
        }
    };
    make_folders(inside("assets"), "AST021");
    add("assets/main.scene", name == "empty" ? empty_scene : lit_scene);
    add("assets/main.scene.meta", MetaFile().updated(new_uuid(), {}));
    add(".gitignore", ".cache/\n");

    // This comes last, so that a start which is cut short can be made again.
    add(manifest_name, manifest);
}

} // namespace sconce::project
