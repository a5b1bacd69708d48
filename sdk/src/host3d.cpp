#include <sconce/sconce3d.hpp>

namespace sconce {
namespace {

/// Calls an entry that ends with `out` and may find nothing.
template <class Result, class Table, class Entry, class... Arguments>
std::optional<Result> find(Context context, Entry Table::*entry, Arguments... arguments) {
    const auto& table = context.require<Table>();
    Result result{};
    sconce_status status = SCONCE_OK;
    if constexpr (requires { result.data(); }) {
        status = (table.*entry)(table.self, arguments..., result.data());
    } else {
        status = (table.*entry)(table.self, arguments..., &result);
    }

    if (status == SCONCE_NOT_FOUND) {
        return std::nullopt;
    }
    check(status);
    return result;
}

/// Calls an entry that ends with an index and `out`, for each slot in turn.
template <class Entry, class... Arguments>
std::vector<sconce_mesh_slot> list_slots(Context context, Entry entry, Arguments... arguments) {
    std::vector<sconce_mesh_slot> slots;
    while (const auto slot = find<sconce_mesh_slot>(context, entry, arguments...,
                                                    static_cast<uint32_t>(slots.size()))) {
        slots.push_back(*slot);
    }
    return slots;
}

} // namespace

sconce_mesh_info Mesh::describe() const {
    sconce_mesh_info info;
    call(&sconce_meshes::describe, &info);
    return info;
}

std::vector<sconce_mesh_slot> Mesh::slots() const {
    return list_slots(context().get(), &sconce_meshes::slot, sconce_mesh(*this));
}

std::shared_ptr<sconce_context> Renderer3D::share() const {
    return {std::make_shared<Renderer>(*this), context().get()};
}

Mesh Renderer3D::load_mesh(const char* reference) const {
    const auto& meshes = context().require<sconce_meshes>();
    return {share(), meshes, own(meshes, meshes.load, meshes.release, reference, nullptr)};
}

Mesh Renderer3D::create_mesh(const sconce_mesh_desc& desc) const {
    const auto& meshes = context().require<sconce_meshes>();
    return {share(), meshes, own(meshes, meshes.create, meshes.release, &desc)};
}

Scene Renderer3D::parse_scene(const char* text, const char* file) const {
    const auto& scenes = context().require<sconce_scenes>();
    return {share(), scenes, own(scenes, scenes.parse, scenes.destroy, text, file)};
}

void Renderer3D::draw(sconce_view view, Instances instances) const {
    const auto& meshes = context().require<sconce_meshes>();
    check(meshes.draw(meshes.self, view, instances.data(), instances.size(),
                      sizeof(sconce_mesh_instance)));
}

void Renderer3D::draw(sconce_view view, const sconce_mesh_instance& instance) const {
    draw(view, {&instance, 1});
}

void Renderer3D::set_environment(sconce_view view, const sconce_environment3d& environment) const {
    const auto& meshes = context().require<sconce_meshes>();
    check(meshes.set_environment(meshes.self, view, &environment));
}

sconce_ray Renderer3D::to_ray(sconce_view view, View::Point screen) const {
    const auto& views = context().require<sconce_views>();
    sconce_ray ray;
    check(views.to_ray(views.self, view, screen.data(), ray.origin, ray.direction));
    return ray;
}

Vec3 Renderer3D::project(sconce_view view, Vec3 world) const {
    const auto& views = context().require<sconce_views>();
    check(views.project(views.self, view, world.data()));
    return world;
}

std::optional<sconce_hit> Renderer3D::pick(Instances instances, const sconce_ray& ray) const {
    return find<sconce_hit>(context(), &sconce_picking::pick, instances.data(), instances.size(),
                            sizeof(sconce_mesh_instance), &ray);
}

std::optional<sconce_hit> Renderer3D::pick(sconce_scene scene, const sconce_ray& ray) const {
    return find<sconce_hit>(context(), &sconce_picking::pick_scene, scene, &ray);
}

std::vector<sconce_mesh_slot> Renderer3D::slots(const sconce_mesh_instance& instance) const {
    return list_slots(context(), &sconce_picking::slot, &instance);
}

std::vector<sconce_mesh_slot> Renderer3D::slots(sconce_scene scene, sconce_node node) const {
    return list_slots(context(), &sconce_picking::node_slot, scene, node);
}

std::optional<Bounds> Renderer3D::bounds(Instances instances) const {
    return find<Bounds>(context(), &sconce_picking::bounds, instances.data(), instances.size(),
                        sizeof(sconce_mesh_instance));
}

std::optional<Bounds> Renderer3D::bounds(sconce_scene scene) const {
    return find<Bounds>(context(), &sconce_picking::scene_bounds, scene);
}

std::optional<Matrix> Renderer3D::world_matrix(sconce_node node) const {
    return find<Matrix>(context(), &sconce_scenes::world_matrix, node);
}

} // namespace sconce
