#include "picker.hpp"

#include <sconce/cpp/contents.hpp>
#include <sconce/cpp/values.hpp>

#include <glm/geometric.hpp>

namespace sconce::render3d::picking {
namespace {

Ray checked_ray(const sconce_ray& given) {
    const glm::dvec3 direction(given.direction[0], given.direction[1], given.direction[2]);
    if (!all_finite(given.origin) || !all_finite(given.direction) || direction == glm::dvec3(0) ||
        !(given.reach >= 0)) {
        misuse("a ray must be finite, with a direction that is not 0 and a reach of 0 or more");
    }
    return {{given.origin[0], given.origin[1], given.origin[2]},
            glm::normalize(direction),
            std::min(given.reach, FLT_MAX)};
}

double entry_into(const Shape& shape, size_t batch, const Transform& world, const Ray& ray) {
    const MeshBatch& part = shape.mesh().batches[batch];
    const Box box = part.mode == MeshMode::triangles && part.index_count > 0
                        ? shape.rough_bounds(batch)
                        : Box();
    return box.empty() ? INFINITY : ray.entry(box.moved(world));
}

sconce_hit hit_of(const MeshArtifact& mesh, size_t batch, const Ray& ray,
                  const Crossing& crossing) {
    const MeshSlot& slot = mesh.slots[mesh.batches[batch].slot];
    sconce_hit hit{.slot = slot.number,
                   .triangle = crossing.triangle,
                   .distance = static_cast<float>(crossing.distance)};
    for (size_t earlier = slot.first_batch; earlier < batch; ++earlier) {
        const MeshBatch& part = mesh.batches[earlier];
        hit.triangle += part.mode == MeshMode::triangles ? part.index_count / 3 : 0;
    }

    const glm::vec3 point = ray.origin + crossing.distance * ray.direction;
    const glm::vec3 normal = glm::normalize(crossing.normal);
    for (int axis = 0; axis < 3; ++axis) {
        hit.point[axis] = point[axis];
        hit.normal[axis] = normal[axis];
        hit.shares[axis] = static_cast<float>(crossing.shares[axis]);
    }
    return hit;
}

} // namespace

Picker::Picker(Context context)
    : _meshes(context.require<sconce_meshes>()), _materials(context.require<sconce_materials>()) {}

Shape* Picker::shape_of(const sconce_mesh_instance& instance) {
    if ((instance.material_count > 0 && instance.materials == nullptr) ||
        (instance.joint_count > 0 && instance.joints == nullptr) ||
        (instance.weight_count > 0 && instance.weights == nullptr)) {
        misuse("an instance counts materials, joints or weights, and the array is null");
    }
    sconce_mesh_info info;
    check(_meshes.describe(_meshes.self, instance.mesh, &info));

    Kept& kept = _kept.obtain(instance.mesh);
    if (!kept.shape || kept.mesh.id != instance.mesh.id || kept.revision != info.revision) {
        kept = {instance.mesh, info.revision,
                Shape(read_mesh_artifact(contents_as_bytes(info), "", "MDL044"))};
    }
    return kept.shape && kept.shape->pose(instance) ? &*kept.shape : nullptr;
}

std::optional<sconce_mesh_slot> Picker::slot_of(const sconce_mesh_instance& instance,
                                                uint32_t index) const {
    sconce_mesh_slot slot;
    const sconce_status status = _meshes.slot(_meshes.self, instance.mesh, index, &slot);
    if (status == SCONCE_NOT_FOUND) {
        return std::nullopt;
    }
    check(status);

    if (slot.number - 1 < instance.material_count && instance.materials[slot.number - 1].id != 0) {
        slot.material = instance.materials[slot.number - 1];
    }
    return slot;
}

bool Picker::draws_backs(const sconce_mesh_instance& instance, uint32_t slot) const {
    const std::optional<sconce_mesh_slot> found = slot_of(instance, slot);
    sconce_material_info info;
    return found &&
           _materials.describe(_materials.self, found->material, "mesh3d", instance.origin,
                               &info) == SCONCE_OK &&
           info.double_sided != 0;
}

void Picker::list_candidates(const Instances& instances, const Ray& ray, uint32_t layers) {
    _candidates.clear();
    for (size_t index = 0; index < instances.size(); ++index) {
        const sconce_mesh_instance instance = instances[index];
        const Shape* shape = (instance.layers & layers) != 0 ? shape_of(instance) : nullptr;
        const Transform world = transform_of(instance.world);

        double entry = INFINITY;
        for (size_t batch = 0; shape != nullptr && batch < shape->mesh().batches.size(); ++batch) {
            entry = std::min(entry, entry_into(*shape, batch, world, ray));
        }
        if (entry <= ray.reach) {
            _candidates.push_back({entry, index});
        }
    }
    std::sort(_candidates.begin(), _candidates.end());
}

std::optional<sconce_hit> Picker::pick_one(const sconce_mesh_instance& instance, Ray& ray,
                                           bool both_sides) {
    Shape& shape = *shape_of(instance);
    const Transform world = transform_of(instance.world);
    std::optional<sconce_hit> hit;
    for (size_t batch = 0; batch < shape.mesh().batches.size(); ++batch) {
        if (entry_into(shape, batch, world, ray) > ray.reach) {
            continue;
        }

        const bool backs = both_sides || draws_backs(instance, shape.mesh().batches[batch].slot);
        if (const auto crossing = shape.cross(batch, world, ray, backs)) {
            hit = hit_of(shape.mesh(), batch, ray, *crossing);
            ray.reach = std::nextafter(crossing->distance, -1.0);
        }
    }
    return hit;
}

std::optional<sconce_hit> Picker::pick(const Instances& instances, const sconce_ray& given) {
    Ray ray = checked_ray(given);
    list_candidates(instances, ray, given.layers);

    std::optional<sconce_hit> nearest;
    for (const auto& [entry, index] : _candidates) {
        if (entry > ray.reach) {
            break;
        }
        if (auto hit =
                pick_one(instances[index], ray, (given.flags & SCONCE_RAY_BOTH_SIDES) != 0)) {
            hit->instance = static_cast<uint32_t>(index);
            nearest = hit;
        }
    }
    return nearest;
}

std::optional<sconce_mesh_slot> Picker::slot(const sconce_mesh_instance& instance, uint32_t index) {
    Shape* shape = shape_of(instance);
    std::optional<sconce_mesh_slot> slot =
        shape != nullptr ? slot_of(instance, index) : std::nullopt;
    if (!slot) {
        return std::nullopt;
    }

    const MeshSlot& source = shape->mesh().slots[index];
    const Transform world = transform_of(instance.world);
    Box box;
    for (size_t batch = 0; batch < source.batch_count; ++batch) {
        shape->add_bounds(source.first_batch + batch, world, box);
    }
    if (box.empty()) {
        box.add(glm::vec3(world[3]));
    }
    box.write(slot->bounds);
    return slot;
}

Box Picker::bounds(const Instances& instances) {
    Box box;
    for (size_t index = 0; index < instances.size(); ++index) {
        const sconce_mesh_instance instance = instances[index];
        Shape* shape = shape_of(instance);
        for (size_t batch = 0; shape != nullptr && batch < shape->mesh().batches.size(); ++batch) {
            shape->add_bounds(batch, transform_of(instance.world), box);
        }
    }
    return box;
}

} // namespace sconce::render3d::picking
