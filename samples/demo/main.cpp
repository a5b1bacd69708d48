// Paints the demo's art into a folder. The build runs it.
#include "baking.hpp"
#include "masonry.hpp"
#include "props.hpp"

#include <cstdio>

int main(int argument_count, char** arguments) {
    using namespace sconce::demo;

    if (argument_count != 2) {
        std::fputs("usage: paint_demo FOLDER\n", stderr);
        return 2;
    }

    const Art pieces[] = {
        {"wall", 512, 512, paint_wall, Relief::tiled},
        {"floor", 1280, 160, paint_floor},
        {"pillar", 144, 608, paint_pillar},
        {"arch", 384, 496, paint_arch},
        {"pedestal", 128, 144, paint_pedestal},
        {"sconce", 80, 120, paint_sconce},
        {"banner", 144, 288, paint_banner},
        {"barrel", 112, 136, paint_barrel},
        {"gems", 128, 128, paint_gems},
        {"orb", 128, 128, paint_orb},
        {"flame", 80, 104, paint_flame, Relief::none},
        {"haze", 128, 128, paint_haze, Relief::none},
    };

    try {
        std::filesystem::create_directories(arguments[1]);
        for (const Art& art : pieces) {
            bake(art, arguments[1]);
        }
    } catch (const std::exception& error) {
        std::fprintf(stderr, "paint_demo: %s\n", error.what());
        return 1;
    }
    return 0;
}
