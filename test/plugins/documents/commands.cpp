// `sconce doc` and `sconce texture`, as a user runs them.
#include "support/file_faults.hpp"
#include "support/picture.hpp"

#include <sconce/cpp/json.hpp>

#include <catch2/catch.hpp>

#include <future>

using namespace sconce;
using namespace sconce::test;

namespace {

namespace fs = std::filesystem;

constexpr const char* lamp_scene =
    R"({"nodes": [{"name": "Lamp", "components": {"Light2D": {"range": 6.0}}}]})";

struct Shell : Scratch {
    /// Runs `sconce --json` in the folder, and gives what it prints.
    Json sconce(std::vector<std::string> words, int exit_code = 0) const {
        words.insert(words.begin(), {"env", "-C", path(), build_path("bin/sconce"), "--json"});
        const Outcome outcome = run(words);
        CAPTURE(words, outcome.err);
        REQUIRE(outcome.exit_code == exit_code);
        return Json::parse(outcome.out, {}, "PLG010");
    }

    /// The first code of a command that fails.
    [[nodiscard]] std::string refusal(std::vector<std::string> words, int exit_code = 1) const {
        return sconce(std::move(words), exit_code)
            .at("diagnostics")
            .items()
            .at(0)
            .at("code")
            .string();
    }

    [[nodiscard]] Json json_in(std::string_view name) const {
        return Json::parse(contents_of(path(name)), {}, "PLG010");
    }

    void image(std::string_view name, int side = 4) const {
        write(name, Picture::filled(side, side, {128, 128, 255, 255}).png());
    }

    void project() const {
        write("sconce.json", R"({"format": 1, "scene": "assets/main.scene"})");
        write("assets/main.scene", R"({"nodes": [{"components": {"Camera2D": {}}}]})");
    }
};

} // namespace

TEST_CASE_METHOD(Shell, "doc set, add and remove each save, and doc get reads") {
    write("a.scene", lamp_scene);
    sconce({"doc", "add", "a.scene", "/nodes/0", R"({"name": "First"})"});
    sconce({"doc", "set", "a.scene", "/nodes/1/name", "Sun lamp"});
    sconce({"doc", "set", "a.scene", "/nodes/1/position", "[1,-2]"});
    sconce({"doc", "set", "a.scene", "/nodes/1/rotation", "-0.5"});
    sconce({"--without", "project", "doc", "remove", "a.scene", "/nodes/0"});

    CHECK(contents_of(path("a.scene")) ==
          R"({"nodes": [{"name": "Sun lamp", "components": {"Light2D": {"range": 6.0}}, )"
          R"("position": [1, -2], "rotation": -0.5}]})");
    CHECK(sconce({"doc", "get", "a.scene", "/nodes/0/position"}).at("value").dump() == "[1, -2]");
    CHECK(launch({"doc", "get", path("a.scene")}).out == json_in("a.scene").pretty());
}

TEST_CASE_METHOD(Shell, "a value is JSON where it can be, and otherwise a string") {
    write("a.scene", lamp_scene);
    const auto [word, value] = GENERATE(table<const char*, const char*>({{"12", "12"},
                                                                         {"\"12\"", "\"12\""},
                                                                         {"#ff0000", "\"#ff0000\""},
                                                                         {"a\\b", "\"a\\\\b\""},
                                                                         {"1//2", "\"1//2\""},
                                                                         {"", "\"\""},
                                                                         {"null", "null"}}));
    sconce({"doc", "set", "a.scene", "/mine", word});
    CHECK(json_in("a.scene").at("mine").dump() == value);
}

TEST_CASE_METHOD(Shell, "doc write saves a text as it is given, even one with errors") {
    const std::string text = "// Half done\n{\"nodes\": [";
    sconce({"doc", "write", "new.scene", text});
    CHECK(contents_of(path("new.scene")) == text);

    CHECK(refusal({"doc", "write", "notes.txt", text}) == "AST101");
    CHECK_FALSE(fs::exists(path("notes.txt")));
}

TEST_CASE_METHOD(Shell, "a doc command that fails leaves the file as it was") {
    write("a.scene", lamp_scene);

    CHECK(refusal({"doc", "set", "a.scene", "/nodes/0/components/Light2D/range", "0"}) == "LGT001");
    CHECK(refusal({"doc", "set", "a.scene", "/nodes/0/position", "[1,"}) == "AST107");
    CHECK(refusal({"doc", "get", "a.scene", "/nodes/0/nmae"}) == "AST102");
    CHECK(refusal({"doc", "get", "b.scene"}) == "AST100");
    CHECK(refusal({"doc", "set", "a.scene", "/nodes"}, 2) == "PLG020");
    CHECK(refusal({"--without", "scene", "doc", "remove", "a.scene", "/nodes/0"}) == "AST101");
    CHECK(contents_of(path("a.scene")) == lamp_scene);
    CHECK(std::distance(fs::directory_iterator(path()), {}) == 1);
}

