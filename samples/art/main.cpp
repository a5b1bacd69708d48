// Makes one sample's art. README.md says how to run it.
#include "baking.hpp"
#include "fittings.hpp"
#include "masonry.hpp"
#include "models.hpp"
#include "ornaments.hpp"
#include "props.hpp"
#include "ruins.hpp"
#include "runner.hpp"
#include "scenery.hpp"

#include <cstdio>
#include <map>
#include <vector>

namespace sconce::art {
namespace {

void make(const std::string& sample, const std::filesystem::path& folder) {
    const Art banner{"banner", 144, 288, paint_banner};
    const Art gems{"gems", 128, 128, paint_gems};
    const Art panel{"panel", 64, 64, paint_panel, Relief::none};
    const Art flame{"flame", 80, 104, paint_flame, Relief::none};
    const Art haze{"haze", 128, 128, paint_haze, Relief::none};

    const std::map<std::string, std::vector<Art>> pictures = {
        {"demo",
         {{"wall", 512, 512, paint_wall, Relief::tiled},
          {"floor", 1280, 160, paint_floor},
          {"pillar", 144, 608, paint_pillar},
          {"arch", 384, 496, paint_arch},
          {"pedestal", 128, 144, paint_pedestal},
          {"sconce", 80, 120, paint_sconce},
          {"barrel", 112, 136, paint_barrel},
          {"orb", 128, 128, paint_orb},
          banner,
          gems,
          flame,
          haze}},
        {"headlights", {{"stones", 256, 256, paint_small_wall, Relief::tiled}}},
        {"materials",
         {{"runner", runner_side, runner_side, paint_runner_alone},
          {"crate", 80, 80, paint_crate},
          {"pane", 96, 96, paint_pane, Relief::none},
          panel,
          haze}},
        {"models",
         {{"enamel", 512, 64, paint_enamel, Relief::none},
          {"hall", 512, 256, paint_hall, Relief::none}}},
        {"normal-mapping", {{"carving", 512, 512, paint_carving, Relief::cutout, 40}, haze}},
        {"platformer",
         {{"platform", 576, 232, paint_platform, Relief::cutout, 32},
          {"arcade", 512, 608, paint_arcade, Relief::tiled},
          {"ledge", 192, 96, paint_ledge},
          {"gate", 256, 288, paint_gate},
          {"runner", 6 * runner_side, 2 * runner_side, paint_runner},
          {"lamp", 80, 224, paint_lamp},
          {"lantern", 64, 192, paint_lantern},
          {"crate", 80, 80, paint_crate},
          {"lift", 192, 48, paint_lift},
          {"grass", 512, 48, paint_grass, Relief::tiled},
          {"ivy", 112, 192, paint_ivy},
          {"mushrooms", 112, 80, paint_mushrooms},
          {"moon", 160, 160, paint_moon, Relief::none},
          {"mountains", 1024, 384, paint_mountains, Relief::none},
          {"town", 1024, 384, paint_town, Relief::none},
          panel,
          banner,
          gems,
          flame,
          haze}},
    };

    const auto found = pictures.find(sample);
    if (found == pictures.end()) {
        throw std::runtime_error("no sample with art is named '" + sample + "'");
    }
    std::filesystem::create_directories(folder);
    for (const Art& art : found->second) {
        bake(art, folder);
    }
    if (sample == "models") {
        write_cube(folder);
        write_lantern(folder);
    }
}

} // namespace
} // namespace sconce::art

int main(int argument_count, char** arguments) {
    if (argument_count != 3) {
        std::fputs("usage: make-art SAMPLE FOLDER\n", stderr);
        return 2;
    }

    try {
        sconce::art::make(arguments[1], arguments[2]);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "make-art: %s\n", error.what());
        return 1;
    }
    return 0;
}
