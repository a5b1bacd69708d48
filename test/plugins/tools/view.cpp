// The window is driven with xdotool, and read back from the X server.
#include "support/folders.hpp"
#include "support/process.hpp"

#include <sconce/cpp/json.hpp>

#include <catch2/catch.hpp>
#include <fmt/core.h>

#include <chrono>
#include <future>
#include <map>
#include <sstream>
#include <thread>

// Last, since its macros clash with Catch2's names.
#include <X11/Xlib.h>
#include <X11/Xutil.h>

using namespace sconce;
using namespace sconce::test;
using namespace std::chrono_literals;
using Catch::Contains;

namespace {

/// A red square of 32 pixels at the centre, over nothing.
constexpr std::string_view scene_text = R"({"nodes": [
    {"components": {"Camera2D": {"clear": "#00000000"}}},
    {"components": {"Sprite": {"tint": "#ff0000"}}}]})";

/// Left, top, right and bottom, the last two exclusive.
using Box = std::array<int, 4>;

/// Runs `sconce view` in a window of 200 x 100.
class Viewer {
public:
    using Files = std::map<std::string, std::string_view>;

    explicit Viewer(const Files& files = {{"box.scene", scene_text}},
                    const std::string& plugins = {})
        : _outcome(std::async(std::launch::async, [this, files, plugins] {
              for (const auto& [name, text] : files) {
                  write(name, text);
              }
              return run({"env", "SCONCE_PLUGIN_PATH=" + plugins, "timeout", "60",
                          build_path("bin/sconce"), "view", "--size", "200x100",
                          _folder.path("box.scene")});
          })) {
        const Outcome found =
            run({"timeout", "60", "xdotool", "search", "--sync", "--name", "box.scene"});
        _window = std::stoul(found.out);
    }

    void write(std::string_view name, std::string_view text) const { _folder.write(name, text); }

    /// Runs xdotool commands, in which "W" stands for the window.
    void act(const std::string& commands) const {
        std::vector<std::string> words{"xdotool"};
        std::istringstream stream(commands);
        for (std::string word; stream >> word;) {
            words.push_back(word == "W" ? std::to_string(_window) : word);
        }
        REQUIRE(run(words).exit_code == 0);
    }

    /// Waits for the red to fill that box, and gives the last box that it saw.
    [[nodiscard]] Box wait_for(const Box& expected) const {
        Box seen = red_box();
        for (int attempt = 0; attempt < 500 && seen != expected; ++attempt) {
            std::this_thread::sleep_for(20ms);
            seen = red_box();
        }
        return seen;
    }

    [[nodiscard]] std::string title() const {
        return run({"xdotool", "getwindowname", std::to_string(_window)}).out;
    }

    Outcome quit() {
        act("mousemove --window W 5 5 key Escape");
        return _outcome.get();
    }

private:
    [[nodiscard]] Box red_box() const {
        XWindowAttributes size{};
        XGetWindowAttributes(_display.get(), _window, &size);
        XImage* image =
            XGetImage(_display.get(), _window, 0, 0, size.width, size.height, AllPlanes, ZPixmap);

        Box box{size.width, size.height, 0, 0};
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                if ((XGetPixel(image, x, y) & 0xffffff) == 0xff0000) {
                    box = {std::min(box[0], x), std::min(box[1], y), std::max(box[2], x + 1),
                           y + 1};
                }
            }
        }
        XDestroyImage(image);
        return box;
    }

    Scratch _folder;
    std::unique_ptr<Display, decltype(&XCloseDisplay)> _display{XOpenDisplay(nullptr),
                                                                XCloseDisplay};
    std::future<Outcome> _outcome;
    Window _window = 0;
};

} // namespace

TEST_CASE("view exits after the frames that were asked for") {
    const Scratch folder;

    const Outcome outcome = launch({"view", folder.write("a.scene", scene_text), "--frames", "3",
                                    "--size", "64x64", "--api", GENERATE("gl", "gles"), "--json"});

    CAPTURE(outcome.err);
    CHECK(outcome.exit_code == 0);
    const Json result = Json::parse(outcome.out, {}, "TST001");
    CHECK(result.at("frames").number() == 3);
    CHECK(result.at("stats").at("sprites").number() == 1);
}

TEST_CASE("the picture follows a drag, the wheel, the reset key and the window's size") {
    Viewer viewer;
    const Box centred{84, 34, 116, 66};
    CHECK(viewer.wait_for(centred) == centred);
    CHECK_THAT(viewer.title(), Contains("1 sprite"));

    viewer.act("mousemove --window W 20 20 mousedown 1 mousemove --window W 50 10 mouseup 1");
    const Box dragged{114, 24, 146, 56};
    CHECK(viewer.wait_for(dragged) == dragged);

    // The corner under the pointer stays, and one notch makes 32 pixels 40.
    viewer.act("mousemove --window W 114 24 click 4");
    const Box zoomed{114, 24, 154, 64};
    CHECK(viewer.wait_for(zoomed) == zoomed);

    viewer.act("key r");
    CHECK(viewer.wait_for(centred) == centred);

    viewer.act("windowsize W 300 200");
    const Box resized{134, 84, 166, 116};
    CHECK(viewer.wait_for(resized) == resized);

    CHECK(viewer.quit().exit_code == 0);
}

