#include "support/folders.hpp"
#include "support/picture.hpp"
#include "support/process.hpp"

#include <sconce/cpp/json.hpp>

#include <catch2/catch.hpp>

#include <set>

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;
using Words = std::vector<std::string>;

namespace {

/// A folder with a scene: a red square of 16 pixels, right of the centre, on blue.
class Level {
public:
    explicit Level(const std::string& more_nodes = "") {
        folder.write("red.png", Picture::filled(16, 16, red).png());
        folder.write("main.scene", R"({"format": 1, "nodes": [
            {"name": "Camera", "components": {"Camera2D": {"clear": "#0000ff"}}},
            {"name": "Box", "position": [0.5, 0], "components": {"Sprite": {"texture": "red.png"}}},
            )" + more_nodes + "]}");
    }

    /// Runs in the folder. A later `--size` or `-o` wins.
    Outcome render(const Words& options = {}, const std::string& input = "main.scene") const {
        Words words{"env",    "-C",  folder.path(), "-u",    "DISPLAY", build_path("bin/sconce"),
                    "render", input, "--size",      "64x32", "-o",      "out.png"};
        words.insert(words.end(), options.begin(), options.end());
        return run(words);
    }

    [[nodiscard]] Picture picture() const { return Picture::load(folder.path("out.png")); }

    /// The names of the files that were not there at the start.
    [[nodiscard]] std::set<std::string> written() const {
        std::set<std::string> names;
        for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
            names.insert(entry.path().filename());
        }
        names.erase("red.png");
        names.erase("main.scene");
        return names;
    }

    Scratch folder;
};

Picture square_on_blue() {
    return Picture::drawn(
        64, 32, [](int x, int y) { return x >= 40 && x < 56 && y >= 8 && y < 24 ? red : blue; });
}

} // namespace

TEST_CASE("render draws a scene with no display, and writes only its output") {
    const Level level;

    const Outcome outcome = level.render({"--api", GENERATE("gl", "gles"), "--without", "window"});

    CHECK(outcome.exit_code == 0);
    CHECK(outcome.err.empty());
    CHECK(difference(level.picture(), square_on_blue()) <= 1);
    CHECK(level.written() == std::set<std::string>{"out.png"});
}

TEST_CASE("the statistics count the last frame") {
    const Level level(R"({"position": [99, 0], "components": {"Sprite": {}}},
                         {"components": {"Light2D": {}}})");

    const Json result = Json::parse(level.render({"--json", "--frames", "3"}).out, {}, "TST001");

    Json stats = result.at("stats");
    CHECK(stats.at("cpuMs").is(Json::Type::number));
    stats.erase("cpuMs");
    CHECK(
        stats.dump() ==
        R"({"drawCalls": 1, "sprites": 1, "meshes": 0, "culled": 1, "triangles": 2, "lights": 1, )"
        R"("lightsExcluded": 0, "shadowLights": 0, "shadowsOmitted": 0, "shadowFaces": 0, )"
        R"("shadowsRebuilt": 0, "casterDraws": 0, "hdrCameras": 0, )"
        R"("batchBreaks": {"material": 0, "texture": 0, "clip": 0, "order": 0}})");
}

TEST_CASE("with a part in error the rest is drawn, and the exit is 1") {
    const Level level(R"({"name": "Lamp", "components": {"Light2D": {"range": -1}}})");

    const Outcome outcome = level.render();

    CHECK(outcome.exit_code == 1);
    CHECK_THAT(outcome.err,
               Contains("main.scene:4:") && Contains("error LGT001") && Contains("node 'Lamp'"));
    CHECK(difference(level.picture(), square_on_blue()) <= 1);
}

TEST_CASE("without lighting a scene that has lights still draws, and the exit is 0") {
    const Level level(R"({"components": {"Light2D": {}}})");

    const Outcome outcome = level.render({"--without", "lighting"});

    CHECK(outcome.exit_code == 0);
    CHECK_THAT(outcome.err, Contains("warning SCN004"));
    CHECK(difference(level.picture(), square_on_blue()) <= 1);
}

