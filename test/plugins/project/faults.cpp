// Whatever goes wrong during an import or an export, no id, setting or source is lost.
#include "game.hpp"
#include "support/file_faults.hpp"
#include "support/picture.hpp"

#include <catch2/catch.hpp>

#include <csignal>
#include <future>

namespace sconce::test {
namespace {

using Files = std::map<std::string, std::string>;

const std::string sheet_meta = R"({"format": 1, "id": "00000000-0000-4000-8000-000000000001",
  "settings": {"role": "color", "frames": [{"name": "idle", "rect": [0, 0, 4, 4]}]},
  "subAssets": [{"id": "00000000-0000-4000-8000-000000000002", "kind": "frame", "name": "idle"}]})";

/// A sweep starts the program hundreds of times, so it starts only what an import needs.
std::vector<std::string> lean(std::vector<std::string> arguments) {
    for (const char* plugin : {"tasks", "shader-compiler", "window", "tools", "font-import"}) {
        arguments.insert(arguments.end(), {"--without", plugin});
    }
    return arguments;
}

/// Has each kind of .meta that an import writes: a new one, one with only settings, a copy's, and
/// one that gains a sub-asset.
struct Unsettled : Game {
    Unsettled() {
        put("sheet.png", Picture::filled(8, 4, red).png());
        put("sheet.png.meta", sheet_meta);
        import_anew(sconce, root);
        settled = files_in(root);
        reset();
        before = files_in(path(""));
    }

    void reset() const {
        fs::remove_all(root);
        for (const auto& [name, bytes] : settled) {
            scratch.write("game/" + name, bytes);
        }
        copy("sheet.png", "a copy.png");

        Json meta = Json::parse(settled.at("assets/sheet.png.meta"), {}, "TEST");
        meta.find("settings")
            ->find("frames")
            ->items()
            .push_back(Json::parse(R"({"name": "run", "rect": [4, 0, 4, 4]})", {}, "TEST"));
        put("sheet.png.meta", meta.dump());
        put("new.png", Picture::filled(2, 2, green).png());
        put("hand.png", Picture::filled(2, 2, blue).png());
        put("hand.png.meta", R"({"settings": {"filter": "nearest"}})");
    }

    /// Every file is as it was or is a whole newer .meta, and the next import finishes the work.
    void check_nothing_is_lost() {
        const Files left = files_in(path(""));
        for (const auto& [name, bytes] : before) {
            REQUIRE((name.ends_with(".meta") || left.at(name) == bytes));
        }

        REQUIRE_THAT(import_anew(sconce, root), Catch::EndsWith(" 0 failed"));
        REQUIRE(sconce.take_codes().empty());
        REQUIRE(files_in(path("")).size() == 8);
        REQUIRE(id("sheet.png").ends_with("0001"));
        REQUIRE(part_ids("sheet.png").at("idle").ends_with("0002"));
        REQUIRE(part_ids("sheet.png").contains("run"));
        REQUIRE(id("a copy.png") != id("sheet.png"));
        REQUIRE(part_ids("a copy.png").at("idle") != part_ids("sheet.png").at("idle"));
        REQUIRE(meta("hand.png").at("settings").at("filter").string() == "nearest");

        for (const std::string name : {"new.png", "hand.png"}) {
            REQUIRE(meta(name).at("settings").find("role") != nullptr);
            const auto given = left.find(name + ".meta");
            if (given != left.end() && given->second.find("\"id\"") != std::string::npos) {
                REQUIRE(contents_of(path(name + ".meta")) == given->second);
            }
        }
    }

    TestContext sconce{{.without = {"shader-compiler"}}};
    Files settled;
    Files before;
};