TEST_CASE("an edited shader shows, and an error that was mended does not fail the command") {
    const auto painting = [](const std::string& amount) {
        return "#pragma sconce abi 1\n#pragma domain sprite\n#include \"sconce/sprite.glsl\"\n"
               "void fragment() { sconce_out = vec4(" +
               amount + ", 0.0, 0.0, 1.0); }\n";
    };
    const bool starts_broken = GENERATE(false, true);
    Viewer viewer({{"paint.glsl", painting(starts_broken ? "nonsense" : "1.0")},
                   {"box.scene", R"({"nodes": [{"components": {"Camera2D": {}}},
                       {"components": {"Sprite": {"material": "paint.glsl"}}}]})"}});

    viewer.write("paint.glsl", painting("sconce_local.x < 0.5"));
    const Box left{84, 34, 100, 66};
    CHECK(viewer.wait_for(left) == left);

    // An error is held back for a moment, in case the file is half saved.
    viewer.write("paint.glsl", painting("mistake"));
    std::this_thread::sleep_for(1s);
    CHECK(viewer.wait_for(left) == left);

    viewer.write("paint.glsl", painting("sconce_local.x > 0.5"));
    const Box right{100, 34, 116, 66};
    CHECK(viewer.wait_for(right) == right);

    const Outcome outcome = viewer.quit();
    CAPTURE(outcome.err);
    CHECK(outcome.exit_code == 0);
    CHECK((!starts_broken || outcome.err.find("paint.glsl:4") != std::string::npos));
}

TEST_CASE("the clock runs, and an error that still stands fails the command") {
    Viewer viewer(Viewer::Files{{"box.scene", R"({"nodes": [{"components": {"Camera2D": {}}},
        {"name": "Box", "components": {"Sprite": {"tint": "#ff0000"}}}, {"scale": "large"}],
        "animations": [{"node": "Box", "property": "position", "keys": [[0, [0, 0]], [0.2, [1, 0]]]}]})"}});

    const Box moved{116, 34, 148, 66};
    CHECK(viewer.wait_for(moved) == moved);
    CHECK(viewer.quit().exit_code == 1);
}

TEST_CASE("a 3D scene is orbited, panned and zoomed, and follows its model") {
    // The red slab is 2 x 0.96 x 0.4, with its front at the origin, and a unit is 25 pixels.
    const auto slab = [](int half_width) {
        return fmt::format("v -{0} -.48 0\nv {0} -.48 0\nv {0} .48 0\nv -{0} .48 0\n"
                           "v {0} -.48 -.4\nv {0} .48 -.4\nf 1 2 3 4\nf 2 5 6 3\n",
                           half_width);
    };
    const std::string model = slab(1);
    Viewer viewer({{"slab.obj", model}, {"box.scene", R"({"nodes": [
        {"position": [0, 0, 5], "components": {"Camera3D": {"orthographicHeight": 4, "antialias": false}}},
        {"components": {"MeshRenderer": {"mesh": "slab.obj", "materials": [
            {"shader": "builtin:PBR", "parameters": {"Unlit": true, "BaseColor": "#ff0000"}}]}}}]})"}});
    const Box facing{75, 38, 125, 62};
    CHECK(viewer.wait_for(facing) == facing);
    CHECK_THAT(viewer.title(), Contains("1 mesh, 4 triangles"));

    // A drag of half the height turns a quarter, to the side at +X.
    viewer.act("mousemove --window W 100 20 mousedown 1 mousemove --window W 50 20 mouseup 1");
    const Box turned{100, 38, 110, 62};
    CHECK(viewer.wait_for(turned) == turned);

    viewer.act("click 4 click 4 mousedown 3 mousemove --window W 70 30 mouseup 3");
    const Box closer{120, 41, 136, 79};
    CHECK(viewer.wait_for(closer) == closer);

    viewer.act("key r");
    viewer.write("slab.obj", slab(2));
    const Box wider{50, 38, 150, 62};
    CHECK(viewer.wait_for(wider) == wider);
    CHECK(viewer.quit().exit_code == 0);
}

TEST_CASE("keys reach a plugin's logic, and a saved scene starts the game again") {
    // Box2D leaves 0.015 units between bodies.
    const auto level = [](int start) {
        return fmt::format(R"({{"nodes": [{{"components": {{"Camera2D": {{}}}}}},
            {{"position": [0, -1.015], "components": {{"Body": {{"size": [9, 1]}}}}}},
            {{"position": [3.015, 0], "components": {{"Body": {{"size": [1, 9]}}}}}},
            {{"position": [{}, 1], "components": {{"Sprite": {{"tint": "#ff0000"}},
              "Body": {{"motion": "upright"}}, "Runner": {{"speed": 3}}}}}}]}})",
                           start);
    };
    const std::string first = level(0);
    Viewer viewer({{"box.scene", first}}, build_path("samples/platformer/plugins"));
    const Box landed{84, 34, 116, 66};
    CHECK(viewer.wait_for(landed) == landed);

    viewer.act("mousemove --window W 5 5 keydown Right");
    const Box at_the_wall{148, 34, 180, 66};
    CHECK(viewer.wait_for(at_the_wall) == at_the_wall);
    viewer.act("keyup Right");

    viewer.write("box.scene", level(-2));
    const Box restarted{20, 34, 52, 66};
    CHECK(viewer.wait_for(restarted) == restarted);
    CHECK(viewer.quit().err.empty());
}
