#include "../projects/sample.hpp"

#include <catch2/catch.hpp>

#include <fstream>
#include <future>
#include <set>

// Last, since its macros clash with Catch2's names.
#include <X11/Xlib.h>
#include <X11/Xutil.h>

using namespace sconce::test;

namespace {

namespace fs = std::filesystem;

Picture picture_of(Display* display, ::Window window) {
    XWindowAttributes size{};
    XGetWindowAttributes(display, window, &size);
    XImage* image = XGetImage(display, window, 0, 0, size.width, size.height, AllPlanes, ZPixmap);
    Picture picture = Picture::drawn(size.width, size.height, [&](int x, int y) {
        const auto pixel = static_cast<int>(XGetPixel(image, x, y) & 0xffffff);
        return Rgba{pixel >> 16, pixel >> 8 & 255, pixel & 255, 255};
    });
    XDestroyImage(image);
    return picture;
}

} // namespace

TEST_CASE("the platformer's export runs from another folder, with only a game's plugins") {
    const Scratch elsewhere;
    const std::string folder = elsewhere.path("my games");
    {
        const Sample sample("platformer");
        std::ofstream(sample.path("sconce.json"))
            << R"({"scene": "assets/level.scene", "plugins": ["build/plugins"],
                   "title": "Ember Run!", "size": [160, 90]})";
        sample.command({"export", sample.path(), "-o", sample.path("out"), "--target", "native"});
        fs::rename(sample.path("out"), folder);
    }

    std::set<std::string> plugins;
    for (const auto& entry : fs::directory_iterator(folder + "/lib/sconce/plugins")) {
        plugins.insert(entry.path().filename());
    }
    CHECK(plugins == std::set<std::string>{"assets", "bloom", "gpu", "lighting", "lighting3d",
                                           "materials", "platformer", "render2d", "render3d",
                                           "scene", "tasks", "view", "window"});
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        const std::string bytes = entry.is_regular_file() ? contents_of(entry.path()) : "";
        for (const char* mark : {"glslang", "spvc_", "png_read", "FT_Load", "\x89PNG\r\n"}) {
            CAPTURE(entry.path(), mark);
            CHECK(bytes.find(mark) == std::string::npos);
        }
    }

    // The loader says which files it starts.
    const Outcome outcome =
        run({"env", "--chdir=/", "LD_DEBUG=libs", "LD_DEBUG_OUTPUT=" + elsewhere.path("log"),
             "SCONCE_PLUGIN_PATH=" + build_path("lib/sconce/plugins"), "sh", "-c",
             R"(echo $$; exec "$0" --frames 2)", folder + "/ember-run"});
    CHECK(outcome.err.empty());
    REQUIRE(outcome.exit_code == 0);

    const std::string log =
        contents_of(elsewhere.path("log." + std::to_string(std::stoi(outcome.out))));
    for (const char* library :
         {"libsconce.so", "libfmt.so", "libglfw.so", "libbox2d.so", "sconce/plugins/platformer/"}) {
        CAPTURE(library);
        CHECK(log.find("calling init: " + folder + "/lib/" + library) != std::string::npos);
    }
    CHECK(log.find(build_path("")) == std::string::npos);
    CHECK(log.find("trying file=lib") == std::string::npos); // In the working directory.
}

TEST_CASE("the native player shows what render draws, and fits it to a larger window") {
    const Scratch scratch;
    const auto scene = [&](const std::string& name, int zoom) {
        const std::string camera =
            R"({"components": {"Camera2D": {"zoom": )" + std::to_string(zoom);
        return scratch.write("game/assets/" + name, R"({"nodes": [)" + camera +
                                                        R"(, "layers": 1}}},)" + camera +
                                                        R"(, "layers": 2, "overlay": true}}},
            {"components": {"Sprite": {"tint": "#ff8000"}}},
            {"position": [2, 1], "layers": 2, "components": {"Sprite": {"tint": "#0080ff"}}}]})");
    };
    scratch.write("game/sconce.json",
                  R"({"scene": "assets/a.scene", "title": "Squares", "size": [200, 100]})");
    launch({"render", scene("a.scene", 32), "--size", "200x100", "-o", scratch.path("small.png")});
    launch({"render", scene("b.scene", 64), "--size", "500x200", "-o", scratch.path("large.png")});
    REQUIRE(
        launch({"export", scratch.path("game"), "-o", scratch.path("out"), "--target", "native"})
            .exit_code == 0);

    const std::unique_ptr<Display, decltype(&XCloseDisplay)> display{XOpenDisplay(nullptr),
                                                                     XCloseDisplay};
    auto outcome = std::async(std::launch::async, [&] {
        return run({"timeout", "120", scratch.path("out/squares")});
    });
    const ::Window window = std::stoul(
        run({"timeout", "120", "xdotool", "search", "--sync", "--onlyvisible", "--name", "Squares"})
            .out);
    const auto comes_to_show = [&](const char* name) {
        const Picture expected = Picture::load(scratch.path(name));
        while (outcome.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
            if (difference(picture_of(display.get(), window), expected) <= 1) {
                return true;
            }
        }
        return false;
    };

    REQUIRE(comes_to_show("small.png"));
    XResizeWindow(display.get(), window, 500, 200);
    REQUIRE(comes_to_show("large.png"));

    // As a window manager asks it to close.
    XEvent request{.xclient = {.type = ClientMessage,
                               .window = window,
                               .message_type = XInternAtom(display.get(), "WM_PROTOCOLS", 0),
                               .format = 32}};
    request.xclient.data.l[0] =
        static_cast<long>(XInternAtom(display.get(), "WM_DELETE_WINDOW", 0));
    XSendEvent(display.get(), window, 0, NoEventMask, &request);
    XFlush(display.get());
    const Outcome end = outcome.get();
    CAPTURE(end.err);
    CHECK(end.exit_code == 0);
}
