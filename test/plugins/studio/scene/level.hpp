/// A project with one scene, open in the studio.
#pragma once

#include "driver.hpp"

#include <sconce/cpp/json.hpp>

#include <cmath>
#include <optional>
#include <sstream>

namespace sconce::test {

inline constexpr const char* flat_camera =
    R"({"name": "Camera", "position": [0, 0], "components": {"Camera2D": {}}})";

struct Level : Scratch {
    /// `nodes` are the items of the scene's "nodes".
    Studio& open(const std::string& nodes, const StudioSetup& setup = {}) {
        write("sconce.json", R"({"format": 1, "scene": "assets/main.scene"})");
        write("assets/main.scene",
              R"({"format": 1, "nodes": [)" + nodes + R"(], "animations": [)" + animations + "]}");
        return window.emplace(path(), setup);
    }

    /// The pixel of a point in the plane.
    [[nodiscard]] Point at(double x, double y) const {
        const Widget view = window->widget("scene/view");
        double centre_x = 0;
        double centre_y = 0;
        double zoom = 0;
        std::istringstream(view.value) >> centre_x >> centre_y >> zoom;
        return view.centre() + Point{static_cast<int>(std::lround((x - centre_x) * zoom)),
                                     static_cast<int>(std::lround((centre_y - y) * zoom))};
    }

    [[nodiscard]] Rgba color_at(Point point) const {
        return window->picture().at(point.x, point.y);
    }
    [[nodiscard]] Rgba color_at(double x, double y) const { return color_at(at(x, y)); }

    void wait_for_color(Point point, Rgba color) const {
        window->wait_until([&] { return difference(color_at(point), color) <= 2; }, "a colour");
    }

    /// Saves all, and gives a file's value at a JSON Pointer; "" where there is none.
    std::string saved(const std::string& pointer, const std::string& file = "assets/main.scene") {
        window->key("ctrl+shift+s");
        const Json root = Json::parse(contents_of(path(file)), {}, "PLG010");
        const Json* value = &root;
        std::istringstream tokens(pointer.substr(1));
        for (std::string token; value != nullptr && std::getline(tokens, token, '/');) {
            value = !value->is(Json::Type::array)               ? value->find(token)
                    : std::stoul(token) < value->items().size() ? &value->items()[std::stoul(token)]
                                                                : nullptr;
        }
        return value != nullptr ? value->dump() : "";
    }

    /// Scrolls the Inspector until it shows the widget, and gives the name back.
    std::string shown(const std::string& name) {
        window->scroll_to(name, window->widget("panel/Inspector").at(0.2, 0.5) + Point{0, 300});
        return name;
    }

    std::string animations; ///< The items of the scene's list, for `open`.
    std::optional<Studio> window;
};

} // namespace sconce::test
