#include "mesh_instances.hpp"

#include <sconce/cpp/instances.hpp>

#include <fmt/core.h>
#include <glm/gtc/matrix_inverse.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace sconce::render3d::scenes {
namespace {

glm::dmat4 matrix_at(const float* numbers) {
    return glm::make_mat4(numbers);
}

} // namespace

std::span<const sconce_mesh_instance> MeshInstances::list(const sconce_extraction& extraction,
                                                          sconce_node only) {
    _notes.grow_older();
    _instances.clear();
    _nodes.clear();
    _joints.clear();
    _overrides.clear();

    const Morphs* morphs = _animators.morphs_of(extraction.scene);
    each_instance<MeshRenderer>(extraction, [&](const auto& instance, const MeshRenderer& data) {
        if (data.mesh.id != 0 && (only.id == 0 || only.id == instance.node.id)) {
            add(extraction, instance, data, morphs);
        }
    });

    // Only now have the arrays stopped moving.
    const float* joints = _joints.data();
    const sconce_named_value* overrides = _overrides.data();
    for (sconce_mesh_instance& instance : _instances) {
        instance.joints = std::exchange(joints, joints + size_t{16} * instance.joint_count);
        instance.overrides = std::exchange(overrides, overrides + instance.override_count);
    }
    return _instances;
}

void MeshInstances::add(const sconce_extraction& extraction, const sconce_instance& instance,
                        const MeshRenderer& data, const Morphs* morphs) {
    const auto animated =
        morphs != nullptr ? morphs->find(instance.node) : std::span<const float>();
    const auto weights = animated.empty() ? items_of<float>(data.weights) : animated;

    _nodes.push_back(instance.node);
    sconce_mesh_instance& out = _instances.emplace_back(
        sconce_mesh_instance{.flags = data.cast_shadows != 0 ? 0 : SCONCE_MESH_CASTS_NO_SHADOW,
                             .mesh = data.mesh,
                             .layers = instance.layers,
                             .material_count = static_cast<uint32_t>(data.materials.count),
                             .weight_count = static_cast<uint32_t>(weights.size()),
                             .materials = items_of<sconce_material>(data.materials).data(),
                             .weights = weights.data(),
                             .origin = instance.origin});
    std::copy_n(instance.matrix, 16, out.world);

    if (instance.override_count > 0) {
        std::array<sconce_named_value, SCONCE_MAX_OVERRIDES> values{};
        out.override_count = extraction.overrides_of(extraction.self, instance.node, values.data());
        _overrides.insert(_overrides.end(), values.begin(), values.begin() + out.override_count);
    }
    if (data.joints.count > 0) {
        add_joints(extraction, joints_of(extraction, instance, data), data, out);
    }
}

std::span<const sconce_node> MeshInstances::joints_of(const sconce_extraction& extraction,
                                                      const sconce_instance& instance,
                                                      const MeshRenderer& data) {
    Skin& skin = _notes.extra(instance.node);
    if (std::exchange(skin.revision, extraction.revision) == extraction.revision) {
        return skin.joints;
    }

    skin.joints.clear();
    for (const char* reference : items_of<const char*>(data.joints)) {
        skin.joints.push_back(extraction.find(extraction.self, instance.node, reference, 0));
        if (skin.joints.back().id == 0) {
            skin.joints.clear();
            _notes.raise(instance.node, "no joint", [&] {
                return Problem{
                    .code = "MDL040",
                    .message = fmt::format(
                        "the joint '{}' is not one node's id, path or name, so the mesh is at rest",
                        reference),
                    .origin = Origin::from(instance.origin)};
            });
            return {};
        }
    }
    _notes.mend(instance.node);
    return skin.joints;
}

/// A skin goes where its joints are, wherever its own node is. The matrices are still given from
/// that node, which keeps them small and lets it say whether the mesh is mirrored.
void MeshInstances::add_joints(const sconce_extraction& extraction,
                               std::span<const sconce_node> joints, const MeshRenderer& data,
                               sconce_mesh_instance& out) {
    glm::dmat4 from_world(1);
    if (const glm::dmat4 world = matrix_at(out.world); glm::determinant(glm::dmat3(world)) != 0) {
        from_world = glm::affineInverse(world);
    } else if (!joints.empty()) {
        std::copy_n(sconce_mesh_instance().world, 16, out.world);
    }

    const std::span<const float> binds = items_of<float>(data.inverse_binds);
    for (size_t index = 0; index < joints.size(); ++index) {
        // What a disabled joint would move stays at rest.
        glm::mat4 matrix(1);
        if (const float* joint = extraction.matrix_of(extraction.self, joints[index])) {
            matrix = from_world * matrix_at(joint) *
                     (binds.empty() ? glm::dmat4(1) : matrix_at(&binds[16 * index]));
        }
        _joints.insert(_joints.end(), glm::value_ptr(matrix), glm::value_ptr(matrix) + 16);
    }
    out.joint_count = static_cast<uint32_t>(joints.size());
}

} // namespace sconce::render3d::scenes
