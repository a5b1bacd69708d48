#include "support/folders.hpp"
#include "support/picture.hpp"
#include "support/process.hpp"

#include <sconce/cpp/json.hpp>

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;

TEST_CASE("inspect describes an image with no GPU, and a scene") {
    const Scratch folder;
    const std::string image = folder.write("a.png", Picture::filled(5, 3, {}).png());

    const Outcome outcome = launch({"inspect", image, "--without", "gpu", "--json"});

    CHECK(outcome.exit_code == 0);
    const Json result = Json::parse(outcome.out, {}, "TST001");
    CHECK(result.at("width").number() == 5);
    CHECK(result.at("height").number() == 3);
    CHECK(result.at("levels").number() == 1);

    CHECK(launch({"inspect", folder.write("a.scene", R"({"nodes": [{}, {}]})")}).out ==
          "kind: scene\nnodes: 2\n");
}

TEST_CASE("inspect writes an image's pixels, or one channel as opaque grey") {
    const auto [channel, expected] = GENERATE(table<std::string, Rgba>({{"rgba", {10, 20, 30, 0}},
                                                                        {"rgb", {10, 20, 30, 255}},
                                                                        {"r", {10, 10, 10, 255}},
                                                                        {"g", {20, 20, 20, 255}},
                                                                        {"b", {30, 30, 30, 255}},
                                                                        {"a", {0, 0, 0, 255}}}));
    const Scratch folder;
    const std::string image = folder.write("a.png", Picture::filled(5, 3, {10, 20, 30, 0}).png());
    const std::string output = folder.path("out.png");

    CHECK(launch({"inspect", image, "-o", output, "--channel", channel}).exit_code == 0);

    CHECK(difference(Picture::load(output), Picture::filled(5, 3, expected)) == 0);
}

TEST_CASE("inspect never overwrites its source") {
    const Scratch folder;
    const std::string bytes = Picture::filled(2, 2, {1, 2, 3, 4}).png();
    const std::string image = folder.write("a.png", bytes);

    const Outcome outcome =
        launch({"inspect", image, "-o", folder.path("./a.png"), "--channel", "r"});

    CHECK(outcome.exit_code == 1);
    CHECK_THAT(outcome.err, Contains("SCN032"));
    CHECK(contents_of(image) == bytes);
}

TEST_CASE("inspect writes nothing for a file that is absent, broken or no image") {
    const Scratch folder;
    folder.write("cut.png", Picture::filled(9, 9, {}).png().substr(0, 40));
    folder.write("a.scene", R"({"nodes": []})");
    const std::string input = folder.path(GENERATE("absent.png", "cut.png", "a.scene"));

    const Outcome outcome = launch({"inspect", input, "-o", folder.path("out.png")});

    CHECK(outcome.exit_code == 1);
    CHECK_THAT(outcome.err, Catch::StartsWith(input + ": error"));
    CHECK_FALSE(std::filesystem::exists(folder.path("out.png")));
}

TEST_CASE("a channel with no output is wrong usage") {
    CHECK(launch({"inspect", "a.png", "--channel", "r"}).exit_code == 2);
}
