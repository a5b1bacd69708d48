// `sconce asset new`, `copy`, `move`, `remove` and `start`.
#include "game.hpp"
#include "support/file_faults.hpp"
#include "support/picture.hpp"

#include <catch2/catch.hpp>

namespace sconce::test {
namespace {

using Catch::Contains;

constexpr std::string_view level = R"({"nodes": [ // The name is no reference.
  {"name": "art/tile.png", "components": {"Sprite": {"texture": "art/tile.png"}}}]})";

std::string flat_normals() {
    return Picture::filled(4, 4, {128, 128, 255, 255}).png();
}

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

    /// The ids that each asset uses.
    [[nodiscard]] std::map<std::string, std::string> ties() const {
        const Json listing = Json::parse(launch({"assets", root, "--json"}).out, {}, "TEST");
        std::map<std::string, std::string> found;
        for (const Json& each : listing.at("assets").items()) {
            found[each.at("id").string()] = each.at("dependencies").dump();
        }
        return found;
    }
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

TEST_CASE_METHOD(Level,
                 "a last slash moves or copies into a folder, and a move keeps the extension") {
    asset({"move", path("art/tile.png"), path("props") + '/'});
    asset({"copy", path("props/tile.png"), root + "/assets/"});
    asset({"move", path("props"), path("art") + '/'});
    asset({"move", path("art"), path("pictures") + '/'});
    CHECK(fs::exists(path("tile.png")));
    CHECK_THAT(contents_of(path("main.scene")), Contains(R"("pictures/props/tile.png")"));

    const auto refusal = [&](std::string_view to) {
        return launch({"asset", "move", path("tile.png"), path(to)}).err;
    };
    CHECK_THAT(refusal("tile.scene"), Contains("would lose its extension"));
    CHECK_THAT(refusal("more"), Contains("would lose its extension"));
    CHECK_THAT(refusal("pictures"), Contains("end it with /"));
    asset({"move", path("tile.png"), path("moss.PNG")});
}

TEST_CASE_METHOD(Level, "nothing is moved while the project's plugins are not running") {
    scratch.write("game/sconce.json", R"({"plugins": ["code"]})");

    const Outcome outcome = launch({"asset", "move", path("art"), path("pictures")});

    CHECK(outcome.exit_code == 1);
    CHECK_THAT(outcome.err, Contains("error AST028") && Contains("--trust-project"));
    CHECK(fs::exists(path("art/tile.png")));
}

TEST_CASE_METHOD(Level, "a move takes along what an asset finds by name or path, or refuses") {
    put("art/tile_n.png", flat_normals());
    put("art/tile_e.png", Picture::filled(4, 4, red).png());
    put("art/tile_h.png", Picture::filled(4, 4, green).png());
    put("art/tile.json", R"({"frames": {"one": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}},
                             "meta": {"image": "tile.png"}})");
    put("art/rock.png", Picture::filled(4, 4, green).png());
    put("art/rock.png.meta", R"({"settings": {"height": "tile_h.png"}})");
    put("box.obj", "mtllib box.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    put("box.mtl", "newmtl a\nmap_Kd skins/wood.png\n");
    put("skins/wood.png", Picture::filled(4, 4, red).png());
    put("common.glsl", "vec4 paint() { return vec4(1.0); }\n");
    for (const char* name : {"a.glsl", "b.glsl"}) {
        put(name, "#pragma sconce abi 1\n#pragma domain sprite\n#include \"common.glsl\"\n"
                  "void fragment() { sconce_out = paint(); }\n");
    }
    put("taken_n.png", flat_normals());
    REQUIRE(problems().empty());
    const auto before = ties();

    const auto files = files_in(path(""));
    const auto refusal = [&](std::string_view from, std::string_view to) {
        return launch({"asset", "move", path(from), path(to)}).err;
    };
    CHECK_THAT(refusal("art/tile_n.png", "bumps.png"), Contains("rename 'assets/art/tile.png'"));
    CHECK_THAT(refusal("art/tile.png", "taken.png"), Contains("'assets/taken_n.png' is taken"));
    CHECK_THAT(refusal("skins", "hides"), Contains("'assets/box.obj' would lose"));
    CHECK_THAT(refusal("a.glsl", "shaders/a.glsl"), Contains("lose 'assets/common.glsl'"));
    REQUIRE(files_in(path("")) == files);

    asset({"move", path("art/tile.png"), path("ground/moss.png")});
    asset({"move", path("art/rock.png"), path("rock.png")});
    asset({"move", path("box.obj"), path("models/crate.obj")});
    asset({"move", path("a.glsl"), path("c.glsl")});
    for (const char* name : {"ground/moss_n.png.meta", "ground/moss_e.png", "ground/moss.json",
                             "art/tile_h.png", "models/box.mtl", "models/skins/wood.png"}) {
        CAPTURE(name);
        CHECK(fs::exists(path(name)));
    }
    CHECK(problems().empty());
    CHECK(ties() == before);
    CHECK_THAT(contents_of(path("ground/moss.json")), Contains(R"({"image": "moss.png"})"));
}

