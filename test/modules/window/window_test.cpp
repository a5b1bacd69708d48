#include "support/desktop.hpp"
#include "support/picture.hpp"
#include "support/process.hpp"
#include "support/test_context.hpp"

#include <sconce/cpp/writer.hpp>
#include <sconce/views.h>
#include <sconce/windows.h>

#include <GLFW/glfw3.h>
#include <catch2/catch.hpp>

#include <future>
#include <thread>

namespace sconce::test {
namespace {

struct Windows {
    sconce_window open(uint32_t api = SCONCE_API_GL) {
        const sconce_window_desc desc{.api = api, .width = 96, .height = 64, .title = "Under test"};
        sconce_window window{};
        status = windows.open(windows.self, &desc, &window);
        return window;
    }

    [[nodiscard]] sconce_device_info device_info() const {
        const auto& device = sconce.service<sconce_device>();
        sconce_device_info info;
        check(device.describe(device.self, &info));
        return info;
    }

    /// Passes over events of other types.
    [[nodiscard]] sconce_event await(sconce_window window, uint32_t type) const {
        sconce_event event;
        for (int attempt = 0; attempt < 20000 && event.type != type; ++attempt) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
            check(windows.next_event(windows.self, window, &event));
        }
        REQUIRE(event.type == type);
        return event;
    }

    /// A window that opens under the pointer hears of its old place first.
    [[nodiscard]] sconce_event await_pointer_at(sconce_window window, float x) const {
        sconce_event event;
        while (event.x != x) {
            event = await(window, SCONCE_EVENT_POINTER);
        }
        return event;
    }

    /// Drops files as a file manager does, and gives the paths of the events that come of it.
    [[nodiscard]] std::vector<std::string> drop(sconce_window window,
                                                const std::vector<std::string>& paths) const {
        const Desktop desktop;
        std::future<void> dropping = std::async(
            std::launch::async, [&] { desktop.drop(desktop.find("Under test"), 30, 20, paths); });

        std::vector<std::string> taken;
        for (bool ended = false; !ended;) {
            ended = dropping.wait_for(std::chrono::milliseconds(1)) == std::future_status::ready;
            sconce_event event;
            do {
                check(windows.next_event(windows.self, window, &event));
                for (uint32_t at = 0; event.type == SCONCE_EVENT_DROP && at < event.code; ++at) {
                    check(windows.dropped_path(windows.self, window, at,
                                               append_to(taken.emplace_back())));
                }
            } while (event.type != SCONCE_EVENT_NONE);
        }
        dropping.get();
        return taken;
    }

