#pragma once

#include <sconce/cpp/plugin.hpp>
#include <sconce/gltf.h>

namespace sconce::model_import {

/// The `sconce.gltf` service. It has no state, so any thread may call it.
class GltfService : public Provider {
public:
    explicit GltfService(Context context) : Provider(context) { context.provide(_table); }

private:
    void list_materials(const char* path, sconce_writer out) const;
    void read_material(const char* path, uint32_t index, sconce_gltf_images images,
                       sconce_writer out) const;

    sconce_gltf _table{.self = this,
                       .list_materials = method<&GltfService::list_materials>,
                       .read_material = method<&GltfService::read_material>};
};

} // namespace sconce::model_import
