#pragma once

#include "shape.hpp"

#include <sconce/cpp/context.hpp>
#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/picking.h>

namespace sconce::render3d::picking {

using Instances = Strided<sconce_mesh_instance>;

inline Instances instances_in(std::span<const sconce_mesh_instance> array) {
    return {array.data(), array.size(), sizeof(sconce_mesh_instance), "instances"};
}

/// Answers questions about instances, from shapes that it keeps for their meshes.
class Picker {
public:
    explicit Picker(Context context);

    std::optional<sconce_hit> pick(const Instances& instances, const sconce_ray& given);
    std::optional<sconce_mesh_slot> slot(const sconce_mesh_instance& instance, uint32_t index);
    Box bounds(const Instances& instances);

private:
    struct Kept {
        sconce_mesh mesh{};
        uint32_t revision = 0;
        std::optional<Shape> shape;
    };

    /// An instance whose rough bounds the ray enters.
    struct Candidate {
        double entry = 0;
        size_t instance = 0;

        auto operator<=>(const Candidate&) const = default;
    };

    /// In the instance's pose. Null for an instance that could not be drawn.
    Shape* shape_of(const sconce_mesh_instance& instance);
    /// With the material that the instance gives it.
    [[nodiscard]] std::optional<sconce_mesh_slot> slot_of(const sconce_mesh_instance& instance,
                                                          uint32_t index) const;
    [[nodiscard]] bool draws_backs(const sconce_mesh_instance& instance, uint32_t slot) const;
    void list_candidates(const Instances& instances, const Ray& ray, uint32_t layers);
    /// Shortens the ray to what it meets, if anything.
    std::optional<sconce_hit> pick_one(const sconce_mesh_instance& instance, Ray& ray,
                                       bool both_sides);

    const sconce_meshes& _meshes;
    const sconce_materials& _materials;
    SideTable<sconce_mesh, Kept> _kept;
    std::vector<Candidate> _candidates;
};

} // namespace sconce::render3d::picking
