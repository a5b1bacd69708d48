// Which faults in a project stop an import, an export or a picture, and which do not.
#include "exporting.hpp"
#include "support/process.hpp"
#include "support/stage.hpp"

#include <catch2/catch.hpp>

namespace sconce::test {

TEST_CASE("an export stops at a reference that would fail, which an import only reports") {
    const auto [components, code] = GENERATE(table<std::string, std::string>({
        {R"("Sprite": {"texture": "Hero.png"})", "AST001"},
        {R"("Sprite": {"texture": {"id": "7", "path": "hero.png"}})", "AST003"},
        {R"("Sprite": {"texture": "hero.png#run"})", "AST026"},
        {R"("Sprite": {"texture": "main.scene"})", "AST013"},
        {R"("Sprite": {"texture": "words.txt"})", "AST012"},
        {R"("Sprite": {"texture": "../../outside.png"})", "AST025"},
        {R"("Sprite": {"material": "builtin:Lot"})", "AST002"},
        {R"("Sprite": {"material": {"shader": "builtin:Lit", "variants": ["A"]}})", "AST006"},
        {R"("Sprite": {"material": {"shader": "builtin:Dissolve", "parameters": {"Noise": "no.png"}}})",
         "AST001"},
        {R"("PostProcess": {"effects": [{"effect": "no.glsl"}]})", "AST001"},
        {R"("Flipbook": {"frames": [0, "no.png"]})", "AST001"},
        {R"("Text": {"font": "no.ttf"})", "AST001"},
    }));
    const Game game(manifest);
    TestContext sconce;
    game.put("hero.png", Picture::filled(2, 2, red).png());
    game.put("words.txt", "words");
    game.scratch.write("outside.png", Picture::filled(2, 2, red).png());
    game.put("main.scene", "\n" + scene_of(components));
    const std::string pack = game.scratch.write("game.pack", "the old pack");
    CAPTURE(components);

    CHECK(import_anew(sconce, game.root) == "2 imported, 0 cached, 0 failed");
    const Problem reported = sconce.take_one();
    CHECK(reported.severity == SCONCE_WARNING);
    CHECK(reported.origin.file == game.path("main.scene"));
    CHECK(reported.origin.line == 2);

    CHECK(export_to(sconce, game.root, pack) != SCONCE_OK);
    CHECK(sconce.take_codes() == code + " AST027");
    CHECK(contents_of(pack) == "the old pack");
}

TEST_CASE("an import looks for what was meant by the first 100 missing files, and by no others") {
    const Game game;
    TestContext sconce;
    game.put("art/part.scene", R"({"nodes": []})");
    std::string nodes;
    for (int number = 0; number < 150; ++number) {
        nodes += fmt::format("{{\"instance\": \"{}/part.scene\"}},\n", number);
    }
    game.put("main.scene", R"({"nodes": [)" + nodes + R"({"instance": "./0/part.scene"}]})");

    import_anew(sconce, game.root);

    const std::vector<Problem> problems = sconce.take();
    CHECK(problems.size() == 151);
    // The first of those files is named twice.
    CHECK(std::count_if(problems.begin(), problems.end(), [](const Problem& problem) {
              return problem.fix == "Did you mean 'art/part.scene'?";
          }) == 101);
}

TEST_CASE("an export stops at any error that loading a scene or a material would give") {
    const auto [name, text, codes] = GENERATE(table<std::string, std::string, std::string>({
        {"a.scene", scene_of(R"("Sprite": {"tint": "reddish"})"), "SCN002 AST027"},
        {"a.scene", scene_of(R"("Text": {"text": "no font"})"), "SCN002 AST027"},
        {"a.scene", scene_of(R"("Sprite": {"texture": "run.png"}, "Flipbook": {"tag": "walk"})"),
         "TEX011 AST027"},
        {"a.scene", scene_of(R"("Sprite": {"texture": "run.png"}, "Flipbook": {"frames": [4]})"),
         "TEX011 AST027"},
        {"a.scene", scene_of(R"("Sprite": {"texture": "run.png"}, "Flipbook": {"frames": [3]})"),
         ""},
        {"a.material", R"({"shader": "builtin:Lit", "blend": "screen"})", "SHD020 AST027"},
        {"a.material", R"({"shader": "builtin:Lit", "parameters": {"Gloss": 1}})", "SHD021"},
        {"dialogue.json", R"({"nodes": [{"id": 1, "position": "left"}]})", ""},
        {"a.scene.orig", scene_of(R"("Sprite": {"texture": "gone.png"})"), ""},
    }));
    const Game game(manifest);
    TestContext sconce;
    game.put("main.scene", scene_of(""));
    game.put("run.png", Picture::filled(2, 2, red).png());
    game.put("run.png.meta", R"({"settings": {"frames": {"grid": [1, 1]}}})");
    game.put(name, text);
    const std::string pack = game.scratch.path("game.pack");
    const bool sound = !codes.ends_with("AST027");
    CAPTURE(text);

    CHECK((export_to(sconce, game.root, pack) == SCONCE_OK) == sound);
    CHECK(sconce.take_codes() == codes);
    CHECK(fs::exists(pack) == sound);
}

TEST_CASE("the export command loads scenes from the project, and tells of a fault once") {
    const Game game(manifest);
    game.put("part.scene", scene_of(R"("Sprite": {"tint": "reddish"})"));
    game.put("part.scene.meta", R"({"id": "00000000-0000-4000-8000-000000000001"})");
    game.put("main.scene",
             R"({"nodes": [{"instance": "id:00000000-0000-4000-8000-000000000001"}]})");

    const Outcome outcome = launch({"export", game.root, "-o", game.scratch.path("a"), "--json"});
    const Json result = Json::parse(outcome.out, {}, "TEST");
    const std::vector<Json>& diagnostics = result.at("diagnostics").items();
    REQUIRE(diagnostics.size() == 2);
    CHECK(diagnostics[0].at("file").string() == game.path("part.scene"));
    CHECK(diagnostics[1].at("code").string() == "AST027");
}

TEST_CASE("an image is never passed over in silence, and its leftovers always are") {
    const Game game;
    TestContext sconce;
    const std::string png = Picture::filled(2, 2, red).png();
    for (const char* name : {"a.png.BAK", "#a.png#", "a.png.part", "art.old/a.png"}) {
        game.put(name, png.substr(0, 50));
    }
    game.put("a.scene", scene_of(R"("Sprite": {"texture": "v1.2#final.png"})"));
    game.put("v1.2#final.png", png);
    game.put("empty.png", "");
    game.put("empty.txt", "");
    game.put("huge.png", png);
    fs::resize_file(game.path("huge.png"), uint64_t{SCONCE_MAX_IMAGE_BYTES} + 1);
    game.put("ship.new#2.png", png);

    CHECK(import_anew(sconce, game.root) == "3 imported, 0 cached, 2 failed");
    CHECK(sconce.take_codes() == "AST014 AST010 AST031");
}

TEST_CASE("a merge conflict and another engine's .meta are named as what they are") {
    const auto [name, text, fix] = GENERATE(table<std::string, std::string, std::string>({
        {"a.scene", "{\"nodes\": [\n<<<<<<< HEAD\n", "merge conflict"},
        {"a.png.meta", "<<<<<<< HEAD\n", "merge conflict"},
        {"a.png.meta", "fileFormatVersion: 2\n", "Unity"},
    }));
    const Game game;
    TestContext sconce;
    game.put("a.png", Picture::filled(2, 2, red).png());
    game.put(name, text);

    import_anew(sconce, game.root);
    CHECK_THAT(sconce.take_one().fix, Catch::Contains(fix));
}

TEST_CASE("a render target's name is no missing texture, in an instanced scene too") {
    const Game game(manifest);
    TestContext sconce;
    game.put("screen.scene", scene_of(R"("Sprite": {"texture": "map"})"));
    game.put("main.scene", R"({"nodes": [{"components": {"Sprite": {"texture": "map"}}},
        {"instance": "screen.scene", "components": {"Camera2D": {"target": "map"}}}]})");

    CHECK(export_to(sconce, game.root, game.scratch.path("game.pack")) == SCONCE_OK);
    CHECK(sconce.take_codes().empty());
}

TEST_CASE("an export stops at a failed import, a missing scene and unsaved work") {
    const Game game(manifest);
    std::string unsaved;
    const sconce_unsaved_work work{
        .self = &unsaved, .list = [](void* self, sconce_writer paths) {
            const auto& path = *static_cast<std::string*>(self);
            return path.empty() ? SCONCE_OK : paths.write(paths.self, path.data(), path.size());
        }};
    TestContext sconce;
    sconce.context().contribute(work);
    game.put("main.scene", scene_of(""));
    std::string pack = game.scratch.path("game.pack");
    std::string codes = "AST027";

    SECTION("an image that nothing uses is cut short") {
        game.put("spare.png", Picture::filled(8, 8, red).png().substr(0, 50));
        codes = "TEX003 AST027";
    }
    SECTION("the scene is gone") {
        fs::remove(game.path("main.scene"));
        codes = "AST001";
    }
    SECTION("a file has unsaved changes") {
        unsaved = game.path("main.scene");
    }
    SECTION("the pack would be among the sources") {
        pack = game.path("game.pack");
    }

    CHECK(export_to(sconce, game.root, pack) != SCONCE_OK);
    CHECK(sconce.take_codes() == codes);
    CHECK_FALSE(fs::exists(pack));
}

TEST_CASE("a project is drawn past a part in error, and past a broken file that it does not use") {
    const Game game(manifest);
    game.put("spare.png", "not an image");
    const std::string start = R"({"nodes": [{"components": {"Camera2D": {"clear": "#ff0000"})";
    const std::string out = game.scratch.path("out.png");
    const auto [rest, exit_code] =
        GENERATE(table<std::string, int>({{"", 0}, {R"(, "Sprite": {"texture": 5})", 1}}));
    game.put("main.scene", start + rest + "}}]}");

    CHECK(launch({"render", game.root, "-o", out, "--size", "2x2"}).exit_code == exit_code);
    CHECK(Picture::load(out).at(0, 0) == red);
}

} // namespace sconce::test
