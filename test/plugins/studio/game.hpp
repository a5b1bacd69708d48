#pragma once

#include "driver.hpp"

#include <catch2/catch.hpp>

namespace sconce::test {

/// A project with a shader, a texture, and a scene that names both by path. `sconce.json` names no
/// scene, so the studio draws none by itself.
struct Game {
    static constexpr std::string_view shader = R"(#pragma sconce abi 1
#pragma domain sprite

void fragment() {
    sconce_out = vec4(1.0, 0.0, 0.0, 1.0);
}
)";

    Game() {
        write("sconce.json", R"({"format": 1})");
        write("assets/paint.glsl", shader);
        write("assets/art/tile.png", Picture::filled(8, 8, green).png());
        write("assets/main.scene", R"({"format": 1, "nodes": [
  {"name": "Camera", "components": {"Camera2D": {}}},
  {"name": "Tile", "components": {"Sprite": {"texture": "art/tile.png", "material": "paint.glsl"}}}
]})");
        REQUIRE(launch({"import", folder}).exit_code == 0);
    }

    [[nodiscard]] std::string path(const std::string& inner) const { return folder + '/' + inner; }
    [[nodiscard]] std::string read(const std::string& inner) const {
        return contents_of(path(inner));
    }
    [[nodiscard]] bool has(const std::string& inner) const {
        return std::filesystem::exists(path(inner));
    }
    /// In one step, as an editor saves.
    void write(const std::string& inner, std::string_view bytes) const {
        std::filesystem::create_directories(std::filesystem::path(path(inner)).parent_path());
        std::filesystem::rename(scratch.write("next", bytes), path(inner));
    }

    Scratch scratch;
    std::string folder = scratch.path("game");
};

} // namespace sconce::test
