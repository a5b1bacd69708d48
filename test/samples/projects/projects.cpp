#include "sample.hpp"

#include <fmt/core.h>

#include <sstream>

using namespace sconce::test;
using Catch::Contains;

namespace {

namespace fs = std::filesystem;

const std::vector<std::string> projects = {"headlights", "materials", "models", "normal-mapping",
                                           "platformer"};

/// Where a card of the materials sample has its subject.
Area on_card(int column, int row, double x, double y, double reach) {
    return around(-15.6 + 7.8 * column + x, 7.7 - 7.25 * row + y, reach);
}

} // namespace

TEST_CASE("each sample draws with no diagnostic, as its pack does, and no file of it changes") {
    const std::string name = GENERATE(from_range(projects));
    CAPTURE(name);
    const Sample sample(name);
    const auto before = files_in(sample.path("assets"));

    const Picture picture = sample.render();
    sample.command({"export", sample.path(), "-o", sample.path("game.pack")});
    CHECK((files_in(sample.path("assets")) == before));

    fs::remove_all(sample.path("assets"));
    const Outcome outcome =
        launch({"render", sample.path("game.pack"), "-o", sample.path("pack.png"), "--size",
                "320x180", "--plugin-path", sample.path("build/plugins")});
    CHECK(outcome.exit_code == 0);
    CHECK(outcome.err.empty());
    CHECK(difference(picture, Picture::load(sample.path("pack.png"))) == 0);
}

TEST_CASE("the generator makes all of each sample's art as it is kept") {
    const std::string name = GENERATE(from_range(projects));
    const Scratch made;
    REQUIRE(run({build_path("samples/art/make-art"), name, made.path()}).exit_code == 0);

    const std::string folder = source_path("samples/" + name + "/assets/art/");
    auto kept = files_in(folder);
    for (const auto& file : files_in(made.path())) {
        CAPTURE(name, file.first);
        REQUIRE(kept.contains(file.first));
        // Another maths library may round a sine the other way.
        CHECK((
            kept.at(file.first) == file.second ||
            (file.first.ends_with(".png") && difference(Picture::load(made.path(file.first)),
                                                        Picture::load(folder + file.first)) <= 2)));
        kept.erase(file.first);
    }
    for (const auto& file : kept) {
        CHECK_THAT(file.first, Catch::EndsWith(".meta") || Catch::EndsWith(".json"));
    }
}

TEST_CASE("normal-mapping's one light shades the carving by its side, and the flat twin evenly") {
    const Sample sample("normal-mapping");
    // The two sides of the ray that points up from each sun.
    const auto left_over_right = [](const Picture& picture, double centre) {
        return light_in(picture, around(centre - 0.25, 3.75, 0.125)) /
               light_in(picture, around(centre + 0.25, 3.75, 0.125));
    };

    const Picture from_the_left = sample.render();
    const Picture from_the_right = sample.render({"--time", "2"});
    CHECK(left_over_right(from_the_left, 10) > 2);
    CHECK(left_over_right(from_the_right, 10) < 0.5);
    CHECK(left_over_right(from_the_left, -10) == Approx(1).margin(0.25));
    CHECK(left_over_right(from_the_right, -10) == Approx(1).margin(0.25));
}

TEST_CASE("materials uses every built-in material") {
    const Scratch scratch;
    const std::string scene = scratch.write(
        "a.scene", R"({"nodes": [{"components": {"Sprite": {"material": "builtin:?"}}}]})");
    const std::string error =
        launch({"render", scene, "-o", scratch.path("a.png"), "--size", "1x1"}).err;
    const size_t list = error.find("Use one of:");
    REQUIRE(list != std::string::npos);

    const std::string sample = contents_of(source_path("samples/materials/assets/main.scene"));
    std::istringstream names(error.substr(list + 11, error.find('\n', list) - list - 11));
    for (std::string name; names >> name;) {
        name.back() = '"';
        CHECK_THAT(sample, Contains("builtin:" + name));
    }
}

TEST_CASE("materials shows its order, its keys, its graph, its mesh and its second camera") {
    const Sample sample("materials");
    const Picture picture = sample.render();
    const auto cloak = [](int column, int row, double side) {
        return on_card(column, row, 1.7 * side, -0.4, 0.125);
    };

    // Where only two panes overlap, the later one gives three quarters of the colour.
    constexpr Rgba tints[] = {{0xff, 0x48, 0x38},
                              {0xff, 0xc0, 0x30},
                              {0x40, 0xd0, 0x70},
                              {0x30, 0xa0, 0xff},
                              {0xb0, 0x58, 0xff}};
    struct Overlap {
        int under;
        int over;
        Area area;
    };
    for (const Overlap& overlap : {Overlap{0, 1, on_card(4, 1, -1.8, -0.3, 0.0625)},
                                   Overlap{1, 3, on_card(4, 1, 0, -1.2, 0.0625)},
                                   Overlap{0, 2, on_card(4, 1, -0.9, 1.4, 0.0625)},
                                   Overlap{3, 4, on_card(4, 1, 1.8, -0.3, 0.0625)}}) {
        for (int lane = 0; lane < 3; ++lane) {
            const double expected = 0.75 * decode_srgb(tints[overlap.over][lane]) +
                                    0.1875 * decode_srgb(tints[overlap.under][lane]);
            CHECK(light_in(picture, overlap.area, lane) == Approx(expected).margin(0.02));
        }
    }

    CHECK(light_in(picture, cloak(0, 0, -1), 0) > 5 * light_in(picture, cloak(0, 0, -1), 2));
    CHECK(light_in(picture, cloak(3, 1, -1), 2) > 2 * light_in(picture, cloak(3, 1, -1), 0));
    CHECK(light_in(picture, cloak(3, 1, 1), 0) > 2 * light_in(picture, cloak(3, 1, 1), 1));
    CHECK(light_in(picture, on_card(4, 2, 0, 0.1, 0.125)) > 0.9);
    CHECK(light_in(picture, on_card(4, 2, 0, 2.1, 0.125)) < 0.3);
    const Area plastic = on_card(2, 2, 1.75, 0.2, 0.25);
    CHECK(light_in(picture, plastic, 0) > 5 * light_in(picture, plastic, 2));

    // The left ones are keyed to be white and gone, and the right ones stay.
    const Picture later = sample.render({"--time", "1.6"});
    CHECK(light_in(later, cloak(1, 0, -1)) > 0.99);
    CHECK(light_in(later, on_card(2, 0, -1.55, 0.1, 1), 0) <
          0.2 * light_in(picture, on_card(2, 0, -1.55, 0.1, 1), 0));
    CHECK(difference(cut(later, cloak(1, 0, 1)), cut(picture, cloak(1, 0, 1))) == 0);

    // Half way through their tweens, both are half way to the flash's colour.
    REQUIRE(run({build_path("bin/materials"), "0.5", sample.path("half.png")}).exit_code == 0);
    const Picture half = Picture::load(sample.path("half.png"));
    const double middle = (light_in(picture, cloak(0, 2, -1)) + decode_srgb(0xd0)) / 2;
    CHECK(light_in(half, cloak(0, 2, -1)) == Approx(middle).margin(0.03));
    CHECK(light_in(half, cloak(0, 2, 1)) == Approx(middle).margin(0.03));
}

