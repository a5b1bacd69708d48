#pragma once

#include "support/folders.hpp"
#include "support/picture.hpp"
#include "support/process.hpp"

#include <catch2/catch.hpp>

#include <cmath>

namespace sconce::test {

/// A copy of a sample project as a build leaves it, with this build's plugins and no cache.
class Sample {
public:
    explicit Sample(const std::string& name) {
        namespace fs = std::filesystem;
        fs::create_directories(path("build/plugins"));
        for (const char* part : {"assets", "sconce.json"}) {
            fs::copy(source_path("samples/" + name + "/" + part), path(part),
                     fs::copy_options::recursive);
        }
        if (const std::string plugins = build_path("samples/" + name + "/plugins");
            fs::exists(plugins)) {
            fs::copy(plugins, path("build/plugins"), fs::copy_options::recursive);
        }
    }

    [[nodiscard]] std::string path(const std::string& file = {}) const {
        return _scratch.path("project/" + file);
    }

    /// Runs a command on the trusted project, and requires that it reports nothing.
    void command(std::vector<std::string> arguments) const {
        arguments.emplace_back("--trust-project");
        const Outcome outcome = launch(arguments);
        INFO(outcome.err);
        REQUIRE(outcome.err.empty());
        REQUIRE(outcome.exit_code == 0);
    }

    [[nodiscard]] Picture render(std::vector<std::string> options = {}) const {
        options.insert(options.begin(),
                       {"render", path(), "-o", path("out.png"), "--size", "320x180"});
        command(options);
        return Picture::load(path("out.png"));
    }

private:
    Scratch _scratch;
};

/// A square of a picture that is 22.5 world units high, with the origin at its centre.
struct Area {
    double x = 0;
    double y = 0;
    double reach = 0;
};

inline Area around(double x, double y, double reach) {
    return {x, y, reach};
}

inline Picture cut(const Picture& picture, Area area) {
    const auto pixels = [&](double units) {
        return static_cast<int>(std::lround(units * picture.height / 22.5));
    };
    const int left = picture.width / 2 + pixels(area.x - area.reach);
    const int top = picture.height / 2 - pixels(area.y + area.reach);
    return Picture::drawn(pixels(2 * area.reach), pixels(2 * area.reach),
                          [&](int x, int y) { return picture.at(left + x, top + y); });
}

/// The mean of one lane, in linear light.
inline double light_in(const Picture& picture, Area area, int lane = 1) {
    const Picture part = cut(picture, area);
    double sum = 0;
    for (int pixel = 0; pixel < part.width * part.height; ++pixel) {
        sum += part.linear(pixel % part.width, pixel / part.width, lane);
    }
    return sum / (part.width * part.height);
}

} // namespace sconce::test
