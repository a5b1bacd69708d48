// A project with every kind of asset, through the real importers to a picture and a pack.
#include "exporting.hpp"
#include "support/fonts.hpp"
#include "support/process.hpp"
#include "support/stage.hpp"

#include <sconce/cpp/digest.hpp>

#include <catch2/catch.hpp>

#include <thread>

namespace sconce::test {
namespace {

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

} // namespace sconce::test