TEST_CASE("models' glTF and GLB draw the same, and its cube is a mirror") {
    const Sample sample("models");
    const std::string scene = sample.path("assets/main.scene");
    const Picture picture = sample.render();

    for (const char* pointer : {"/nodes/5/instance", "/nodes/6/instance"}) {
        const bool first = std::string_view(pointer) == "/nodes/5/instance";
        sample.command({"doc", "set", scene, pointer,
                        fmt::format("art/lantern.{}#hierarchy", first ? "glb" : "gltf")});
    }
    sample.command({"doc", "set", scene, "/nodes/4/children/0/components/MeshRenderer/materials/0",
                    "builtin:Plastic"});
    const Picture swapped = sample.render();

    CHECK(light_in(picture, around(0, 0.3, 0.25), 0) > 0.9);
    CHECK(light_in(picture, around(12.5, 0.3, 0.25), 0) > 0.9);
    CHECK(difference(cut(picture, around(6.5, 1, 10)), cut(swapped, around(6.5, 1, 10))) == 0);

    // Its underside reflects the hall's dark blue floor, which plastic would not.
    const Area underside = around(-12, -1, 0.5);
    CHECK(light_in(picture, underside, 2) > 3 * light_in(picture, underside, 0));
    CHECK(light_in(swapped, underside, 2) < 3 * light_in(swapped, underside, 0));
}

TEST_CASE("headlights' switches drop the shadows, add a blue light and set the budget") {
    const Scratch scratch;
    const auto with = [&](std::vector<std::string> switches, const std::string& summary) {
        switches.insert(switches.begin(),
                        {build_path("bin/headlights"), "--png", scratch.path("a.png")});
        CHECK_THAT(run(switches).out, Contains(summary));
        return Picture::load(scratch.path("a.png"));
    };
    const Area shadow = around(6.4, 2.5, 0.125);
    const Area beam = around(6.4, 5, 0.5);
    const Area road = around(0, -7, 1);

    const Picture plain = with({}, "0 left out; 2 faces");
    CHECK(light_in(plain, shadow) < 0.1 * light_in(plain, beam));

    const Picture beacon = with({"--blue", "--no-shadows"}, "4 lights, 0 left out; 0 faces");
    CHECK(light_in(beacon, shadow) > 0.5 * light_in(beacon, beam));
    CHECK(light_in(beacon, road, 2) > 1.5 * light_in(plain, road, 2));

    const Picture starved = with({"--faces", "0"}, "2 left out; 0 faces");
    CHECK(light_in(starved, beam) < 0.1 * light_in(plain, beam));
}

TEST_CASE("the artist's tutorial runs as it is written") {
    const std::string page = contents_of(source_path("docs/tutorial-artist.md"));
    std::string script;
    for (size_t at = 0; (at = page.find("```sh\n", at)) != std::string::npos;) {
        at += 6;
        script += page.substr(at, page.find("```", at) - at);
    }

    // Smaller pictures show as much.
    const Scratch folder;
    const Outcome outcome =
        run({"env", "-C", folder.path(), "SCONCE=" + source_path(""), "BIN=" + build_path("bin"),
             "bash", "-euc", R"(sconce() { "$BIN/sconce" "${@/960x540/320x180}"; }; )" + script});
    INFO(outcome.err);
    REQUIRE(outcome.exit_code == 0);
    CHECK(outcome.err.empty());

    const auto picture = [&](const char* name) {
        return Picture::load(folder.path(fmt::format("courtyard/{}.png", name)));
    };
    const auto at = [](double x, double y) { return around(x * 22.5 / 16, y * 22.5 / 16, 0.5); };
    CHECK(light_in(picture("night"), at(13, 4)) < 0.5 * light_in(picture("day"), at(13, 4)));
    CHECK(light_in(picture("night"), at(-5.5, 0), 0) >
          2 * light_in(picture("day"), at(-5.5, 0), 0));
    CHECK(light_in(picture("level"), at(0.5, -5.5), 0) <
          0.5 * light_in(picture("night"), at(0.5, -5.5), 0));
    CHECK(difference(picture("level"), picture("shipped")) == 0);
}
