// The commands, export and packs, with the real importers.
#include "game.hpp"
#include "support/fonts.hpp"
#include "support/process.hpp"
#include "support/stage.hpp"

#include <sconce/cpp/pack_format.hpp>
#include <sconce/cpp/projects.hpp>

#include <catch2/catch.hpp>

#include <thread>

namespace sconce::test {
namespace {

using Catch::Contains;

constexpr std::string_view manifest = R"({"format": 1, "scene": "assets/main.scene"})";

std::string scene_of(std::string_view components) {
    return fmt::format(R"({{"nodes": [{{"name": "A", "components": {{{}}}}}]}})", components);
}

std::string reference_to(const Game& game, std::string_view name) {
    return fmt::format(R"({{"id": "{}", "path": "{}"}})", game.id(name), name);
}

void put_sources(const Game& game) {
    const auto halves = [](Rgba left, Rgba right) {
        return Picture::drawn(16, 8, [=](int x, int) { return x < 8 ? left : right; }).png();
    };
    game.put("art/run.png", halves(red, green));
    game.put("art/run.png.meta", R"({"settings": {"frames": {"grid": [8, 8]}}})");
    game.put("art/wall.png", Picture::filled(16, 16, white).png());
    game.put("art/wall_n.png", dome_normals(16).png());
    game.put("art/grain.png", Picture::filled(4, 4, {188, 188, 188, 255}).png());
    game.put("art/cut.png", Picture::filled(4, 4, {128, 128, 128, 255}).png());
    for (const auto& [name, color] : {std::pair("coin", yellow), std::pair("gem", blue)}) {
        game.put(fmt::format("art/{}.png", name), Picture::filled(8, 8, color).png());
        game.put(fmt::format("art/{}.png.meta", name), R"({"settings": {"atlas": "items"}})");
    }
    game.put("sans.ttf", contents_of(dejavu_sans));
    game.put("sans.ttf.meta", R"({"settings": {"characters": "Hi"}})");

    game.put("shaders/include/hue.glsl", "const vec3 hue = vec3(1.0, 0.0, 1.0);\n");
    game.put("shaders/paint.glsl", R"(#pragma sconce abi 1
#pragma domain sprite
#pragma variant PAINTED
#include "hue.glsl"
#pragma material
uniform sampler2D Grain; // @default(../art/grain.png)
uniform sampler2D Cut;   // @role(data)
#pragma end
void fragment() {
    sconce_out = vec4(texture(Grain, vec2(0.5)).rgb * texture(Cut, vec2(0.5)).r, 1.0);
#ifdef PAINTED
    sconce_out.rgb *= hue;
#endif
}
)");
    game.put("shaders/swap.glsl", R"(#pragma sconce abi 1
#pragma domain post
void fragment() { sconce_out = sconce_sample().bgra; }
)");
    game.put("paint.material", R"({"shader": "shaders\\paint.glsl", "variants": ["PAINTED"],
                                   "parameters": {"Cut": "art/cut.png"}})");
    game.put("parts/items.scene", R"({"nodes": [
      {"components": {"Sprite": {"texture": "../art/coin.png", "size": [1, 1]}}},
      {"position": [1, 0], "components": {"Sprite": {"texture": "../art/gem.png", "size": [1, 1]}}}]})");
}

/// Eight cells of 16 pixels in a row, each with another kind of asset. Some are named by their ids,
/// and then moved.
void make_showcase(const Game& game, const TestContext& sconce) {
    put_sources(game);
    game.put("main.scene", R"({"nodes": []})");
    REQUIRE_THAT(import_anew(sconce, game.root), Catch::EndsWith(" 0 failed"));

    game.put("main.scene",
             fmt::format(R"({{"nodes": [
      {{"position": [3.5, 0], "components": {{"Camera2D": {{"zoom": 16}},
        "PostProcess": {{"effects": [{{"effect": "id:{}"}}]}}}}}},
      {{"components": {{"Sprite": {{"texture": "art/run.png#0", "size": [1, 1]}}}}}},
      {{"position": [1, 0], "components": {{"Sprite": {{"texture": "id:{}", "size": [1, 1]}}}}}},
      {{"position": [2, 0], "components": {{"Sprite": {{"material": {}, "size": [1, 1]}}}}}},
      {{"position": [3, 0], "components": {{"Sprite": {{"size": [1, 1],
        "material": {{"shader": "shaders/paint.glsl"}}}}}}}},
      {{"position": [4, 0], "instance": {}}},
      {{"position": [6, 0], "components": {{"Sprite": {{"texture": {}, "size": [1, 1],
        "material": "builtin:Lit"}}}}}},
      {{"position": [8, 0], "components": {{"Light2D": {{"range": 8}},
        "LightingEnvironment2D": {{"ambient": "#000000"}}}}}},
      {{"position": [6.6, 0], "components": {{"Text": {{"text": "Hi", "font": {}, "size": 0.6}}}}}}
    ]}})",
                         game.id("shaders/swap.glsl"), game.part_ids("art/run.png").at("1"),
                         reference_to(game, "paint.material"),
                         reference_to(game, "parts/items.scene"),
                         reference_to(game, "art/wall.png"), reference_to(game, "sans.ttf")));
    game.move("shaders/swap.glsl", "effect.GLSL");
    game.move("paint.material", "magenta.material");
    game.move("parts/items.scene", "things/loot.scene");
    game.move("art/wall.png", "stone/brick.png");
    game.move("art/wall_n.png", "stone/brick_n.png");
    game.move("sans.ttf", "fonts/body.ttf");
}

