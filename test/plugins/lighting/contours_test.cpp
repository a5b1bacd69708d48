#include "contour.hpp"
#include "support/folders.hpp"
#include "support/process.hpp"
#include "tracing.hpp"
#include "walls.hpp"

#include <sconce/cpp/json.hpp>

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::lighting;
using namespace sconce::test;

namespace {

bool is_valid(const std::vector<Point>& points, bool closed = true) {
    return contour_fault(points, closed) == nullptr;
}

std::vector<Point> ring(size_t count) {
    std::vector<Point> points(count);
    for (size_t index = 0; index < count; ++index) {
        const float angle = 6.28F * static_cast<float>(index) / static_cast<float>(count);
        points[index] = {std::cos(angle), std::sin(angle)};
    }
    return points;
}

Silhouette silhouette(int side, const std::function<bool(int, int)>& solid) {
    Silhouette made{side, side, std::vector<uint8_t>(static_cast<size_t>(side) * side)};
    for (int at = 0; at < side * side; ++at) {
        made.solid[at] = solid(at % side, at / side) ? 1 : 0;
    }
    return made;
}

} // namespace

TEST_CASE("a contour has 3 to 256 finite points, no empty edge, and does not meet itself") {
    CHECK(is_valid(ring(3)));
    CHECK(is_valid(ring(256)));
    CHECK(is_valid({{0, 0}, {1, 0}, {2, 0}, {2, 1}}));
    CHECK(is_valid({{0, 0}, {1, 0}}, false));
    CHECK(is_valid({{0, 0}, {1, 0}, {1, 1}, {0, 0}}, false));
    CHECK(is_valid({{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}}, false));

    CHECK(!is_valid(ring(257)));
    CHECK(!is_valid({{0, 0}, {1, 0}}));
    CHECK(!is_valid({{0, 0}}, false));
    CHECK(!is_valid({{0, 0}, {1, 0}, {2, 0}}));
    CHECK(!is_valid({{0, 0}, {1, NAN}, {2, 3}}));
    CHECK(!is_valid({{0, 0}, {1, 0}, {1, 0}, {1, 1}}));
    CHECK(!is_valid({{0, 0}, {1, 0}, {1, 1}, {0, 0}}));
    CHECK(!is_valid({{0, 0}, {1, 0}, {0, 1}, {1, 1}}));
    CHECK(!is_valid({{0, 0}, {4, 0}, {4, 2}, {2, 0}, {0, 2}}));
    CHECK(!is_valid({{0, 0}, {2, 0}, {1, 0}}, false));
}

TEST_CASE("a traced shape is a valid contour that keeps to its tolerance") {
    const double tolerance = GENERATE(0.0, 1.0, 3.0);
    const auto depth = [](double x, double y) {
        return 14 + 6 * std::sin(3 * std::atan2(y - 24, x - 24)) - std::hypot(x - 24, y - 24);
    };

    const Trace trace = trace_contour(
        silhouette(48, [&](int x, int y) { return depth(x + 0.5, y + 0.5) > 0; }), tolerance);

    REQUIRE(is_valid(trace.points));
    CHECK(trace.points.size() < (tolerance > 0 ? 40 : 256));
    for (int at = 0; at < 48 * 48; ++at) {
        const auto [row, column] = std::div(at, 48);
        const Point center{static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F};
        double nearest = 1e9;
        each_edge(trace.points, true, [&](Point start, Point end) {
            nearest = std::min(nearest, std::sqrt(square_distance_to_edge(center, start, end)));
        });
        REQUIRE((nearest <= tolerance ||
                 encloses(trace.points, center) == (depth(center[0], center[1]) > 0)));
    }
}

TEST_CASE("any picture with a solid texel is traced to a valid contour") {
    Random random(5);
    for (int round = 0; round < 200; ++round) {
        const int side = 1 + random.below(round < 190 ? 12 : 150);
        const int density = 30 + random.below(60);
        const Silhouette noise = silhouette(
            side, [&](int x, int y) { return x + y == 0 || random.below(100) < density; });

        CAPTURE(round);
        REQUIRE(is_valid(trace_contour(noise, random.between(0, 3)).points));
    }
}

TEST_CASE("occluder trace gives the largest shape, in the space of a default sprite") {
    const Scratch scratch;
    const std::string image =
        scratch.write("a.png", Picture::drawn(64, 32, [](int x, int y) {
                                   const bool solid =
                                       (x >= 32 && y < 24) || (x / 4 == 1 && y / 4 == 1);
                                   return Rgba{9, 9, 9, solid ? 200 : 100};
                               }).png());

    if (const std::string settings = GENERATE("", R"("maxSize": 32)", R"("role": "cookie-mask")");
        !settings.empty()) {
        scratch.write("a.png.meta", R"({"settings": {)" + settings + "}}");
    }

    const Outcome outcome = launch({"occluder", "trace", image, "--json"});

    CHECK(outcome.exit_code == 0);
    const Json result = Json::parse(outcome.out, {}, "TEST");
    CHECK(result.at("points").dump() == "[[0, 0.5], [0, -0.25], [1, -0.25], [1, 0.5]]");
    CHECK_THAT(outcome.out, Catch::Contains("2 separate shapes"));

    const Outcome empty = launch({"occluder", "trace", image, "--threshold", "0.9"});
    CHECK(empty.exit_code == 1);
    CHECK_THAT(empty.err, Catch::Contains("a.png") && Catch::Contains("LGT004"));
}

TEST_CASE("occluder trace cuts out a frame, however its sheet is stored") {
    const Scratch scratch;
    const std::string image =
        scratch.write("a.png", Picture::drawn(64, 32, [](int x, int y) {
                                   return Rgba{9, 9, 9, x < 32 || (x >= 48 && y < 8) ? 255 : 0};
                               }).png());
    scratch.write("a.json", R"({"frames": {
        "plain": {"frame": {"x": 32, "y": 0, "w": 32, "h": 32}},
        "packed": {"frame": {"x": 40, "y": 0, "w": 16, "h": 24}, "rotated": true,
                   "spriteSourceSize": {"x": 8, "y": 8, "w": 16, "h": 24},
                   "sourceSize": {"w": 32, "h": 32}}}})");
    const std::string settings = GENERATE("", R"("compression": "bc3")", R"("role": "cookie-mask")",
                                          R"("role": "data", "compression": "bc5", "maxSize": 32)");
    scratch.write("a.png.meta", R"({"settings": {)" + settings + "}}");
    const auto traced = [&](const char* frame) {
        const Outcome outcome = launch({"occluder", "trace", image + frame, "--json"});
        return Json::parse(outcome.out, {}, "TEST").at("points").dump();
    };

    CAPTURE(settings);
    CHECK(traced("#plain") == "[[0, 0.5], [0, 0.25], [0.5, 0.25], [0.5, 0.5]]");
    // Upright, the solid texels are the top left 8 x 16 of the area, which starts at 8, 8.
    CHECK(traced("#packed") == "[[-0.25, 0.25], [-0.25, -0.25], [0, -0.25], [0, 0.25]]");
}
