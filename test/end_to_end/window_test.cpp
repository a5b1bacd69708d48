#include "support/folders.hpp"
#include "support/process.hpp"

#include <catch2/catch.hpp>

using namespace sconce::test;

TEST_CASE("the GLFW host runs its frames with no diagnostic and no GL error") {
    // Mesa prints each GL error under MESA_DEBUG.
    const Outcome outcome = run({"env", "MESA_DEBUG=1", build_path("bin/host-glfw"),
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