    TestContext sconce;
    const sconce_windows& windows = sconce.service<sconce_windows>();
    sconce_status status = SCONCE_OK;
};

/// Acts as a user would, on the test's own window.
void as_user(std::vector<std::string> actions) {
    actions.insert(actions.begin(), {"xdotool", "search", "--name", "^Under test$"});
    REQUIRE(run(actions).exit_code == 0);
}

Rgba framebuffer_corner() {
    const auto read = reinterpret_cast<decltype(&glReadPixels)>(glfwGetProcAddress("glReadPixels"));
    std::array<uint8_t, 4> pixel{};
    read(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel.data());
    return {pixel[0], pixel[1], pixel[2], pixel[3]};
}

TEST_CASE_METHOD(Windows, "a window is the device, and shows the view that is presented to it") {
    const uint32_t api = GENERATE(SCONCE_API_GL, SCONCE_API_GLES);
    const sconce_window window = open(api);
    REQUIRE(status == SCONCE_OK);
    CHECK(device_info().api == api);

    uint32_t width = 0;
    uint32_t height = 0;
    check(windows.pixel_size(windows.self, window, &width, &height));
    CHECK(width == 96);
    CHECK(height == 64);

    const auto& views = sconce.service<sconce_views>();
    const sconce_camera camera{.clear = {1, 0.5F, 0, 1}};
    sconce_view view{};
    check(views.create(views.self, width, height, &view));
    check(views.begin(views.self, view, &camera));
    check(views.end(views.self, view));
    check(views.present(views.self, view, 0));

    CHECK(difference(framebuffer_corner(), {255, encode_srgb(0.5), 0, 255}) <= 1);
    CHECK(windows.swap_buffers(windows.self, window) == SCONCE_OK);
    CHECK(sconce.take_codes().empty());
}

TEST_CASE_METHOD(Windows, "the pointer, buttons, the wheel and keys arrive in order") {
    const sconce_window window = open();
    as_user({"mousemove", "--window", "%1", "30", "20"});
    CHECK(await_pointer_at(window, 30).y == 20);

    REQUIRE(run({"xdotool", "click", "3", "click", "4", "key", "q", "key", "Escape"}).exit_code ==
            0);

    const sconce_event press = await(window, SCONCE_EVENT_BUTTON);
    CHECK(press.code == 1);
    CHECK(press.pressed == 1);
    CHECK(press.x == 30);
    CHECK(await(window, SCONCE_EVENT_BUTTON).pressed == 0);
    CHECK(await(window, SCONCE_EVENT_SCROLL).y == 1);
    CHECK(await(window, SCONCE_EVENT_KEY).code == 'Q');
    CHECK(await(window, SCONCE_EVENT_KEY).pressed == 0);
    CHECK(await(window, SCONCE_EVENT_KEY).code == SCONCE_KEY_ESCAPE);
}

TEST_CASE_METHOD(Windows, "drops are off until asked for, only name files, and have limits") {
    using Paths = std::vector<std::string>;
    const sconce_window window = open();
    const Paths absent{"/nowhere/sol \xC3\xA9t\xC3\xA9.png", "/nowhere/100%.scene"};
    CHECK(drop(window, absent).empty());

    check(windows.accept_drops(windows.self, window, 1));
    CHECK(drop(window, absent) == absent);
    CHECK(drop(window, Paths(256, "/a")).size() == 256);
    CHECK(sconce.take_codes().empty());

    CHECK(drop(window, Paths(257, "/a")).empty());
    CHECK(sconce.take_codes() == "GPU014");

    check(windows.accept_drops(windows.self, window, 0));
    CHECK(drop(window, absent).empty());
}

TEST_CASE_METHOD(Windows, "the pixel size follows the window") {
    const sconce_window window = open();
    as_user({"windowsize", "--sync", "200", "100", "mousemove", "--window", "%1", "5", "5"});
    CHECK(await_pointer_at(window, 5).y == 5);

    uint32_t width = 0;
    uint32_t height = 0;
    check(windows.pixel_size(windows.self, window, &width, &height));
    CHECK(width == 200);
    CHECK(height == 100);
}

TEST_CASE_METHOD(Windows, "a context has one window at a time, and a closed one is stale") {
    const sconce_window first = open();
    open();
    CHECK(sconce.take_codes() == "GPU013");

    REQUIRE(windows.close(windows.self, first) == SCONCE_OK);
    open(SCONCE_API_GLES);
    CHECK(status == SCONCE_OK);

    CHECK(windows.close(windows.self, first) == SCONCE_STALE);
    CHECK(sconce.take_codes() == "PLG011");
    CHECK(device_info().api == SCONCE_API_GLES);
}

TEST_CASE_METHOD(Windows, "a window is refused while the headless device is open") {
    CHECK(device_info().api == SCONCE_API_GL);

    open();

    CHECK(status != SCONCE_OK);
    CHECK_THAT(sconce.take_one().fix, Catch::Contains("before anything is drawn"));
}

TEST_CASE_METHOD(Windows, "two contexts each have a window") {
    Windows other;
    const sconce_window first = open();
    const sconce_window second = other.open(SCONCE_API_GLES);

    CHECK(windows.swap_buffers(windows.self, first) == SCONCE_OK);
    CHECK(other.windows.swap_buffers(other.windows.self, second) == SCONCE_OK);
    CHECK(device_info().api == SCONCE_API_GL);
    CHECK(other.device_info().api == SCONCE_API_GLES);
}

TEST_CASE_METHOD(Windows, "one context's window and another's headless device take turns") {
    glfwGetError(nullptr);
    const Windows headless;
    const auto& device = headless.sconce.service<sconce_device>();
    REQUIRE(device.finish(device.self) == SCONCE_OK);

    const sconce_window window = open();

    CHECK(device.finish(device.self) == SCONCE_OK);
    CHECK(windows.swap_buffers(windows.self, window) == SCONCE_OK);
    CHECK(glfwGetError(nullptr) == GLFW_NO_ERROR);
}

TEST_CASE_METHOD(Windows, "a size of nothing is refused") {
    const sconce_window_desc desc{.width = 0};
    sconce_window window{};

    CHECK(windows.open(windows.self, &desc, &window) == SCONCE_INVALID);
    CHECK(sconce.take_codes() == "GPU012");
}

TEST_CASE("the host's GLFW keeps its error callback and its default hints, and stays running") {
    const GLFWerrorfun callback = [](int, const char*) {};
    glfwSetErrorCallback(callback);
    CHECK(Windows().open(SCONCE_API_GLES).id != 0);

    GLFWwindow* window = glfwCreateWindow(32, 32, "The host's", nullptr, nullptr);
    REQUIRE(window != nullptr);
    CHECK(glfwGetWindowAttrib(window, GLFW_CLIENT_API) == GLFW_OPENGL_API);
    CHECK(glfwGetWindowAttrib(window, GLFW_VISIBLE) == GLFW_TRUE);
    CHECK(glfwSetErrorCallback(nullptr) == callback);
    glfwDestroyWindow(window);
}

TEST_CASE_METHOD(Windows, "with no display, opening says so") {
    glfwTerminate();
    const std::string display = std::getenv("DISPLAY");
    unsetenv("DISPLAY");

    open();
    setenv("DISPLAY", display.c_str(), 1);

    CHECK(status == SCONCE_UNSUPPORTED);
    CHECK(sconce.take_one().code == "GPU010");
}

} // namespace
} // namespace sconce::test
