#pragma once

#include "../picking/picker.hpp"
#include "mesh_instances.hpp"

namespace sconce::render3d::scenes {

/// The `sconce.picking` service.
class PickingService : public Provider {
public:
    PickingService(Context context, MeshInstances& instances, picking::Picker& picker);

private:
    void pick(const sconce_mesh_instance* instances, size_t count, size_t stride,
              const sconce_ray* ray, sconce_hit* out);
    void slot(const sconce_mesh_instance* instance, uint32_t index, sconce_mesh_slot* out);
    void bounds(const sconce_mesh_instance* instances, size_t count, size_t stride, float* out);

    void pick_scene(sconce_scene scene, const sconce_ray* ray, sconce_hit* out);
    void node_slot(sconce_scene scene, sconce_node node, uint32_t index, sconce_mesh_slot* out);
    void scene_bounds(sconce_scene scene, float* out);

    /// Calls `use` with the instances of a scene, or of `only` that node.
    template <class Use>
    void with_instances(sconce_scene scene, sconce_node only, const Use& use);

    MeshInstances& _instances;
    picking::Picker& _picker;
    sconce_picking _table;
};

} // namespace sconce::render3d::scenes
