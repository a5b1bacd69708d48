// What an export does to its folder, and what it refuses.
#include "../../plugins/project/game.hpp"
#include "support/file_faults.hpp"

#include <catch2/catch.hpp>

using namespace sconce::test;
using Catch::Contains;

namespace {

struct Exporter : Game {
    Exporter() : Game(R"({"scene": "assets/main.scene"})") {
        put("main.scene", R"({"nodes": []})");
    }

    [[nodiscard]] std::vector<std::string> command(std::vector<std::string> more = {}) const {
        more.insert(more.begin(), {"export", root, "-o", out, "--target", "native"});
        return more;
    }

    /// Requires that the export fails, and changes nothing around its folder.
    [[nodiscard]] std::string refusal(std::vector<std::string> more = {}) const {
        const auto before = files_in(site);
        const Outcome outcome = launch(command(std::move(more)));
        CHECK(outcome.exit_code == 1);
        CHECK((files_in(site) == before));
        return outcome.err;
    }

    std::string site = fs::path(scratch.write("site/readme", "")).parent_path();
    std::string out = site + "/out";
};

} // namespace

TEST_CASE("an export replaces the last one, and keeps what else is in its folder") {
    const Exporter game;
    REQUIRE(launch(game.command()).exit_code == 0);
    game.scratch.write("site/out/.git/HEAD", "mine");
    game.scratch.write("site/out/lib/sconce/plugins/lighting3d/notes", "mine");
    game.scratch.write("site/out/lib/sconce/plugins/tasks/plugin.json", "edited");
    game.put("main.scene", R"({"nodes": [{"name": "New"}]})");
    const std::vector<std::string> fewer{"--without",  "bloom",     "--without",
                                         "lighting3d", "--without", "tasks"};

    REQUIRE(launch(game.command(fewer)).exit_code == 0);

    auto found = files_in(game.out);
    CHECK_FALSE(fs::exists(game.out + "/lib/sconce/plugins/bloom"));
    fs::remove_all(game.out);
    REQUIRE(launch(game.command(fewer)).exit_code == 0);
    auto expected = files_in(game.out);
    expected.insert({{".git/HEAD", "mine"},
                     {"lib/sconce/plugins/lighting3d/notes", "mine"},
                     {"lib/sconce/plugins/tasks/plugin.json", "edited"}});
    CHECK((found == expected));
}

TEST_CASE("an export never replaces a file that it did not write as it is") {
    const Exporter game;

    SECTION("one that was there first") {
        game.scratch.write("site/out/game.json", "mine");
        CHECK_THAT(game.refusal(), Contains("AST032") && Contains("out/game.json"));
    }
    SECTION("one that has been edited") {
        REQUIRE(launch(game.command()).exit_code == 0);
        game.scratch.write("site/out/game.json", "{}");
        CHECK_THAT(game.refusal(), Contains("AST032") && Contains("out/game.json"));
    }
    SECTION("one that is named as the folder") {
        game.scratch.write("site/out", "mine");
        CHECK_THAT(game.refusal(), Contains("not a folder"));
    }
    SECTION("those behind a link") {
        fs::create_directory(game.out);
        fs::create_directory_symlink(game.site, game.out + "/lib");
        CHECK_THAT(game.refusal(), Contains("AST032") && Contains("out/lib:"));
    }
    SECTION("one outside, which a record names") {
        game.scratch.write("site/out/.sconce-export.json",
                           R"({"files": [{"name": "lib/../../readme", "digest": ""}]})");
        CHECK_THAT(game.refusal(), Contains("outside its folder"));
    }
}

TEST_CASE("a pack that would replace a folder is refused, with the targets that make one") {
    const Exporter game;
    fs::create_directories(game.out);

    const Outcome outcome = launch({"export", game.scratch.path("game"), "-o", game.out});

    CHECK(outcome.exit_code == 1);
    CHECK_THAT(outcome.err, Contains("AST021") && Contains("--target native"));
}

TEST_CASE("a game that could not run is not exported") {
    Exporter game;

    SECTION("with an error") {
        game.put("main.scene", R"({"nodes": [{"components": {"Sprite": {"texture": "no.png"}}}]})");
        CHECK_THAT(game.refusal(), Contains("no.png") && Contains("site/out: error AST027"));
    }
    SECTION("with no scene") {
        game.scratch.write("game/sconce.json", "{}");
        CHECK_THAT(game.refusal(), Contains("names no scene"));
    }
    SECTION("with plugins that are not trusted") {
        game.scratch.write("game/sconce.json",
                           R"({"scene": "assets/main.scene", "plugins": ["p"]})");
        CHECK_THAT(game.refusal(), Contains("error AST027") && Contains("--trust-project"));
    }
    SECTION("with no window") {
        CHECK_THAT(game.refusal({"--without", "window"}), Contains("requires sconce.windows"));
    }
    SECTION("among the assets") {
        game.out = game.path("out");
        CHECK_THAT(game.refusal(), Contains("the project's own files"));
    }
    CHECK_FALSE(fs::exists(game.out));
}

TEST_CASE("an export that is cut short leaves no half of a game, and the next one mends all") {
    const Exporter game;
    const std::string kind = GENERATE("full", "interrupt", "kill");
    const bool replacing = GENERATE(false, true);
    REQUIRE(launch(game.command()).exit_code == 0);
    game.put("main.scene", R"({"nodes": [{"name": "New"}]})");
    const std::string kept = game.scratch.path("old");
    fs::rename(game.out, kept);
    REQUIRE(launch(game.command()).exit_code == 0);
    const auto new_game = files_in(game.out);

    int faults = 0;
    for (int at = 1;; at += 41, ++faults) {
        CAPTURE(kind, replacing, at);
        fs::remove_all(game.out);
        if (replacing) {
            fs::copy(kept, game.out, fs::copy_options::recursive);
        }
        if (!launch_with({game.site, kind, at}, game.command())) {
            break;
        }

        if (!replacing) {
            CHECK((!fs::exists(game.out) || files_in(game.out) == new_game));
        } else {
            REQUIRE(launch(game.command()).exit_code == 0);
            auto mended = files_in(game.out);
            std::erase_if(mended, [&](const auto& file) {
                return kind == "kill" && file.first.find(".tmp") != std::string::npos;
            });
            CHECK((mended == new_game));
        }
        CHECK((kind == "kill" || std::distance(fs::directory_iterator(game.site), {}) <= 2));
    }
    CHECK(faults > 1);
}