void check_showcase(const Picture& picture) {
    // The effect swaps red and blue. Grain is a half as colour, and the cut a half as a number.
    const int quarter = encode_srgb(0.25);
    const std::array<Rgba, 6> cells{
        {blue, green, {quarter, 0, quarter, 255}, {188, 188, 188, 255}, {0, 255, 255, 255}, red}};
    for (int cell = 0; cell < 6; ++cell) {
        CAPTURE(cell, picture.at(16 * cell + 8, 8));
        CHECK(difference(picture.at(16 * cell + 8, 8), cells[cell]) <= 2);
    }
    CHECK(picture.linear(96 + 13, 8) > 2 * picture.linear(96 + 2, 8));

    double ink = 0;
    for (int pixel = 0; pixel < 16 * 14; ++pixel) {
        ink += picture.linear(114 + pixel % 14, pixel / 14);
    }
    CHECK(ink > 3);
}

sconce_status export_to(const TestContext& sconce, const std::string& root,
                        const std::string& pack) {
    return sconce.context().guard(
        [&] { OpenProject(sconce.context(), root.c_str()).export_pack(pack.c_str()); });
}

/// Whether the pack mounts and passes its checksums.
bool is_accepted(const TestContext& sconce, const std::string& path) {
    return sconce.context().guard(
               [&] { MountedPack(sconce.context(), path.c_str()).describe(); }) == SCONCE_OK;
}

Json result_of(std::vector<std::string> arguments) {
    arguments.emplace_back("--json");
    return Json::parse(launch(std::move(arguments)).out, {}, "TEST");
}

} // namespace

TEST_CASE("a project renders the same from its folder and from its pack") {
    const Game game(manifest);
    make_showcase(game, TestContext());
    const std::string pack = game.scratch.path("shipped.bin");
    const auto render = [&](std::vector<std::string> arguments) {
        const std::string out = game.scratch.path("out.png");
        arguments.insert(arguments.end(), {"-o", out, "--size", "128x16"});
        const Outcome outcome = launch(arguments);
        REQUIRE(outcome.err.empty());
        return Picture::load(out);
    };

    const Picture from_folder = render({"render", game.root});
    check_showcase(from_folder);
    CHECK(difference(render({"render", game.path("main.scene")}), from_folder) == 0);
    REQUIRE(launch({"export", game.root, "-o", pack}).err.empty());
    fs::remove_all(game.root);

    CHECK(difference(render({"render", pack, "--without", "shader-compiler", "--without", "project",
                             "--without", "import", "--without", "font-import"}),
                     from_folder) == 0);

    // The launcher needs texture-import to write its picture, and a game does not.
    Stage host(SCONCE_API_GL, 0,
               {.without = {"shader-compiler", "project", "import", "font-import", "texture-import",
                            "material-authoring"}});
    const MountedPack mounted(host.context(), pack.c_str(), "data");
    CHECK(mounted.main_scene() == "data/assets/main.scene");
    CHECK(difference(host.render_scene({128, 16}, mounted.main_scene()), from_folder) <= 1);
    CHECK(host.take_codes().empty());
}

