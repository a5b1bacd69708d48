// A project and its pack, as the first version wrote them. Neither is ever brought up to date.
#include "support/folders.hpp"
#include "support/picture.hpp"
#include "support/process.hpp"

#include <catch2/catch.hpp>

using namespace sconce::test;

namespace {

namespace fs = std::filesystem;

/// The scene is a row of cells of 16 pixels, each of which needs another part of the formats.
void check_draws_whole(const std::string& input, std::vector<std::string> options = {}) {
    const Scratch scratch;
    options.insert(options.end(), {"render", input, "--size", "128x16", "--time", "1", "-o",
                                   scratch.path("out.png")});
    const Outcome outcome = launch(options);
    CHECK(outcome.err.empty());
    INFO(outcome.err);
    REQUIRE(outcome.exit_code == 0);

    const int half = encode_srgb(0.5);
    const int slanted = encode_srgb(0.8);
    const Picture picture = Picture::load(scratch.path("out.png"));
    const std::tuple<const char*, int, Rgba> cells[] = {
        {"a frame, by its id", 8, green},
        {"a frame, by its name", 24, red},
        {"a material, a variant and an override", 40, {0, 0, half, 255}},
        {"a graph", 56, {half, half, 0, 255}},
        {"an instance", 72, {255, 0, 255, 255}},
        {"an animation", 88, {half, half, half, 255}},
        {"a normal that faces the light", 100, white},
        {"a normal that is slanted", 108, {slanted, slanted, slanted, 255}},
        {"a model", 120, {0, half, half, 255}}};
    for (const auto& [what, x, expected] : cells) {
        INFO(what);
        CHECK(difference(picture.at(x, 8), expected) <= 2);
    }
}

} // namespace

TEST_CASE("the first version's project opens whole, and is not rewritten") {
    const fs::path original = source_path("test/abi/formats");
    const Scratch copy;
    fs::copy(original, copy.path(), fs::copy_options::recursive);

    const Outcome imported = launch({"import", copy.path()});

    CHECK(imported.out == "10 imported, 0 cached, 0 failed\n");
    CHECK(imported.err.empty());
    check_draws_whole(copy.path());
    for (const fs::directory_entry& file : fs::directory_iterator(copy.path("assets"))) {
        CHECK(contents_of(file.path()) ==
              contents_of(original / "assets" / file.path().filename()));
    }
}

TEST_CASE("the first version's pack opens whole, with no importer or compiler") {
    const std::string pack = source_path("test/abi/formats/game.pack");

    CHECK(launch({"inspect", pack}).exit_code == 0);
    check_draws_whole(pack, {"--without=import", "--without=project", "--without=shader-compiler",
                             "--without=shader-graph", "--without=model-import"});
}
