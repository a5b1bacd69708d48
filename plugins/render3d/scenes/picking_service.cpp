#include "picking_service.hpp"

namespace sconce::render3d::scenes {
namespace {

using picking::Box;
using picking::Instances;

template <class Answer>
void give(const std::optional<Answer>& answer, Answer* out) {
    declared_size(out, "out");
    if (!answer) {
        throw Failure(SCONCE_NOT_FOUND);
    }
    write_sized(out, *answer);
}

void give(const Box& box, float* out) {
    required(out, "out");
    check(box.empty() ? SCONCE_NOT_FOUND : SCONCE_OK);
    box.write(out);
}

} // namespace

PickingService::PickingService(Context context, MeshInstances& instances, picking::Picker& picker)
    : Provider(context), _instances(instances), _picker(picker),
      _table{.self = this,
             .pick = method<&PickingService::pick>,
             .slot = method<&PickingService::slot>,
             .bounds = method<&PickingService::bounds>,
             .pick_scene = method<&PickingService::pick_scene>,
             .node_slot = method<&PickingService::node_slot>,
             .scene_bounds = method<&PickingService::scene_bounds>} {
    context.provide(_table);
}

void PickingService::pick(const sconce_mesh_instance* instances, size_t count, size_t stride,
                          const sconce_ray* ray, sconce_hit* out) {
    give(_picker.pick({instances, count, stride, "instances"}, read_sized(ray, "ray")), out);
}

void PickingService::slot(const sconce_mesh_instance* instance, uint32_t index,
                          sconce_mesh_slot* out) {
    give(_picker.slot(read_sized(instance, "instance"), index), out);
}

void PickingService::bounds(const sconce_mesh_instance* instances, size_t count, size_t stride,
                            float* out) {
    give(_picker.bounds({instances, count, stride, "instances"}), out);
}

template <class Use>
void PickingService::with_instances(sconce_scene scene, sconce_node only, const Use& use) {
    bool visited = false;
    auto visitor = [&](const sconce_extraction& extraction) {
        visited = true;
        return context().guard(
            [&] { use(picking::instances_in(_instances.list(extraction, only))); });
    };
    const auto& scenes = context().require<sconce_scenes>();
    check(scenes.visit(
        scenes.self, scene, mesh_component.name,
        [](void* with, const sconce_extraction* extraction) {
            return (*static_cast<decltype(visitor)*>(with))(*extraction);
        },
        &visitor));
    check(visited ? SCONCE_OK : SCONCE_NOT_FOUND);
}

void PickingService::pick_scene(sconce_scene scene, const sconce_ray* ray, sconce_hit* out) {
    with_instances(scene, {}, [&](const Instances& instances) {
        std::optional<sconce_hit> hit = _picker.pick(instances, read_sized(ray, "ray"));
        if (hit) {
            hit->node = _instances.node_of(std::exchange(hit->instance, 0));
        }
        give(hit, out);
    });
}

void PickingService::node_slot(sconce_scene scene, sconce_node node, uint32_t index,
                               sconce_mesh_slot* out) {
    // This refuses a stale node, which the visit would merely not come to.
    const auto& scenes = context().require<sconce_scenes>();
    std::array<float, 16> world{};
    check(scenes.world_matrix(scenes.self, node, world.data()));

    with_instances(scene, node, [&](const Instances& instances) {
        give(instances.size() > 0 ? _picker.slot(instances[0], index) : std::nullopt, out);
    });
}

void PickingService::scene_bounds(sconce_scene scene, float* out) {
    with_instances(scene, {},
                   [&](const Instances& instances) { give(_picker.bounds(instances), out); });
}

} // namespace sconce::render3d::scenes
