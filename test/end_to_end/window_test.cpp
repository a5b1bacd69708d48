#include "support/folders.hpp"
#include "support/process.hpp"
#include "support/stage.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <catch2/catch.hpp>

using namespace sconce::test;

TEST_CASE("the GLFW host runs its frames with no diagnostic and no GL error") {
    // Mesa prints each GL error under MESA_DEBUG. GLFW unloads GLX and the driver, whose globals
    // then look like leaks.
    const Outcome outcome =
        run({"env", "MESA_DEBUG=1", "ASAN_OPTIONS=detect_leaks=0", build_path("bin/host-glfw"),
             build_path("share/sconce/demo/orb.png"), "3"});

    CHECK(outcome.exit_code == 0);
    CHECK(outcome.err.empty());
}

TEST_CASE("the demo shows in a window") {
    const Outcome outcome = run({"env", "MESA_DEBUG=1", build_path("bin/sconce"), "view",
                                 build_path("share/sconce/demo/demo.scene"), "--frames", "2",
                                 "--api", GENERATE("gl", "gles")});

    CHECK(outcome.exit_code == 0);
    CHECK(outcome.err.empty());
}

TEST_CASE("a host can open a GLX window after drawing headless") {
    Stage stage;
    const auto drawn = [&] {
        return stage.render({1, 1}, {.clear = {1, 0, 0, 1}}, [](const sconce::View&) {}).at(0, 0);
    };
    REQUIRE(drawn() == Rgba{255, 0, 0, 255});

    REQUIRE(glfwInit() == GLFW_TRUE);
    GLFWwindow* window = glfwCreateWindow(8, 8, "Host", nullptr, nullptr);
    glfwMakeContextCurrent(window);
    CHECK(glfwGetCurrentContext() == window);

    // EGL cannot take the thread from GLX, and says so.
    CHECK_THROWS(drawn());
    CHECK(stage.take_codes() == "GPU001");
    glfwDestroyWindow(window);
    CHECK(drawn() == Rgba{255, 0, 0, 255});
}
