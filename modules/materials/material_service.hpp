#pragma once

#include "material.hpp"
#include "texture_store.hpp"

#include <sconce/cpp/plugin.hpp>
#include <sconce/materials.h>
#include <sconce/texels.h>

namespace sconce::materials {

/// The `materials` table.
class MaterialService : public Provider {
public:
    MaterialService(Context context, const TextureStore& store);

private:
    void load(const char* reference, const sconce_origin* origin, sconce_material* out);
    void create(const char* json, const sconce_origin* origin, sconce_material* out);
    void retain(sconce_material material);
    void release(sconce_material material);
    void set_floats(sconce_material material, const char* name, const float* lanes, uint32_t count);
    void set_texture(sconce_material material, const char* name, sconce_texture texture);
    void describe(sconce_material material, const char* domain, sconce_material_info* out) const;
    void bind(sconce_material material, sconce_draw* draw);

    void bind_texture(uint32_t slot, sconce_texture texture);
    sconce_texture white();

    const sconce_gpu& _gpu;
    const sconce_textures& _textures;
    const sconce_texels& _texels;
    const TextureStore& _store;
    uint32_t _block_slot = 0;
    Owned<sconce_texture> _white;
    ShaderCache _shaders;
    Pool<sconce_material, Material> _pool{"material"};
    std::map<uint64_t, sconce_material> _by_asset;
    sconce_materials _table;
};

} // namespace sconce::materials
