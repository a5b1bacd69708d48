#include "support/folders.hpp"
#include "support/picture.hpp"
#include "support/process.hpp"

#include <catch2/catch.hpp>
#include <fmt/core.h>

using namespace sconce::test;

namespace {

std::string demo(const char* file = "demo.scene") {
    return build_path("share/sconce/demo/") + file;
}

Picture rendered(std::vector<std::string> arguments, const std::string& expected_code = {}) {
    const Scratch scratch;
    arguments.insert(arguments.end(), {"-o", scratch.path("out.png")});
    const Outcome outcome = launch(arguments);

    CHECK(outcome.exit_code == 0);
    CHECK(outcome.err.empty() == expected_code.empty());
    CHECK_THAT(outcome.err, Catch::Contains(expected_code));
    return Picture::load(scratch.path("out.png"));
}

} // namespace

TEST_CASE("the demo draws with no diagnostic, the same on GL and ES and from C") {
    const Scratch scratch;
    const Picture picture = rendered({"render", demo()});

    CHECK(difference(picture, rendered({"render", demo(), "--api", "gles"})) <= 1);
    REQUIRE(run({build_path("bin/host-scene"), demo(), scratch.path("c.png")}).exit_code == 0);
    CHECK(difference(picture, Picture::load(scratch.path("c.png"))) == 0);

    // The wall is warm beside a sconce, and cold above the orb.
    CHECK(picture.at(280, 220)[0] > picture.at(280, 220)[2]);
    CHECK(picture.at(620, 270)[0] < picture.at(620, 270)[2]);
}

TEST_CASE("without lighting the demo draws as it does with its lights switched off") {
    const Picture without = rendered({"render", demo(), "--without", "lighting"}, "warning");

    CHECK(difference(without, rendered({"render", demo(), "--debug", "unlit"})) <= 1);
    CHECK(difference(without, rendered({"render", demo()})) > 100);
}

TEST_CASE("the C host's arrays draw what the same scene does") {
    const Scratch scratch;
    std::string nodes;
    for (int wall = 0; wall < 6; ++wall) {
        nodes += fmt::format(
            R"({{"position": [{}, {}], "components": {{"Sprite": {{"texture": "{}", "material": "builtin:Lit"}}}}}},)",
            wall % 3 * 16 - 16, wall < 3 ? -8 : 8, demo("wall.png"));
    }
    const std::string scene = scratch.write("same.scene", fmt::format(R"({{"nodes": [{}
        {{"components": {{"Sprite": {{"texture": "{}", "material": "builtin:Lit"}}}}}},
        {{"position": [-8, 3], "components": {{"Light2D": {{"height": 3, "range": 20, "color": [4, 2, 0.75]}}}}}},
        {{"position": [8, 3], "components": {{"Light2D": {{"height": 3, "range": 20, "color": [0.75, 1.5, 4]}}}}}},
        {{"components": {{"Camera2D": {{}}, "LightingEnvironment2D": {{"ambientIntensity": 0.05}}}}}}]}})",
                                                                      nodes, demo("orb.png")));

    const Outcome outcome = run({build_path("bin/host-headless"), demo("wall.png"), demo("orb.png"),
                                 scratch.path("c.png")});

    REQUIRE(outcome.exit_code == 0);
    CHECK(difference(Picture::load(scratch.path("c.png")), rendered({"render", scene})) == 0);
}

TEST_CASE("each C host is under 100 lines") {
    const std::string text =
        contents_of(source_path(GENERATE("samples/hosts/headless.c", "samples/hosts/scene.c")));

    CHECK(std::count(text.begin(), text.end(), '\n') < 100);
}

TEST_CASE("the benchmark draws each workload, and prints its line") {
    const Scratch scratch;
    const std::string workload =
        GENERATE("empty", "sprites", "sprites-mixed", "sprites-override", "lights-16", "lights-64");

    const Outcome outcome = run({build_path("bin/sconce-bench"), workload, "--frames", "1", "--png",
                                 scratch.path("a.png")});

    REQUIRE(outcome.exit_code == 0);
    CHECK_THAT(outcome.out, Catch::StartsWith(R"({"peer": "sconce", "workload": ")" + workload +
                                              R"(", "frames": 1, "ms_per_frame": )"));
    const int from_black = difference(Picture::load(scratch.path("a.png")),
                                      Picture::filled(1280, 720, {0, 0, 0, 255}));
    CHECK((from_black > 200) == (workload != "empty"));
}

TEST_CASE("the manual lists the codes that explain gives") {
    CHECK_THAT(contents_of(source_path("docs/diagnostics.md")),
               Catch::EndsWith(launch({"explain"}).out));
}
