#pragma once

#include "material_binder.hpp"

#include <sconce/cpp/plugin.hpp>
#include <sconce/material_states.h>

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

    const sconce_textures& _textures;
    TextureStore& _store;
    MaterialBinder _binder;
    Shelf _shelf;
    sconce_materials _table;
    sconce_material_states _states{.self = this, .state = method<&MaterialService::state>};
};

} // namespace sconce::materials
