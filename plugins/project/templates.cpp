#include "templates.hpp"

#include "folder.hpp"
#include "meta_file.hpp"
#include "platform.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/new_file.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/uuids.hpp>

#include <fmt/core.h>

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

constexpr std::string_view sprite_shader = R"(#pragma sconce abi 1
#pragma domain sprite

#pragma material
uniform vec4 Tint;    // @color @default(1, 1, 1)
uniform float Amount; // @instance @default(1) @range(0, 1)
#pragma end

void fragment() {
    vec4 texel = sconce_sample();
    sconce_out = vec4(mix(texel.rgb, texel.rgb * Tint.rgb, Amount), texel.a);
}
)";

constexpr std::string_view mesh_shader = R"(#pragma sconce abi 1
#pragma domain mesh3d

#pragma material
uniform vec4 Tint;    // @instance @color @default(1, 1, 1)
uniform float Polish; // @instance @default(0.5) @range(0, 1)
#pragma end

void fragment() {
    sconce_surface.base_color.rgb *= Tint.rgb;
    sconce_surface.roughness = 1.0 - Polish;
}
)";

constexpr std::string_view post_shader = R"(#pragma sconce abi 1
#pragma domain post

#pragma material
uniform float Strength; // @default(1) @range(0, 2)
#pragma end

void fragment() {
    sconce_out = sconce_sample();
    sconce_out.rgb *= max(1.0 - Strength * distance(sconce_local, vec2(0.5)), 0.0);
}
)";

constexpr const char* empty_graph = R"({{
  "format": 1,
  "kind": "shadergraph",
  "target": "{}",
  "nodes": [],
  "edges": []
}}
)";

constexpr std::string_view manifest = R"({
  "format": 1,
  "scene": "assets/main.scene"
}
)";

} // namespace

std::string first_text(const std::string& path, std::string_view domain) {
    if (has_extension(path, ".scene")) {
        return std::string(empty_scene);
    }
    if (has_extension(path, ".glsl")) {
        return std::string(domain == "post"     ? post_shader
                           : domain == "mesh3d" ? mesh_shader
                                                : sprite_shader);
    }
    if (has_extension(path, ".shader") && domain != "post") {
        return fmt::format(empty_graph, domain == "sprite" ? "sprite2d" : domain);
    }
    fail({.code = "AST040",
          .message = "no such file can be started",
          .fix = "Name a .scene, a .material, a .glsl, or a .shader for sprites or meshes.",
          .origin = {.file = path}});
}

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
