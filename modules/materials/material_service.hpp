#pragma once

#include "material.hpp"

#include <sconce/cpp/plugin.hpp>
#include <sconce/material_states.h>
#include <sconce/texels.h>

namespace sconce::materials {

/// All the materials of a context, and their shaders.
struct Shelf {
    ShaderCache shaders;
    Pool<sconce_material, Material> materials{"material"};
    std::map<uint64_t, sconce_material> by_asset;
    uint64_t revision = 0;
};

/// The `materials` table.
class MaterialService : public Provider {
public:
    MaterialService(Context context, TextureStore& store);

    [[nodiscard]] Shelf& shelf() { return _shelf; }

private:
    void load(const char* reference, const sconce_origin* origin, sconce_material* out);
    void create(const char* json, const sconce_origin* origin, sconce_material* out);
    void retain(sconce_material material);
    void release(sconce_material material);
    void set(sconce_material material, const char* name, const sconce_value* value);
    void set_lane(sconce_material material, const char* name, uint32_t lane, float value);
    void get(sconce_material material, const char* name, uint32_t type, sconce_value* out) const;
    void reset(sconce_material material, const char* name, uint32_t* had_entry);
    void set_texture(sconce_material material, const char* name, sconce_texture texture);
    void describe(sconce_material material, const char* domain, const sconce_origin* origin,
                  sconce_material_info* out);
    void parameter(sconce_material material, uint32_t index, sconce_parameter* out) const;
    void revision(uint64_t* out) const;
    void state(sconce_material material, uint64_t* digest, uint32_t* timed) const;
    void bind(sconce_material material, const sconce_named_value* values, size_t value_count,
              sconce_draw* draw);

    sconce_material load_shader(const char* reference, const Origin& origin);
    sconce_material load_file(const char* reference, const Origin& origin);
    /// Null if no material has been loaded from the asset.
    sconce_material hold_shared(sconce_asset asset);
    sconce_material share(Material material);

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
    TextureStore& _store;
    uint32_t _block_slot = 0;
    uint32_t _maps_slot = 0;
    uint32_t _moved_maps_slot = 0;
    std::vector<uint32_t> _stand_in_block;
    std::vector<MapRecord> _map_records;
    Owned<sconce_texture> _white;
    Shelf _shelf;
    sconce_materials _table;
    sconce_material_states _states{.self = this, .state = method<&MaterialService::state>};
};

} // namespace sconce::materials
