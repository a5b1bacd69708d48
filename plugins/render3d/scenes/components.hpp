/// The 3D components, as scenes hold them.
#pragma once

#include <sconce/assets.h>
#include <sconce/components.h>
#include <sconce/cpp/values.hpp>
#include <sconce/meshes.h>

namespace sconce::render3d::scenes {

struct MeshRenderer {
    sconce_mesh mesh{};
    sconce_list materials{};
    sconce_list weights{};
    sconce_list joints{};
    sconce_list inverse_binds{};
    uint32_t cast_shadows = 1;
};

struct Animator {
    sconce_list clip{};
    float time = 0;
    float speed = 1;
    uint32_t loop = 1;
};

struct Clips {
    sconce_asset source{};
};

struct Environment3D {
    sconce_texture map{};
    sconce_node camera{};
    Vec4 ambient{0, 0, 0, 1};
    float intensity = 1;
    float rotation = 0;
    uint32_t skybox = 0;
    uint32_t studio = 0;
    float exposure = 1;
    uint32_t tone_map = SCONCE_TONE_MAP_NONE;
    int32_t shadow_faces = 12;
    int32_t shadow_resolution = 512;
};

extern const sconce_component mesh_component;
extern const sconce_component animator_component;
extern const sconce_component clips_component;
extern const sconce_component environment_component;
extern const sconce_component punctual_light_component;
extern const sconce_component camera_component;
extern const sconce_system camera_system;

template <class Item>
std::span<const Item> items_of(const sconce_list& list) {
    return {static_cast<const Item*>(list.items), list.count};
}

} // namespace sconce::render3d::scenes
