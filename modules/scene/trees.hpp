#pragma once

#include "scenes.hpp"

#include <sconce/scene_trees.h>

namespace sconce::scene {

/// The `sconce.scene_trees` service.
class Trees : public Provider {
public:
    Trees(Context context, Scenes& scenes) : Provider(context), _scenes(scenes) {}

    sconce_scene_trees table();

private:
    void settle(sconce_scene scene, sconce_node* first, uint64_t* revision);
    void describe(sconce_node node, sconce_node_info* out) const;
    void component(sconce_node node, uint32_t index, const char** name, uint32_t* valid) const;
    void pointer(sconce_node node, sconce_writer out) const;
    void node_at(sconce_scene scene, const char* pointer, sconce_node* out) const;
    void find(sconce_scene scene, const char* reference, sconce_node* out) const;
    void reference(sconce_node node, sconce_writer out) const;
    void preview(sconce_node node, const char* property, const char* json, sconce_writer refusal);

    void camera(sconce_scene scene, uint32_t index, sconce_node* node, sconce_camera* out,
                uint32_t* draws);
    void draw(sconce_scene scene, sconce_view view, const sconce_camera* camera,
              const sconce_scene_look* look);

    void pick(sconce_scene scene, const float* area, uint32_t layers, sconce_writer out);
    void box(sconce_node node, float* out) const;

    Scene& settled(sconce_scene scene);
    [[nodiscard]] Node& existing(sconce_node node) const;

    Scenes& _scenes;
};

} // namespace sconce::scene