TEST_CASE_METHOD(Shell, "of edits made at once, each one that succeeds is in the file") {
    const std::string scene = write("a.scene", R"({"nodes": []})");
    std::vector<std::future<Outcome>> edits(6);
    for (auto& edit : edits) {
        edit = std::async(std::launch::async, [&] {
            return launch({"doc", "add", scene, "/nodes/-",
                           R"({"name": ")" + std::to_string(&edit - edits.data()) + "\"}"});
        });
    }

    size_t saved = 0;
    for (auto& edit : edits) {
        saved += edit.get().exit_code == 0 ? 1 : 0;
    }
    CHECK(saved > 0);
    CHECK(json_in("a.scene").at("nodes").items().size() == saved);
}

TEST_CASE("whichever file operation of a save goes wrong, the file is the old one or the new") {
    const std::string kind = GENERATE("fail", "full", "kill");
    const bool meta = GENERATE(false, true);
    const std::string before =
        meta ? R"({"id": "1b4e28ba-2fa1-41d2-883f-0016d3cca427"})" : lamp_scene;
    const std::string after = before.substr(0, before.size() - 1) +
                              (meta ? R"(, "settings": {"wrap": "repeat"}})" : R"(, "mine": 1})");

    int failures = 0;
    for (int at = 1;; ++at) {
        const Shell folder;
        folder.image("a.png");
        const std::string file = folder.write(meta ? "a.png.meta" : "a.scene", before);
        std::vector<std::string> words = {"doc", "set", file, "/mine", "1"};
        if (meta) {
            words = {"texture", "set", folder.path("a.png"), "wrap=repeat"};
        }
        for (const char* unneeded : {"shader-compiler", "font-import", "window"}) {
            words.insert(words.end(), {"--without", unneeded});
        }

        const std::optional<Outcome> outcome = launch_with({folder.path(), kind, at}, words);
        if (!outcome) {
            CHECK(contents_of(file) == after);
            break;
        }

        CAPTURE(kind, meta, at, outcome->err);
        failures += outcome->exit_code != 0 ? 1 : 0;
        if (kind == "kill") {
            REQUIRE((contents_of(file) == before || contents_of(file) == after));
        } else {
            REQUIRE(outcome->exit_code <= 1);
            REQUIRE(contents_of(file) == (outcome->exit_code == 0 ? after : before));
            REQUIRE(std::distance(fs::directory_iterator(folder.path()), {}) == 2);
        }
    }
    CHECK(failures >= 3);
}

TEST_CASE_METHOD(Shell, "texture set validates and saves in one step") {
    image("a.png");
    CHECK(sconce({"texture", "get", "a.png"}).at("settings").at("filter").string() == "linear");
    sconce({"texture", "validate", "a.png"});
    sconce({"texture", "apply", "a.png"});
    sconce({"texture", "reset", "a.png"});
    CHECK(std::distance(fs::directory_iterator(path()), {}) == 1);

    const Json result = sconce({"texture", "set", "a.png", "filter=nearest", "mipmaps=false",
                                "pivot=0.5,0", "atlas=1", R"(frames={"grid":[2,2]})"});
    CHECK(result.at("settings").at("wrap").string() == "auto");
    CHECK(json_in("a.png.meta").dump() ==
          R"({"format": 1, "settings": {"filter": "nearest", "mipmaps": false, )"
          R"("pivot": [0.5, 0], "atlas": "1", "frames": {"grid": [2, 2]}}})");

    const std::string saved = contents_of(path("a.png.meta"));
    CHECK(refusal({"texture", "set", "a.png", "wrap=repeat", "filter=blurry"}) == "TEX001");
    CHECK(refusal({"texture", "set", "a.png", "fitler=linear"}) == "TEX001");
    CHECK(refusal({"texture", "set", "a.png", "filter"}, 2) == "TEX040");
    CHECK(refusal({"texture", "set", "b.png", "filter=linear"}) == "AST010");
    CHECK(contents_of(path("a.png.meta")) == saved);
}

TEST_CASE_METHOD(Shell, "faulty settings are mended one at a time, and reset keeps the unknown") {
    image("a.png");
    write("a.png.meta", R"({"mine": 1.0, "settings": {"filter": "x", "wrap": "y", "theirs": 2}})");
    CHECK(sconce({"texture", "validate", "a.png"}, 1).dump().find("TEX001") != std::string::npos);
    sconce({"texture", "apply", "a.png"}, 1);

    sconce({"texture", "set", "a.png", "filter=nearest"});
    sconce({"texture", "reset", "a.png", "wrap"});
    sconce({"texture", "validate", "a.png"});
    sconce({"texture", "reset", "a.png"});
    CHECK(contents_of(path("a.png.meta")) == R"({"mine": 1.0, "settings": {"theirs": 2}})");

    write("a.png.meta", "<<<<<<< HEAD");
    sconce({"texture", "reset", "a.png"}, 1);
    CHECK(contents_of(path("a.png.meta")) == "<<<<<<< HEAD");
}

