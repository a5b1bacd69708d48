#include "light_selection.hpp"
#include "support/stage.hpp"

#include <catch2/catch.hpp>

#include <cmath>

using namespace sconce::lighting;
using sconce::test::Random;

namespace {

/// World units are pixels of a viewport of 100 x 100.
constexpr sconce_open_view view{
    .viewport = {0, 0, 100, 100}, .to_screen = {1, 0, 0, 1, 0, 0}, .zoom = 1};

std::vector<uint64_t> ids_kept(const std::vector<sconce_light2d>& lights, size_t budget) {
    std::vector<SeenLight> seen;
    select_lights(lights, view, {.lights = budget}, seen);

    std::vector<uint64_t> ids;
    ids.reserve(seen.size());
    for (const SeenLight& each : seen) {
        ids.push_back(each.light->id);
    }
    return ids;
}

std::vector<uint32_t> lights_of(const TileLists& lists, uint32_t tile) {
    std::vector<uint32_t> lights;
    uint32_t link = tile;
    do {
        for (const uint16_t light : lists.links.at(link).lights) {
            lights.insert(lights.end(), light != 0 ? 1 : 0, light - 1U);
        }
        link = lists.links[link].next;
    } while (link != 0);
    return lights;
}

} // namespace

TEST_CASE("a tile lists exactly the lights that touch it, in their order") {
    Random random(GENERATE(1U, 2U, 3U));
    std::vector<ScreenCircle> lights(200);
    for (ScreenCircle& circle : lights) {
        circle = {random.between(-100, 400), random.between(-100, 300), random.between(0.1F, 120)};
    }
    const TileGrid grid = choose_grid(lights, 301, 203);
    TileLists lists;

    bin_lights(lights, grid, lists);

    const double side = 1 << grid.shift;
    for (int tile = 0; tile < grid.columns * grid.rows; ++tile) {
        const auto [row, column] = std::div(tile, grid.columns);
        std::vector<uint32_t> touching;
        for (uint32_t light = 0; light < lights.size(); ++light) {
            const auto [x, y, radius] = lights[light];
            if (std::hypot(x - std::clamp(x, column * side, (column + 1) * side),
                           y - std::clamp(y, row * side, (row + 1) * side)) < radius) {
                touching.push_back(light);
            }
        }
        REQUIRE(lights_of(lists, tile) == touching);
    }
}

TEST_CASE("the most lights, each over the largest view, fit the lists") {
    const std::vector<ScreenCircle> lights(SCONCE_MAX_LIGHTS2D, {0, 0, 1e40});
    const TileGrid grid = choose_grid(lights, 8192, 8192);
    TileLists lists;

    bin_lights(lights, grid, lists);

    CHECK(lists.links.size() <= TileLists::max_links);
    CHECK(lights_of(lists, grid.columns * grid.rows - 1).size() == lights.size());
}

TEST_CASE("lights that cannot shine into the view take none of the budget") {
    CHECK(ids_kept({{.id = 1, .x = -6},
                    {.id = 2, .intensity = 0},
                    {.id = 3, .x = -4},
                    {.id = 4, .x = -4, .y = -4}},
                   1) == std::vector<uint64_t>{3});
}

TEST_CASE("priority, then influence, then the id decide which lights stay") {
    std::vector<sconce_light2d> lights{
        {.id = 1, .x = 10, .y = 10},
        {.id = 2, .x = 50, .y = 70},
        {.id = 3, .x = 20, .y = 20, .intensity = 2},
        {.id = 4, .x = 30, .y = 30, .intensity = 0.1F, .priority = 1}};

    CHECK(ids_kept(lights, 1) == std::vector<uint64_t>{4});
    CHECK(ids_kept(lights, 2) == std::vector<uint64_t>{3, 4});
    CHECK(ids_kept(lights, 3) == std::vector<uint64_t>{1, 3, 4});
    std::reverse(lights.begin(), lights.end());
    CHECK(ids_kept(lights, 3) == std::vector<uint64_t>{4, 3, 1});
}
