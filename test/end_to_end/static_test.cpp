#include "support/folders.hpp"
#include "support/picture.hpp"
#include "support/process.hpp"

#include <catch2/catch.hpp>

using namespace sconce::test;
using Catch::Contains;

TEST_CASE("the static host draws alone in a folder what it draws with loaded plugins") {
    const Scratch scratch;
    std::filesystem::copy_file(build_path("bin/host-static"), scratch.path("host"));

    const Outcome linked = run({scratch.path("host")});
    const Outcome loaded = run({build_path("test/bin/host-static-twin")});

    REQUIRE(linked.err.empty());
    REQUIRE(linked.exit_code == 0);
    CHECK(std::equal(linked.out.begin(), linked.out.end(), loaded.out.begin(), loaded.out.end()));
    CHECK_THAT(run({"ldd", scratch.path("host")}).out,
               Contains("libc.so") && !Contains("libsconce") && !Contains("glfw"));

    // The lamp is at the upper right.
    const std::string pixels = linked.out.substr(linked.out.find("ENDHDR\n") + 7);
    const Picture picture{256, 256, {pixels.begin(), pixels.end()}};
    CHECK(picture.linear(180, 80) > 4 * picture.linear(60, 190));
}

TEST_CASE("a static program has its own plugins, lacks those left out, and searches no folder") {
    const std::string folder = build_path("test/fixtures/mixed");
    const Outcome outcome =
        run({"env", "SCONCE_PLUGIN_PATH=" + folder, build_path("test/bin/linked-plugins"), folder});

    CHECK_THAT(outcome.out, Contains("alpha 1\n") && Contains("beta 1\n") && Contains("view 1\n"));
    CHECK_THAT(outcome.out, !Contains("bloom") && !Contains("import") && !Contains("sound"));
    CHECK_THAT(outcome.err, Contains("PLG009") && Contains("linked statically"));
}
