// `sconce asset new`, `copy`, `move` and `remove`.
#include "game.hpp"
#include "support/file_faults.hpp"
#include "support/picture.hpp"

#include <catch2/catch.hpp>

namespace sconce::test {
namespace {

using Catch::Contains;

constexpr std::string_view level = R"({"nodes": [ // The name is no reference.
  {"name": "art/tile.png", "components": {"Sprite": {"texture": "art/tile.png"}}}]})";

struct Level : Game {
    Level() : Game(R"({"format": 1, "scene": "assets/main.scene"})") {
        put("art/tile.png", Picture::filled(4, 4, green).png());
        put("main.scene", level);
        REQUIRE(launch({"import", root}).exit_code == 0);
    }

    static void asset(std::vector<std::string> words) {
        words.insert(words.begin(), "asset");
        const Outcome outcome = launch(words);
        CAPTURE(words, outcome.err);
        REQUIRE(outcome.exit_code == 0);
    }

    [[nodiscard]] std::string problems() const { return launch({"import", root}).err; }
};

TEST_CASE_METHOD(Level, "every kind of new asset imports with no diagnostic") {
    for (const std::string domain : {"sprite", "mesh3d", "post"}) {
        const std::string shader = path("new/" + domain + ".glsl");
        asset({"new", shader, "--domain", domain});
        asset({"new", path(domain + ".material"), "--shader", shader});
    }
    asset({"new", path("flat.shader")});
    asset({"new", path("solid.shader"), "--domain", "mesh3d"});
    asset({"new", path("lit.material")});
    asset({"new", path("cave.scene")});
    asset({"new", path("sounds")});

    CHECK(problems().empty());
    CHECK_THAT(contents_of(path("post.material")), Contains("new/post.glsl"));
    CHECK(fs::is_directory(path("sounds")));
}

TEST_CASE_METHOD(Level, "a move keeps ids, and changes only the paths that it breaks") {
    const std::string tile = id("art/tile.png");
    asset({"move", path("art"), path("pictures")});
    asset({"move", path("main.scene"), path("levels/one.scene")});

    std::string mended(level);
    mended.replace(mended.rfind("art"), 3, "../pictures");
    CHECK(contents_of(path("levels/one.scene")) == mended);
    CHECK(contents_of(root + "/sconce.json") ==
          R"({"format": 1, "scene": "assets/levels/one.scene"})");
    CHECK(problems().empty());
    CHECK(id("pictures/tile.png") == tile);
}

TEST_CASE_METHOD(Level, "a copy gets an id of its own, and what is removed is kept") {
    const std::string tile = id("art/tile.png");
    asset({"copy", path("art/tile.png"), path("a.png")});
    CHECK(launch({"import", root}).exit_code == 0);
    CHECK(id("art/tile.png") == tile);
    CHECK(id("a.png") != tile);

    const auto art = files_in(path("art"));
    asset({"remove", path("art")});
    CHECK_FALSE(fs::exists(path("art")));
    CHECK(files_in(root + "/.trash/1/assets/art") == art);
}

TEST_CASE_METHOD(Level, "an asset command replaces nothing, and stays under assets/") {
    const auto before = files_in(scratch.path());
    const auto refusal = [](std::vector<std::string> words) {
        words.insert(words.begin(), "asset");
        return launch(words).err;
    };

    CHECK_THAT(refusal({"new", path("main.scene")}), Contains("AST040"));
    CHECK_THAT(refusal({"new", path("notes.txt")}), Contains("AST040"));
    CHECK_THAT(refusal({"copy", path("art/tile.png"), path("main.scene")}), Contains("AST040"));
    CHECK_THAT(refusal({"copy", path("art"), path("art/again")}), Contains("AST040"));
    CHECK_THAT(refusal({"move", path("art/tile.png"), path("main.scene")}), Contains("AST040"));
    CHECK_THAT(refusal({"move", path("art"), path("art/inside")}), Contains("AST040"));
    CHECK_THAT(refusal({"move", path("art"), path("../art")}), Contains("AST025"));
    CHECK_THAT(refusal({"remove", root + "/sconce.json"}), Contains("AST025"));
    CHECK_THAT(refusal({"remove", path("")}), Contains("AST025"));
    CHECK(files_in(scratch.path()) == before);
}

TEST_CASE_METHOD(Level, "a move that fails at any step leaves the files as they were") {
    put("other.scene", level);
    const auto before = files_in(path(""));
    const std::vector<std::string> move{"asset", "move", path("art/tile.png"), path("moss.png")};

    int failures = 0;
    for (int at = 1; const auto outcome = launch_with({.folder = root, .at = at}, move); ++at) {
        CAPTURE(at, outcome->err);
        if (outcome->exit_code == 0) {
            asset({"move", path("moss.png"), path("art/tile.png")});
        } else {
            ++failures;
        }
        REQUIRE(files_in(path("")) == before);
    }
    CHECK(failures >= 4);
}

} // namespace
} // namespace sconce::test
