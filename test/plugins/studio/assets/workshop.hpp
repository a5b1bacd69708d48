/// A small project, and ways to look at what the studio makes of it.
#pragma once

#include "driver.hpp"

#include <sconce/cpp/json.hpp>

#include <catch2/catch.hpp>

namespace sconce::test {

struct Workshop {
    Workshop() {
        scratch.write("game/sconce.json", R"({"format": 1, "scene": "assets/main.scene"})");
        write_scene(R"({"name": "Camera", "components": {"Camera2D": {}}})");
    }

    std::string write(const std::string& name, std::string_view bytes) const {
        return scratch.write("game/assets/" + name, bytes);
    }
    void write_image(const std::string& name, const Picture& picture,
                     const std::string& settings = "{}") const {
        write(name, picture.png());
        write(name + ".meta", R"({"format": 1, "settings": )" + settings + "}");
    }
    void write_scene(const std::string& nodes) const {
        write("main.scene", R"({"format": 1, "nodes": [)" + nodes + "]}");
    }

    [[nodiscard]] std::string path(const std::string& name) const {
        return project + "/assets/" + name;
    }
    [[nodiscard]] Json json(const std::string& name) const {
        return Json::parse(contents_of(path(name)), {}, "");
    }

    Scratch scratch;
    std::string project = scratch.path("game");
};

inline Rgba colour_at(const Studio& studio, Point point) {
    return studio.picture().at(point.x, point.y);
}

/// Waits until the middle of a widget has that colour, give or take `tolerance`.
inline void await_colour(const Studio& studio, const std::string& name, Rgba wanted,
                         int tolerance = 1) {
    studio.wait_until(
        [&] {
            return difference(colour_at(studio, studio.widget(name).centre()), wanted) <= tolerance;
        },
        name + " to be " + Catch::Detail::stringify(wanted));
}

} // namespace sconce::test
