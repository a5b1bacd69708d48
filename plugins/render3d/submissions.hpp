#pragma once

#include "boxes.hpp"
#include "mesh.hpp"

#include <sconce/draw_queue.h>

namespace sconce::render3d {

/// Four words of the array that `sconce/mesh3d.glsl` reads as `sconce_mesh_words`.
using Texel = std::array<uint32_t, 4>;

/// A material as a camera uses it.
struct Look {
    Owned<sconce_material> material;
    sconce_material_info info;
    /// Its `@instance` parameters, once an override has asked for them.
    std::optional<uint32_t> parameter_count;
    std::array<sconce_parameter, SCONCE_MAX_INSTANCE_PARAMETERS> parameters;
};

/// What one slot of one instance is drawn with.
struct SlotUse {
    uint32_t look = 0;
    uint32_t overrides = 0; ///< The texel of their mask, or 0.
};

struct Instance {
    glm::mat4x3 matrix; ///< To offsets from the camera's eye.
    Box box;            ///< Around all of it as it is posed, in such offsets.
    glm::vec3 place;    ///< In the world.
    uint64_t mesh_id = 0;
    uint32_t mesh = 0;
    uint32_t first_use = 0;
    uint32_t layers = 0;
    uint32_t flags = 0;
    uint32_t joints = 0; ///< Their first texel, or 0.
    uint32_t weights = 0;
    uint32_t first_texel = 0; ///< Of all its overrides, weights and joints.
    uint32_t texel_count = 0;
    bool mirrored = false;
};

/// Objects that a camera has met, numbered in that order, and found by their handles.
template <class Handle>
class Numbering {
public:
    [[nodiscard]] std::optional<uint32_t> find(Handle handle) const {
        const uint32_t index = SCONCE_HANDLE_INDEX(handle);
        const uint32_t number = index < _numbers.size() ? _numbers[index] : UINT32_MAX;
        return number < _ids.size() && _ids[number] == handle.id ? std::optional(number)
                                                                 : std::nullopt;
    }

    /// `handle` must be live.
    uint32_t add(Handle handle) {
        const size_t index = SCONCE_HANDLE_INDEX(handle);
        _numbers.resize(std::max(_numbers.size(), index + 1));
        _ids.push_back(handle.id);
        return _numbers[index] = static_cast<uint32_t>(_ids.size() - 1);
    }

    void clear() { _ids.clear(); }

private:
    std::vector<uint32_t> _numbers;
    std::vector<uint64_t> _ids;
};

/// All that one camera has been given, in view or not: what it cannot see may still cast a shadow.
/// It keeps its storage from frame to frame.
class Submissions {
public:
    explicit Submissions(const sconce_materials& materials) : _materials(materials) {}

    /// `mesh` is what the instance's handle names.
    void add(const sconce_mesh_instance& given, const std::shared_ptr<Mesh>& mesh,
             const sconce_open_space& space);
    /// Wherever `from` is given for a slot, `to` is drawn.
    void substitute(sconce_material from, sconce_material to) { _substitute = {from, to}; }
    /// Takes in what has been set on the materials since they were first given.
    void refresh_looks();
    void clear();

    [[nodiscard]] std::span<const Instance> instances() const { return _instances; }
    [[nodiscard]] Mesh& mesh(uint32_t number) const { return *_meshes[number]; }
    [[nodiscard]] std::span<const Look> looks() const { return _looks; }
    [[nodiscard]] const SlotUse& use(const Instance& instance, uint32_t slot) const {
        return _uses[instance.first_use + slot];
    }
    [[nodiscard]] std::span<const Texel> texels() const { return _texels; }
    /// A bit for each `@instance` parameter that is overridden.
    [[nodiscard]] uint32_t override_mask(const SlotUse& use) const {
        return _texels[use.overrides][0];
    }
    /// Those that have no place, or no size.
    [[nodiscard]] uint32_t degenerate_count() const { return _degenerate_count; }

private:
    /// Returns how far they move the mesh's vertices.
    Box add_weights(const sconce_mesh_instance& given, const MeshArtifact& mesh,
                    Instance& instance);
    void add_joints(const sconce_mesh_instance& given, const MeshArtifact& mesh, const Box& morphed,
                    Instance& instance);
    void add_uses(const sconce_mesh_instance& given, const Mesh& mesh);
    uint32_t look_of(sconce_material material, const sconce_origin* origin);
    void list_parameters(Look& look) const;
    uint32_t add_overrides(std::span<const sconce_named_value> overrides, Look& look);

    const sconce_materials& _materials;
    std::pair<sconce_material, sconce_material> _substitute{};
    std::vector<Instance> _instances;
    std::vector<SlotUse> _uses;
    std::vector<Texel> _texels{Texel{}};
    std::vector<std::shared_ptr<Mesh>> _meshes;
    Numbering<sconce_mesh> _mesh_numbers;
    std::vector<Look> _looks;
    Numbering<sconce_material> _look_numbers;
    uint32_t _degenerate_count = 0;
};

} // namespace sconce::render3d
