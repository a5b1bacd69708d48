
#include "support/folders.hpp"
#include "support/picture.hpp"

#include <sconce/cpp/normal_convention.hpp>

#include <catch2/catch.hpp>

#include <cmath>
#include <random>

namespace sconce::test {
namespace {

bool seems_down(const Picture& map) {
    return infer_normal_y({map.pixels.data(), static_cast<uint32_t>(map.width),
                           static_cast<uint32_t>(map.height)}) == NormalY::down;
}

Picture flipped(Picture map) {
    flip_green(map.pixels);
    return map;
}

/// The map, with green up, of a height over the square from -1 to 1.
Picture surface(int side, const std::function<double(double x, double y)>& height) {
    const double step = 1.0 / side;
    return Picture::drawn(side, side, [&](int column, int row) {
        const double x = (2 * column + 1) * step - 1;
        const double y = 1 - (2 * row + 1) * step;
        const double along_x = (height(x + step, y) - height(x - step, y)) / (2 * step);
        const double along_y = (height(x, y + step) - height(x, y - step)) / (2 * step);
        const double length = std::hypot(along_x, along_y, 1.0);
        return normal_texel(-along_x / length, -along_y / length);
    });
}

double bevel(double x, double y) {
    return 0.6 * std::min({1 - std::abs(x), 1 - std::abs(y), 0.5});
}

double waves(double x, double y) {
    return 0.15 * std::sin(4 * x) * std::cos(3 * y);
}

double bowl(double x, double y) {
    return -0.5 * std::exp(-4 * (x * x + y * y));
}

TEST_CASE("the corpus's sprite normal maps have green down, and their flipped copies up") {
    if (skip_without_corpus()) {
        return;
    }
    const char* name = GENERATE("gdquest/simplebrick_n.png", "gdquest/spritesheet_n.png",
                                "godot-lights/godot_normal.png");
    const Picture map = Picture::load(corpus_path(std::string("sprites/") + name));

    CHECK(seems_down(map));
    CHECK_FALSE(seems_down(flipped(map)));
}

TEST_CASE("glTF normal maps, which have green up by definition, are left as they are") {
    if (skip_without_corpus()) {
        return;
    }
    const char* name = GENERATE("Box With Spaces/glTF/Normal Map.png",
                                "NormalTangentTest/glTF/NormalTangentTest_Normal.png",
                                "WaterBottle/glTF/WaterBottle_normal.png");

    CHECK_FALSE(seems_down(Picture::load(corpus_path(std::string("gltf/khronos/") + name))));
}

TEST_CASE("curved surfaces tell their convention") {
    const int side = GENERATE(32, 64, 256);
    const int shape = GENERATE(0, 1, 2, 3);
    CAPTURE(side, shape);
    const std::array heights = {bevel, waves, bowl};
    const Picture map = shape == 3 ? dome_normals(side) : surface(side, heights.at(shape));

    CHECK_FALSE(seems_down(map));
    CHECK(seems_down(flipped(map)));
}

TEST_CASE("a dome with green up is never flipped, however small") {
    for (int side = 1; side < 32; ++side) {
        CHECK_FALSE(seems_down(dome_normals(side)));
    }
}

TEST_CASE("waves with green up are never flipped, whichever way they run") {
    for (int turn = 0; turn < 24; ++turn) {
        const double angle = turn * 0.131;
        CHECK_FALSE(seems_down(surface(48, [angle](double x, double y) {
            return 0.1 * std::sin(9 * (x * std::cos(angle) + y * std::sin(angle)));
        })));
    }
}

TEST_CASE("flat and leaning maps, sheets and patches are never flipped") {
    const double lean_x = GENERATE(0.0, -0.1, 0.25, 0.6);
    const double lean_y = GENERATE(0.0, 0.1, -0.1, -0.25, 0.6);
    CAPTURE(lean_x, lean_y);
    const auto patch = [&](const std::function<bool(int, int)>& inside, Rgba outside) {
        return Picture::drawn(64, 64, [&](int x, int y) {
            return inside(x, y) ? normal_texel(lean_x, lean_y) : outside;
        });
    };

    for (const Rgba& other :
         {normal_texel(0, 0), normal_texel(-lean_x, lean_y), normal_texel(-lean_x, -lean_y)}) {
        CHECK_FALSE(seems_down(patch([](int, int) { return true; }, other)));
        CHECK_FALSE(seems_down(patch([](int x, int) { return x < 32; }, other)));
        CHECK_FALSE(seems_down(patch([](int, int y) { return y < 32; }, other)));
        CHECK_FALSE(seems_down(patch([](int x, int y) { return (x + y) % 16 < 8; }, other)));
        CHECK_FALSE(
            seems_down(patch([](int x, int y) { return (x / 8 + y / 8) % 2 == 0; }, other)));
        CHECK_FALSE(
            seems_down(patch([](int x, int y) { return std::hypot(x - 32, y - 32) < 24; }, other)));
    }
}

TEST_CASE("noise is never flipped") {
    std::mt19937 random(1);
    for (int trial = 0; trial < 600; ++trial) {
        const int side = 4 << trial % 5;
        const double reach = trial % 2 == 0 ? 0.05 : 0.6;
        std::uniform_real_distribution<double> lean(-reach, reach);

        CHECK_FALSE(seems_down(Picture::drawn(side, side, [&](int, int) {
            const double x = lean(random);
            return normal_texel(x, lean(random));
        })));
    }
}

TEST_CASE("what lies under zero alpha is not evidence") {
    Picture map = flipped(dome_normals(64));
    for (size_t alpha = 3; alpha < map.pixels.size(); alpha += 4) {
        map.pixels[alpha] = 0;
    }

    CHECK_FALSE(seems_down(map));
}

} // namespace
} // namespace sconce::test