TEST_CASE("two checkouts in different folders export the same bytes") {
    const Game game(manifest);
    TestContext sconce;
    make_showcase(game, sconce);
    REQUIRE(export_to(sconce, game.root, game.scratch.path("one.pack")) == SCONCE_OK);

    // The other has no cache, one thread, its files made in another order, and Windows line ends.
    const auto files = files_in(game.root);
    const std::map<std::string, std::string, std::greater<>> reversed(files.begin(), files.end());
    for (const auto& [name, text] : reversed) {
        const bool binary = name.ends_with(".png") || name.ends_with(".ttf");
        std::string bytes;
        for (const char byte : text) {
            bytes += byte == '\n' && !binary ? "\r\n" : std::string(1, byte);
        }
        if (!name.starts_with(".cache")) {
            game.scratch.write("else where/é/" + name, bytes);
        }
    }
    const Outcome outcome =
        run({"env", "-C", game.scratch.path("else where/é"), build_path("bin/sconce"), "export",
             "-o", "../../two.pack", "--without", "tasks"});

    CHECK(outcome.err.empty());
    CHECK(digest_of(contents_of(game.scratch.path("one.pack"))) ==
          digest_of(contents_of(game.scratch.path("two.pack"))));
}

TEST_CASE("a running scene follows an atlas's members, a moved sheet, and an id that comes back") {
    const Game game;
    Stage stage;
    const auto paint = [&](const char* name, Rgba color) {
        game.put(name, Picture::filled(4, 4, color).png());
    };
    for (const char* name : {"a.png", "b.png", "c.png"}) {
        paint(name, red);
    }
    game.put("a.png.meta", R"({"settings": {"atlas": "items"}})");
    import_anew(stage, game.root);
    game.put("main.scene", fmt::format(R"({{"nodes": [
      {{"position": [1, 0], "components": {{"Camera2D": {{"zoom": 1}}}}}},
      {{"position": [0, 0], "components": {{"Sprite": {{"texture": "a.png", "size": [1, 1]}}}}}},
      {{"position": [1, 0], "components": {{"Sprite": {{"texture": {}, "size": [1, 1]}}}}}},
      {{"position": [2, 0], "components": {{"Sprite": {{"texture": {}, "size": [1, 1]}}}}}}]}})",
                                       reference_to(game, "b.png"), reference_to(game, "c.png")));
    game.move("c.png", "../away/c.png");

    const auto scene = stage.renderer.load_scene(game.path("main.scene").c_str());
    const View view = stage.renderer.create_view({3, 1});
    const auto comes_to = [&](int cell, Rgba color) {
        for (int round = 0; round < 2000; ++round) {
            stage.renderer.reload();
            stage.context().guard([&] { scene.draw(view); });
            if (difference(picture_of(view).at(cell, 0), color) <= 1) {
                return true;
            }
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        }
        return false;
    };
    CHECK(stage.take_codes() == "AST003");

    paint("a.png", green);
    CHECK(comes_to(0, green));

    game.move("b.png", "deep/moved.png");
    paint("deep/moved.png", blue);
    CHECK(comes_to(1, blue));

    game.put("deep/moved.png.meta",
             fmt::format(R"({{"id": "{}", "settings": {{"atlas": "items"}}}})",
                         game.id("deep/moved.png")));
    paint("deep/moved.png", yellow);
    CHECK(comes_to(1, yellow));

    game.move("../away/c.png", "deep/back.png");
    CHECK(comes_to(2, red));
    CHECK(comes_to(0, green));
    stage.take();
}

TEST_CASE("a role is guessed once, from use and then from name") {
    const Game game;
    TestContext sconce;
    put_sources(game);
    fs::remove(game.path("sans.ttf"));
    fs::remove(game.path("sans.ttf.meta"));
    game.put("art/bumps.png", dome_normals(4).png());
    game.put("art/grain.png.meta", R"({"settings": {"normal": "bumps.png"}})");
    const auto role_of = [&](const char* name) {
        return game.meta(name).at("settings").at("role").string();
    };

    import_anew(sconce, game.root);
    CHECK(role_of("art/cut.png") == "data");
    CHECK(role_of("art/bumps.png") == "normal");
    CHECK(role_of("art/wall_n.png") == "normal");
    CHECK(role_of("art/wall.png") == "color");

    game.move("art/wall.png", "art/other_n.png");
    game.drop_cache();
    import_anew(sconce, game.root);
    CHECK(role_of("art/other_n.png") == "color");
    CHECK(sconce.take_codes().empty());
}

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

