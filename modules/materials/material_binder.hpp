#pragma once

#include "material.hpp"

#include <sconce/texels.h>

namespace sconce::materials {

/// Gives the device what a draw reads of a material: its block, maps and hints.
class MaterialBinder {
public:
    MaterialBinder(Context context, const TextureStore& store);

    /// Sets the draw's program and blend. `values` stand in for the material's own, where they fit.
    void bind(const Look& look, std::span<const sconce_named_value> values, sconce_draw& draw);

private:
    /// Good until the next call.
    std::span<const uint32_t> block_with(const Layout& layout,
                                         std::span<const sconce_named_value> values);
    void bind_hints(const Layout& layout, std::span<const uint32_t> block) const;
    void bind_maps(const Layout& layout);
    void bind_texture(uint32_t slot, sconce_texture texture, const MapSettings& map);
    sconce_texture white();

    const sconce_gpu& _gpu;
    const sconce_textures& _textures;
    const sconce_texels& _texels;
    const TextureStore& _store;
    uint32_t _block_slot = 0;
    uint32_t _maps_slot = 0;
    uint32_t _moved_maps_slot = 0;
    std::vector<uint32_t> _stand_in_block;
    std::vector<MapRecord> _map_records;
    Owned<sconce_texture> _white;
};

} // namespace sconce::materials
