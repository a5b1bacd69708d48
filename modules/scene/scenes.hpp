#pragma once

#include "reloader.hpp"

#include <sconce/assets.h>
#include <sconce/cpp/plugin.hpp>
#include <sconce/node_data.h>

namespace sconce::scene {

/// Systems hold pointers into a scene while it is drawn.
inline Scene& changeable(Scene& scene) {
    if (scene.drawing) {
        misuse("a scene cannot be changed, saved or drawn again while it is being drawn");
    }
    return scene;
}

/// Runs `body`, which calls systems and returns a status, with the scene held still.
template <class Body>
sconce_status while_drawing(Scene& scene, const Body& body) {
    const bool was_drawing = std::exchange(scene.drawing, true);
    sconce_status status = SCONCE_OK;
    const sconce_status thrown = scene.context().guard([&] { status = body(); });
    scene.drawing = was_drawing;
    return thrown != SCONCE_OK ? thrown : status;
}

/// The `sconce.scenes` service. It checks handles and arguments, and hands the work on.
class Scenes : public Provider {
public:
    explicit Scenes(Context context);

    sconce_scenes table();
    sconce_node_data data_table() {
        return {.self = this,
                .read = method<&Scenes::read_data>,
                .relatives = method<&Scenes::relatives>};
    }
    sconce_reloader reloader_table() { return _reloader.table(); }

    [[nodiscard]] Scene& scene_of(sconce_scene scene) const { return *_scenes[scene]; }
    /// Null for a node that is gone.
    [[nodiscard]] Node* node_of(sconce_node node) const {
        const auto* found = _nodes.find(node);
        return found != nullptr ? found->get() : nullptr;
    }
    /// These two bring the node's scene up to date with the materials.
    [[nodiscard]] Node& to_read(sconce_node node) const;
    [[nodiscard]] Node& to_change(sconce_node node) const;
    /// Brings the draw list up to date, and has the systems pose nodes. Returns their status.
    sconce_status prepare(Scene& scene, sconce_scene handle, float blend);
    void animate(sconce_node node, const char* json);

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
    void relatives(sconce_node node, sconce_node* child, sconce_node* next) const;
    void read_data(sconce_node node, const char* component, const char* field, void* out,
                   size_t size) const;

    void draw(sconce_scene scene, sconce_view view, const sconce_scene_draw* options);

    void copy(sconce_scene scene, sconce_scene* out);
    void set_previous_poses(const sconce_node* nodes, const sconce_pose* poses, size_t count,
                            size_t stride);

    void set_override(sconce_node node, const char* name, const sconce_value* value) const;
    void set_override_lane(sconce_node node, const char* name, uint32_t lane, float value) const;
    void get_override(sconce_node node, const char* name, uint32_t type, sconce_value* out) const;
    void reset_override(sconce_node node, const char* name, uint32_t* had_entry) const;

    void set_time(sconce_scene scene, double seconds);
    void tween(sconce_node node, const char* property, const sconce_tween* tween);
    void stop(sconce_node node, const char* property);

    using Visitor = sconce_status (*)(void* with, const sconce_extraction* extraction);

    void parse(const char* text, const char* file, sconce_scene* out);
    void world_matrix(sconce_node node, float* out);
    void visit(sconce_scene scene, const char* component, Visitor visitor, void* with);

    [[nodiscard]] std::unique_ptr<Scene> make_scene(Document document);
    [[nodiscard]] uint32_t free_edition() const;
    /// Fails unless every node can take its pose. `poses` may be null.
    void check_poses(const sconce_node* nodes, const sconce_pose* poses, size_t count,
                     size_t stride) const;
    [[nodiscard]] Node& node_in(const Scene& scene, sconce_node node) const;

    const sconce_assets& _assets;
    const sconce_views& _views;
    Catalog _catalog;
    NodePool _nodes{"node"};
    ScenePool _scenes{"scene"}; ///< After the nodes, since a scene takes its own with it.
    Reloader _reloader{context(), _scenes, _nodes, _catalog};
};

} // namespace sconce::scene