/// `stride` leaves operations out. Returns how many runs had their fault.
int sweep_import(const std::string& kind, int stride) {
    Unsettled game;
    int runs = 0;
    for (int at = 1;
         const auto outcome = launch_with({game.root, kind, at}, lean({"import", game.root}));
         at += stride, ++runs) {
        CAPTURE(kind, at, outcome->err);
        REQUIRE((kind == "kill" ? outcome->exit_code == 128 + SIGKILL : outcome->exit_code <= 1));
        REQUIRE((outcome->exit_code != 1 || outcome->err.find("error AST") != std::string::npos));
        if (kind == "interrupt") {
            for (const auto& [name, bytes] : files_in(game.root)) {
                REQUIRE_FALSE(name.ends_with(".tmp"));
            }
        }
        game.check_nothing_is_lost();
        game.reset();
    }
    return runs;
}

} // namespace

TEST_CASE("an import loses nothing when its Nth file operation fails, for every N") {
    CHECK(sweep_import("fail", 1) > 100);
}

TEST_CASE("an import loses nothing when the disk fills up at any point") {
    CHECK(sweep_import("full", 1) > 20);
}

TEST_CASE("an import loses nothing when it is killed") {
    CHECK(sweep_import("kill", 7) > 15);
}

TEST_CASE("an import that gets a Ctrl-C leaves nothing half written") {
    CHECK(sweep_import("interrupt", 23) > 4);

    const Unsettled game;
    const auto outcome = launch_with({game.root, "interrupt", 30}, {"import", game.root});
    REQUIRE(outcome);
    CHECK(outcome->exit_code == 1);
    CHECK_THAT(outcome->err, Catch::Contains("AST029"));
}

TEST_CASE("an export leaves the old pack or the whole new one, whichever operation goes wrong") {
    const std::string kind = GENERATE("fail", "full", "kill");
    const Game game;
    game.put("sheet.png", Picture::filled(8, 4, red).png());
    game.put("sheet.png.meta", sheet_meta);
    const std::string pack = game.root + "/game.pack";
    const std::vector<std::string> command = lean({"export", game.root, "-o", pack});
    REQUIRE(launch(command).exit_code == 0);
    const std::string whole = contents_of(pack);
    const Files sources = files_in(game.path(""));

    int at = 1;
    for (;; at += kind == "kill" ? 3 : 1) {
        game.scratch.write("game/game.pack", "the old pack");
        const auto outcome = launch_with({game.root, kind, at}, command);
        if (!outcome) {
            break;
        }
        CAPTURE(kind, at, outcome->err);
        REQUIRE((kind == "kill" || outcome->exit_code <= 1));
        const bool replaced = contents_of(pack) != "the old pack";
        REQUIRE((!replaced || contents_of(pack) == whole));
        REQUIRE((kind == "kill" || replaced == (outcome->exit_code == 0)));
        REQUIRE(files_in(game.path("")) == sources);
    }
    CHECK(at > 4);
    CHECK(contents_of(pack) == whole);
}

TEST_CASE("two imports at once give each file one id, and cook it once") {
    const Game game;
    for (int number = 0; number < 40; ++number) {
        game.put(fmt::format("{}.png", number), Picture::filled(64, 64, {number, 0, 0, 255}).png());
    }

    const auto start = [&](const char* command) {
        return std::async(std::launch::async, [&, command] {
            return launch({command, game.root});
        });
    };
    std::array runs{start("assets"), start("import"), start("assets")};
    const std::array outcomes{runs[0].get(), runs[1].get(), runs[2].get()};

    CHECK((outcomes[0].err + outcomes[1].err + outcomes[2].err).empty());
    CHECK(outcomes[0].out == outcomes[2].out);
    CHECK_THAT(outcomes[1].out,
               Catch::StartsWith("40 imported") || Catch::StartsWith("0 imported"));
    for (int number = 0; number < 40; ++number) {
        const std::string name = fmt::format("{}.png", number);
        CHECK_THAT(outcomes[0].out, Catch::Contains(game.id(name) + "  texture   assets/" + name));
    }
    CHECK(files_in(game.path("")).size() == 80);
}

} // namespace sconce::test
