#pragma once

#include "region_table.hpp"

namespace sconce::render2d {

/// A style, with what its material asks of the region table.
struct Look {
    sconce_sprite_style style;                           ///< Its material is never null.
    std::array<uint32_t, SCONCE_MAX_CHANNELS> columns{}; ///< Of the shader's channels; 0 for none.
    Maps maps{};
    bool hides = false; ///< As in `sconce_material_info`.
};

/// Fails unless the material is a live one for sprites.
inline Look look_of(const sconce_sprite_style& style, const sconce_materials& materials,
                    RegionTable& table) {
    sconce_material_info info;
    check(materials.describe(materials.self, style.material, "sprite", &info));

    Look look{.style = style, .hides = info.hides != 0};
    for (size_t channel = 0; channel < info.channel_count; ++channel) {
        look.columns[channel] = table.column_of(info.channels[channel]);
        look.maps[look.columns[channel]] = info.maps[channel].id;
    }
    return look;
}

} // namespace sconce::render2d