TEST_CASE_METHOD(Shell, "a channel is explicit, disabled, or left to discovery") {
    image("art/a.png");
    image("art/maps/bumps.png");
    const auto written = [&] { return json_in("art/a.png.meta").at("settings").dump(); };

    const char* reference = GENERATE("maps/bumps.png", "art/maps/bumps.png", "maps\\bumps.png");
    sconce({"texture", "channel", "art/a.png", "normal", reference});
    CHECK(written() == R"({"normal": "maps/bumps.png"})");
    CHECK(refusal({"texture", "channel", "art/a.png", "normal", "gone.png"}) == "TEX002");
    write("a.scene", lamp_scene);
    CHECK(refusal({"texture", "channel", "art/a.png", "normal", "a.scene"}) == "TEX001");

    fs::remove(path("art/maps/bumps.png"));
    CHECK(refusal({"texture", "validate", "art/a.png"}) == "TEX002");
    sconce({"texture", "channel", "art/a.png", "normal", "none"});
    CHECK(written() == R"({"normal": "none"})");
    sconce({"texture", "channel-reset", "art/a.png", "normal"});
    CHECK(written() == "{}");
}

TEST_CASE_METHOD(Shell, "texture schema describes the settings, with or without a file") {
    image("a.png");
    const Json schema = sconce({"texture", "schema"}).at("schema");

    CHECK(schema.at("properties").at("filter").at("enum").dump() == R"(["linear", "nearest"])");
    CHECK(sconce({"texture", "schema", "a.png"}).at("schema").dump() == schema.dump());
}

TEST_CASE_METHOD(Shell, "in a project, tools write references as id and path") {
    project();
    image("assets/art/a.png");
    write("assets/a.material", R"({"shader": "builtin:Lit"})");
    const auto reference = [&](const std::string& written, const std::string& file) {
        return Json::object({{"id", json_in(file + ".meta").at("id")}, {"path", written}}).dump();
    };

    sconce({"doc", "add", "assets/main.scene", "/nodes/0/children/-",
            R"({"name": "a.material", "components":
                {"Sprite": {"texture": "art\\a.png", "material": "a.material"}}})"});
    CHECK(json_in("assets/main.scene").at("nodes").items()[0].at("children").dump() ==
          R"([{"name": "a.material", "components": {"Sprite": {"texture": )" +
              reference("art/a.png", "assets/art/a.png") + R"(, "material": )" +
              reference("a.material", "assets/a.material") + "}}}]");

    // A map that is new to the project takes its role from this use.
    image("assets/art/bumps.png");
    sconce({"texture", "channel", "assets/art/a.png", "normal", "bumps.png"});
    CHECK(json_in("assets/art/bumps.png.meta").at("settings").at("role").string() == "normal");

    sconce({"texture", "channel-reset", "assets/art/a.png", "normal"});
    const std::string id = json_in("assets/art/bumps.png.meta").at("id").string();
    sconce({"texture", "channel", "assets/art/a.png", "normal", "id:" + id});
    CHECK(json_in("assets/art/a.png.meta").at("settings").at("normal").dump() ==
          reference("bumps.png", "assets/art/bumps.png"));

    sconce({"texture", "apply", "assets/art/a.png"});
    CHECK(sconce({"import", "."}).at("imported").number() == 0);
}

TEST_CASE_METHOD(Shell, "a new image takes its role from the edit that first names it") {
    const auto [file, pointer, value] = GENERATE(table<std::string, std::string, std::string>({
        {"assets/main.scene", "/nodes/0/components/Sprite/material",
         R"({"shader": "builtin:Lit", "parameters": {"NormalMap": "bumps.png"}})"},
        {"assets/new.material", "",
         R"({"shader": "builtin:Lit", "parameters": {"NormalMap": "bumps.png"}})"},
        {"assets/a.png.meta", "/settings/normal", "bumps.png"},
    }));
    project();
    image("assets/a.png");
    image("assets/bumps.png");

    CHECK(sconce({"doc", "set", file, pointer, value}).at("diagnostics").items().empty());
    CHECK(json_in("assets/bumps.png.meta").at("settings").at("role").string() == "normal");
    CHECK(json_in("assets/a.png.meta").at("settings").at("role").string() == "color");
}

TEST_CASE_METHOD(Shell, "the preset for normals replaces the role that an import has guessed") {
    project();
    image("assets/a.png");
    const auto role_after = [&](std::vector<std::string> words) {
        words.insert(words.begin(), {"texture", "set", "assets/a.png"});
        return sconce(words).at("settings").at("role").string();
    };

    CHECK(role_after({"role=color", "preset=normal"}) == "color");
    CHECK(role_after({"preset=normal"}) == "normal");
    CHECK(role_after({"role=data"}) == "data");
    CHECK(role_after({"preset=normal"}) == "data");
}

TEST_CASE_METHOD(Shell, "an edit that adds an error is made only where it is unchecked") {
    write("a.scene", lamp_scene);
    const std::string range = "/nodes/0/components/Light2D/range";
    sconce({"doc", "set", "a.scene", range, "far"}, 1);
    CHECK(contents_of(path("a.scene")) == lamp_scene);

    sconce({"doc", "set", "--unchecked", "a.scene", range, "far"});
    CHECK(sconce({"doc", "get", "a.scene", range}).at("value").string() == "far");
}
