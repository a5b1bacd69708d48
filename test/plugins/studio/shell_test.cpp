#include "driver.hpp"

#include <catch2/catch.hpp>

namespace sconce::test {
namespace {

TEST_CASE("opening and closing a project changes no file") {
    const Scratch scratch;
    const std::string project = scratch.path("game");
    REQUIRE(launch({"new", project}).exit_code == 0);
    const auto before = files_of(project);

    Studio studio(project);
    studio.wait_until_idle();
    studio.click("menu/File");
    studio.screenshot("menu");
    studio.click("menu/File/Quit");
    const Outcome outcome = studio.outcome();

    CHECK(outcome.exit_code == 0);
    CHECK(outcome.err.empty());
    CHECK(files_of(project) == before);
}

} // namespace
} // namespace sconce::test