TEST_CASE("nothing is written where there is no scene, no such camera, or no way to draw") {
    const auto [input, options, words] = GENERATE(table<std::string, Words, std::string>({
        {"absent.scene", {}, "absent.scene"},
        {"red.png", {}, "red.png"},
        {"main.scene", {"--camera", "Camra"}, "Did you mean 'Camera'?"},
        {"main.scene", {"--camera", "Box"}, "SCN008"},
        {"main.scene", {"--without", "gpu"}, "render needs the plugin 'gpu'"},
        {"main.scene", {"--without", "texture-import"}, "render needs the plugin 'texture-import'"},
        {"main.scene", {"-o", "absent/out.png"}, "absent/out.png"},
    }));
    const Level level;

    const Outcome outcome = level.render(options, input);

    CHECK(outcome.exit_code == 1);
    CHECK_THAT(outcome.err, Contains(words));
    CHECK(level.written().empty());
}

TEST_CASE("a bad size, frame count or name is wrong usage") {
    const Words options =
        GENERATE(Words{"--size", "0x0"}, Words{"--size", "abc"}, Words{"--size", "64"},
                 Words{"--size", "64x"}, Words{"--size", "-4x4"}, Words{"--size", "4x4x4"},
                 Words{"--size", "4294967300x4"}, Words{"--frames", "0"}, Words{"--time", "-1"},
                 Words{"--debug", "wires"}, Words{"-o", ""});
    const Level level;

    CAPTURE(options);
    CHECK(level.render(options).exit_code == 2);
    CHECK(level.written().empty());
}

TEST_CASE("a frame mark keeps every frame, and no other part of the name is a format") {
    const Level level;

    CHECK(level.render({"--frames", "2", "-o", "%s%n{}-%04d.png"}).exit_code == 0);
    CHECK(level.render({"--frames", "2", "-o", "last%d.png"}).exit_code == 0);

    CHECK(level.written() ==
          std::set<std::string>{"%s%n{}-0000.png", "%s%n{}-0001.png", "last%d.png"});
}

TEST_CASE("the output replaces an old picture, but never a source") {
    const Level level(R"({"enabled": false, "components": {"Sprite": {"texture": "f0001.png",
        "material": {"shader": "builtin:Lit", "parameters": {"NormalMap": "bumps.png"}}}}})");
    const std::string image = Picture::filled(16, 16, {128, 128, 255, 255}).png();
    for (const char* name : {"f0001.png", "bumps.png", "red_n.png", "out.png"}) {
        level.folder.write(name, image);
    }
    std::filesystem::create_symlink("red.png", level.folder.path("link.png"));
    const auto files = level.written();

    for (const char* output :
         {"main.scene", "./red.png", "link.png", "bumps.png", "red_n.png", "f%04d.png"}) {
        CAPTURE(output);
        const Outcome outcome = level.render({"-o", output, "--frames", "2"});
        CHECK(outcome.exit_code == 1);
        CHECK_THAT(outcome.err, Contains("SCN032"));
    }

    CHECK(level.written() == files);
    CHECK(level.render().exit_code == 0);
    CHECK(difference(level.picture(), square_on_blue()) <= 1);
}

TEST_CASE("an image is safe even where the plugin that would load it is absent") {
    const Level level(
        R"({"name": "out.png", "components": {"Sprite": {"material": "m/a.material"}}},
                         {"components": {"Absent": {"cookie": "m\\..\\cookie.png#1"}}})");
    level.folder.write("m/a.material",
                       R"({"shader": "builtin:Lit", "parameters": {"NormalMap": "../n.png"}})");
    for (const char* name : {"n.png", "cookie.png", "out.png"}) {
        level.folder.write(name, "the only copy");
    }

    for (const char* output : {"n.png", "cookie.png"}) {
        CHECK(level.render({"-o", output, "--without", "lighting"}).exit_code == 1);
        CHECK(contents_of(level.folder.path(output)) == "the only copy");
    }
    CHECK(level.render({"--without", "lighting"}).exit_code == 0);
}

