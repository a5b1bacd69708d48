#pragma once

#include "scene.hpp"

#include <sconce/assets.h>
#include <sconce/cpp/plugin.hpp>

namespace sconce::scene {

/// The `sconce.scenes` service. It checks handles and arguments, and hands the work on.
class Scenes : public Provider {
public:
    explicit Scenes(Context context);

    sconce_scenes table();

private:
    void create(sconce_scene* out);
    void load(const char* reference, sconce_scene* out);
    void save(sconce_scene scene, const char* path);
    void destroy(sconce_scene scene);

    void add_node(sconce_scene scene, sconce_node parent, const char* name, sconce_node* out);
    void remove_node(sconce_node node);
    void find_node(sconce_scene scene, const char* reference, sconce_node* out) const;

    void set_poses(const sconce_node* nodes, const sconce_pose* poses, size_t count, size_t stride);
    void set(sconce_node node, const char* property, const char* json);
    void get(sconce_node node, const char* property, sconce_writer out);

    void draw(sconce_scene scene, sconce_view view, const sconce_scene_draw* options);

    [[nodiscard]] Node& node_in(const Scene& scene, sconce_node node) const;

    const sconce_assets& _assets;
    const sconce_views& _views;
    Catalog _catalog;
    NodePool _nodes{"node"};
    Pool<sconce_scene, Scene> _scenes{"scene"}; ///< Last, since a scene takes its nodes with it.
};

} // namespace sconce::scene
