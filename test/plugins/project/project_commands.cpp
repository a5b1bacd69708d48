// `sconce new`, `import`, `assets` and `export`, and trust in a project's plugins.
#include "exporting.hpp"
#include "support/picture.hpp"
#include "support/process.hpp"

#include <catch2/catch.hpp>

namespace sconce::test {
namespace {

using Catch::Contains;

Json result_of(std::vector<std::string> arguments) {
    arguments.emplace_back("--json");
    return Json::parse(launch(std::move(arguments)).out, {}, "TEST");
}

} // namespace

TEST_CASE("a new project imports, lists, renders and exports") {
    const Scratch scratch;
    const std::string root = scratch.path("my game");
    scratch.write("my game/assets/run.png", Picture::filled(8, 4, red).png());
    scratch.write("my game/assets/run.png.meta", R"({"settings": {"frames": {"grid": [4, 4]}}})");
    scratch.write("my game/assets/hero.scene", scene_of(R"("Sprite": {"texture": "run.png#1"})"));

    REQUIRE(launch({"new", root, "--template", GENERATE("lit", "empty")}).exit_code == 0);
    CHECK(launch({"new", root}).exit_code == 1);
    CHECK(result_of({"import", root}).dump() ==
          R"({"ok": true, "diagnostics": [], "imported": 3, "cached": 0, "failed": 0})");

    const std::vector<Json> assets = result_of({"assets", root}).at("assets").items();
    REQUIRE(assets.size() == 5);
    CHECK(assets[4].at("path").string() == "assets/run.png#1");
    CHECK(assets[4].at("kind").string() == "frame");
    CHECK(assets[0].at("dependencies").dump() == Json::array({assets[4].at("id")}).dump());

    const std::string pack = scratch.path("game.pack");
    CHECK(launch({"render", root, "-o", scratch.path("out.png"), "--size", "16x9"}).err.empty());
    CHECK(launch({"export", root, "-o", pack}).exit_code == 0);
    const Json facts = result_of({"inspect", pack});
    CHECK(facts.at("scene").string() == "assets/main.scene");
    CHECK(facts.at("assets").items().size() == 3);
}

TEST_CASE("a project's plugins run only with --trust-project, and only that project's") {
    const Game game(R"({"plugins": ["code\\built"]})");
    const Game other;
    fs::create_directories(game.root + "/code");
    fs::copy(build_path("test/launcher_plugins"), game.root + "/code/built",
             fs::copy_options::recursive);
    const auto launch_in = [](const Game& here, std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"env", "-C", here.root, build_path("bin/sconce")});
        return run(arguments);
    };

    CHECK_THAT(launch_in(other, {"import", game.root}).err, Contains("warning AST028"));
    CHECK(launch_in(other, {"import", "--trust-project", "--full", game.root}).err.empty());
    CHECK(launch_in(game, {"say", "again", "a"}).exit_code == 2);
    CHECK(launch_in(game, {"say", "again", "a", "--trust-project"}).exit_code == 0);

    // A manifest that cannot be read shows which folders have been searched.
    game.scratch.write("game/code/built/broken/plugin.json", "{");
    CHECK(launch_in(game, {"import", "--trust-project"}).exit_code == 1);
    CHECK(launch_in(game, {"export", "-o", "sconce.pack", other.root, "--trust-project"})
              .err.empty());

    const std::string theirs = game.scratch.write("game/assets/notes.txt", "Theirs");
    CHECK(launch_in(other, {"asset", "copy", theirs, "assets/notes.txt", "--trust-project"})
              .err.empty());
}

TEST_CASE("the commands refuse what they cannot do, by name") {
    const Game game(manifest);
    game.put("main.scene", scene_of(""));
    const std::string pack = game.scratch.path("game.pack");
    REQUIRE(launch({"export", game.root, "-o", pack}).exit_code == 0);
    const auto refusal = [](std::vector<std::string> arguments) {
        const Outcome outcome = launch(std::move(arguments));
        CHECK(outcome.exit_code == 1);
        return outcome.err;
    };

    CHECK_THAT(refusal({"export", game.root, "-o", pack, "--target", "web", "--player", game.root}),
               Contains("no web player"));
    CHECK_THAT(refusal({"import", game.scratch.path()}), Contains("sconce.json"));
    CHECK_THAT(refusal({"import", game.root + "/typo"}), Contains("no such project"));
    CHECK_THAT(refusal({"render", pack, "-o", pack}), Contains("SCN032"));
    CHECK_THAT(refusal({"render", game.root, "-o", pack, "--without", "project"}),
               Contains("needs the plugin 'project'"));
    game.scratch.write("game/sconce.json", R"({"format": 2})");
    CHECK_THAT(refusal({"import", game.root}), Contains("AST020"));
}

} // namespace sconce::test