TEST_CASE("a pack with any byte changed, or cut short anywhere, is an error") {
    const Game game(manifest);
    TestContext sconce;
    game.put("hero.png", Picture::filled(2, 2, red).png());
    game.put("main.scene", scene_of(R"("Sprite": {"texture": "hero.png"})"));
    const std::string path = game.scratch.path("game.pack");
    REQUIRE(export_to(sconce, game.root, path) == SCONCE_OK);
    const std::string whole = contents_of(path);
    REQUIRE(is_accepted(sconce, path));

    Random random(1);
    for (size_t place = 0; place < whole.size(); ++place) {
        std::string changed = whole;
        changed[place] = static_cast<char>(changed[place] ^ (1 + random.below(255)));
        for (const std::string& bytes : {changed, whole.substr(0, place)}) {
            CAPTURE(place, bytes.size());
            fs::remove(path);
            REQUIRE_FALSE(is_accepted(sconce, game.scratch.write("game.pack", bytes)));
            REQUIRE(sconce.take_codes() == "AST007");
        }
    }

    const Outcome outcome = launch({"render", path, "-o", game.scratch.path("out.png")});
    CHECK(outcome.exit_code == 1);
    CHECK_THAT(outcome.err, Contains("AST007: the pack is cut short"));
}

TEST_CASE("an index with a good checksum and any other bytes is refused or is safe to follow") {
    const PackIndex index{.scene = "a",
                          .assets = {{"a", "1", "scene", {{0, "", 0}}, {{"2", "x"}}},
                                     {"b", "3", "shader", {{0, "A", 1}, {any_role, "", 0}}}},
                          .artifacts = {{16}, {32}}};
    const std::string sound = write_pack_head(index) + std::string(48, 'x');
    constexpr size_t header = 48;
    const size_t index_size = static_cast<uint8_t>(sound[24]);

    Random random(2);
    int accepted = 0;
    for (int round = 0; round < 4000; ++round) {
        std::string file = sound;
        for (int changes = 1 + random.below(3); changes > 0; --changes) {
            file[header + random.below(static_cast<int>(index_size))] =
                static_cast<char>(random.below(256));
        }
        const Digest checksum = digest_of(file.substr(header, index_size));
        std::memcpy(&file[32], &checksum, sizeof checksum);
        try {
            const PackIndex read = read_pack_head(file, "test", "AST007");
            for (const PackIndex::Asset& asset : read.assets) {
                for (const PackIndex::Form& form : asset.forms) {
                    const PackIndex::Artifact& artifact = read.artifacts.at(form.artifact);
                    REQUIRE(artifact.offset + artifact.size <= file.size());
                }
            }
            ++accepted;
        } catch (const Error&) {
            continue;
        }
    }
    CHECK(accepted > 100);
    CHECK(accepted < 3900);
}

TEST_CASE("a host reads a pack by path and by id, and the last one mounted wins") {
    const Game game;
    const std::string old_pack = game.scratch.path("old.pack");
    const std::string patch = game.scratch.path("patch.pack");
    for (const auto& [pack, text] : {std::pair(old_pack, "1"), std::pair(patch, "2")}) {
        game.put("a.scene", fmt::format(R"({{"nodes": [], "edition": {}}})", text));
        TestContext maker;
        REQUIRE(export_to(maker, game.root, pack) == SCONCE_OK);
        CHECK(maker.take_codes() == "SCN003");
    }

    TestContext host({.without = {"project", "import"}});
    const auto& assets = host.service<sconce_assets>();
    const auto acquire = [&](const std::string& reference, const char* kind = "scene") {
        const sconce_asset_request request{.kind = kind, .reference = reference.c_str()};
        return own(assets, assets.acquire, assets.release, &request);
    };
    const auto edition = [&](const Owned<sconce_asset>& asset) {
        sconce_asset_info info;
        check(assets.describe(assets.self, asset, &info));
        CHECK(reinterpret_cast<uintptr_t>(info.bytes) % 16 == 0);
        return static_cast<const char*>(info.bytes)[info.byte_count - 2];
    };

    const MountedPack base(host.context(), old_pack.c_str(), ".");
    auto over = std::make_unique<MountedPack>(host.context(), patch.c_str(), ".");
    CHECK(edition(acquire("assets\\a.scene")) == '2');
    {
        const auto held = acquire("id:" + game.id("a.scene"));
        over.reset();
        CHECK(edition(held) == '2');
    }
    CHECK(edition(acquire("./assets/a.scene")) == '1');

    CHECK_THROWS_AS(acquire("assets/a.scene", "texture"), Failure);
    CHECK_THROWS_AS(acquire("assets/b.scene"), Failure);
    CHECK(host.take_codes() == "AST008 AST001");
}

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