TEST_CASE_METHOD(Level, "a model takes along many images, and each of them its map") {
    constexpr size_t images = 40;
    std::string model = "mtllib box.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n";
    std::string materials;
    for (size_t index = 0; index < images; ++index) {
        model += fmt::format("usemtl m{}\nf 1/1 2/1 3/1\n", index);
        materials += fmt::format("newmtl m{0}\nmap_Kd skins/wood{0}.png\n", index);
        put(fmt::format("skins/wood{}.png", index), Picture::filled(4, 4, red).png());
        put(fmt::format("skins/wood{}_n.png", index), flat_normals());
    }
    put("box.obj", model);
    put("box.mtl", materials);
    REQUIRE(problems().empty());
    const auto skins = files_in(path("skins"));

    asset({"move", path("box.obj"), path("models/box.obj")});

    CHECK(files_in(path("skins")).empty());
    CHECK(files_in(path("models/skins")) == skins);
    CHECK(problems().empty());
}

TEST_CASE_METHOD(Level, "a move mends each of a scene's many paths") {
    const auto crowd = [](std::string_view texture) {
        std::string text = R"({"nodes": [)";
        for (int index = 0; index < 1000; ++index) {
            text += fmt::format(R"({{"components": {{"Sprite": {{"texture": "{}"}}}}}},)", texture);
        }
        return text + "]}";
    };
    put("main.scene", crowd("art/tile.png"));

    asset({"move", path("art"), path("pictures")});

    CHECK(contents_of(path("main.scene")) == crowd("pictures/tile.png"));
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

TEST_CASE_METHOD(Level, "a new first scene changes nothing else in sconce.json") {
    const auto started = [&](std::string_view manifest) {
        scratch.write("game/sconce.json", manifest);
        asset({"start", path("main.scene")});
        return contents_of(root + "/sconce.json");
    };
    CHECK(started("{}") == R"({"scene": "assets/main.scene"})");
    CHECK(started(R"({"size": [8, 8] /* Small. */})") ==
          R"({"size": [8, 8], "scene": "assets/main.scene" /* Small. */})");
    CHECK(started(R"({"scene":  {"path": "assets/a.scene"}, "format": 1})") ==
          R"({"scene":  "assets/main.scene", "format": 1})");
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
    CHECK_THAT(refusal({"start", path("art/tile.png")}), Contains("AST040"));
    CHECK_THAT(refusal({"remove", root + "/sconce.json"}), Contains("AST025"));
    CHECK_THAT(refusal({"remove", path("")}), Contains("AST025"));
    CHECK(files_in(scratch.path()) == before);
}

TEST_CASE_METHOD(Level, "a move that fails at any step leaves the files as they were") {
    put("other.scene", level);
    put("art/tile_n.png", flat_normals());
    REQUIRE(problems().empty());
    const auto before = files_in(path(""));
    const std::vector<std::string> move{"asset", "move", path("art/tile.png"), path("moss.png")};

    int failures = 0;
    for (int at = 1; const auto outcome = launch_with({.folder = path(""), .at = at}, move); ++at) {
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

TEST_CASE_METHOD(Level, "a copy that fails at any step leaves no hidden file") {
    const auto before = files_in(path(""));
    const std::vector<std::string> copy{"asset", "copy", path("art/tile.png"), path("moss.png")};

    int failures = 0;
    for (int at = 1; const auto outcome = launch_with({.folder = path(""), .at = at}, copy); ++at) {
        CAPTURE(at, outcome->err);
        if (outcome->exit_code == 0) {
            asset({"remove", path("moss.png")});
        } else {
            ++failures;
        }
        REQUIRE(files_in(path("")) == before);
    }
    CHECK(failures >= 2);
}

} // namespace
} // namespace sconce::test