TEST_CASE("a chosen camera draws alone, even an inactive one") {
    const Level level(R"({"name": "Map", "position": [9, 9],
                          "components": {"Camera2D": {"clear": "#00ff00", "active": false}}})");

    CHECK(level.render({"--camera", "Map"}).exit_code == 0);

    CHECK(difference(level.picture(), Picture::filled(64, 32, {0, 255, 0, 255})) == 0);
}

TEST_CASE("the debug option chooses the display") {
    const Level level(R"({"components": {"Sprite": {"size": [9, 9], "material": "builtin:Lit"},
                                         "LightingEnvironment2D": {"ambient": "#000000"}}})");
    const auto [display, expected] =
        GENERATE(table<std::string, Rgba>({{"lighting", {0, 0, 0, 255}},
                                           {"unlit", {255, 255, 255, 255}},
                                           {"normals", {128, 128, 255, 255}}}));

    CHECK(level.render({"--debug", display}).exit_code == 0);

    CHECK(difference(level.picture().at(8, 8), expected) <= 1);
}

TEST_CASE("Ctrl-C stops a render, and leaves only whole files") {
    const Level level;
    const std::string script = R"(cd "$1"
        "$0" render main.scene --size 64x32 --frames 100000 -o f%04d.png & render=$!
        while [ ! -e f0000.png ] && kill -0 $render; do sleep 0.02; done
        kill -INT $render; wait $render)";

    const Outcome outcome =
        run({"bash", "-c", script, build_path("bin/sconce"), level.folder.path()});

    CHECK(outcome.exit_code == 1);
    CHECK_THAT(outcome.err, Contains("SCN034"));
    for (const std::string& name : level.written()) {
        CHECK(difference(Picture::load(level.folder.path(name)), square_on_blue()) <= 1);
    }
}

TEST_CASE("view says why it cannot open a window") {
    const Level level;
    const std::string scene = level.folder.path("main.scene");

    const Outcome no_plugin = launch({"view", scene, "--without", "window"});
    CHECK(no_plugin.exit_code == 1);
    CHECK_THAT(no_plugin.err, Contains("view needs the plugin 'window'"));

    const Outcome no_display =
        run({"env", "-u", "DISPLAY", build_path("bin/sconce"), "view", scene, "--frames", "1"});
    CHECK(no_display.exit_code == 1);
    CHECK_THAT(no_display.err, Contains("display", Catch::CaseSensitive::No));
}

TEST_CASE("frames start at the given time, and are a sixtieth of a second apart") {
    const Level level;
    level.folder.write("main.scene", R"({"nodes": [
        {"name": "Camera", "components": {"Camera2D": {}}}], "animations": [
        {"node": "Camera", "property": "Camera2D.clear", "keys": [[2, [0, 0, 0]], [2.1, [1, 0, 0]]]}]})");

    REQUIRE(level.render({"--time", "2", "--frames", "4", "-o", "f%04d.png"}).exit_code == 0);

    for (int frame = 0; frame < 4; ++frame) {
        const Picture picture =
            Picture::load(level.folder.path("f000" + std::to_string(frame) + ".png"));
        CHECK(difference(picture.at(0, 0), {encode_srgb(frame / 6.0), 0, 0, 255}) <= 1);
    }
}

TEST_CASE("the output may not replace an instanced scene, or a file that it names") {
    const Level level(R"({"instance": "parts/part.scene"})");
    level.folder.write("parts/part.scene",
                       R"({"nodes": [{"components": {"Absent": {"picture": "kept.png"}}}]})");
    level.folder.write("parts/kept.png", "precious");
    const std::string output = GENERATE("parts/part.scene", "parts/kept.png");
    const std::string before = contents_of(level.folder.path(output));

    const Outcome outcome = level.render({"-o", output});

    CHECK_THAT(outcome.err, Contains("SCN032"));
    CHECK(contents_of(level.folder.path(output)) == before);
}
