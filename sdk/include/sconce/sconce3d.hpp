/// The 3D calls for C++ hosts, in the manner of `sconce.hpp`. `meshes.h` and `picking.h` give the
/// rules.
#pragma once

#include <sconce/cpp/orbit.hpp>
#include <sconce/picking.h>
#include <sconce/sconce.hpp>

#include <vector>

namespace sconce {

/// Column by column.
using Matrix = std::array<float, 16>;

class Mesh : public Object<sconce_meshes, sconce_mesh> {
public:
    using Object::Object;

    [[nodiscard]] sconce_mesh_info describe() const;
    [[nodiscard]] std::vector<sconce_mesh_slot> slots() const;
};

/// A renderer with the 3D calls. Where a C call finds nothing, these give nothing.
class Renderer3D : public Renderer {
public:
    using Instances = std::span<const sconce_mesh_instance>;

    using Renderer::Renderer;
    /// Shares its context.
    explicit Renderer3D(const Renderer& renderer) : Renderer(renderer) {}

    [[nodiscard]] Mesh load_mesh(const char* reference) const;
    [[nodiscard]] Mesh create_mesh(const sconce_mesh_desc& desc) const;
    [[nodiscard]] Scene parse_scene(const char* text, const char* file = nullptr) const;

    void draw(sconce_view view, Instances instances) const;
    void draw(sconce_view view, const sconce_mesh_instance& instance) const;
    void set_environment(sconce_view view, const sconce_environment3d& environment) const;

    [[nodiscard]] sconce_ray to_ray(sconce_view view, View::Point screen) const;
    [[nodiscard]] Vec3 project(sconce_view view, Vec3 world) const;

    [[nodiscard]] std::optional<sconce_hit> pick(Instances instances, const sconce_ray& ray) const;
    [[nodiscard]] std::optional<sconce_hit> pick(sconce_scene scene, const sconce_ray& ray) const;
    [[nodiscard]] std::vector<sconce_mesh_slot> slots(const sconce_mesh_instance& instance) const;
    [[nodiscard]] std::vector<sconce_mesh_slot> slots(sconce_scene scene, sconce_node node) const;
    [[nodiscard]] std::optional<Bounds> bounds(Instances instances) const;
    [[nodiscard]] std::optional<Bounds> bounds(sconce_scene scene) const;
    [[nodiscard]] std::optional<Matrix> world_matrix(sconce_node node) const;

private:
    /// Keeps the context alive as this object does.
    [[nodiscard]] std::shared_ptr<sconce_context> share() const;
};

} // namespace sconce
