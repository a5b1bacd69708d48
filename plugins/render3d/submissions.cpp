#include "submissions.hpp"

#include <sconce/cpp/values.hpp>

#include <fmt/core.h>

#include <cfloat>
#include <cstring>

namespace sconce::render3d {
namespace {

constexpr size_t max_texels = size_t{1} << 22;

glm::mat4x3 matrix_at(const float* lanes) {
    return {lanes[0], lanes[1], lanes[2],  lanes[4],  lanes[5],  lanes[6],
            lanes[8], lanes[9], lanes[10], lanes[12], lanes[13], lanes[14]};
}

bool mirrors(const glm::mat4x3& matrix) {
    return glm::dot(glm::cross(glm::dvec3(matrix[0]), glm::dvec3(matrix[1])),
                    glm::dvec3(matrix[2])) < 0;
}

/// Whether it leaves any surface a size: a mesh may be pressed flat, but not into a line.
bool keeps_area(const glm::mat4x3& matrix) {
    const glm::dmat4x3 wide(matrix);
    return glm::cross(wide[0], wide[1]) != glm::dvec3(0) ||
           glm::cross(wide[1], wide[2]) != glm::dvec3(0) ||
           glm::cross(wide[2], wide[0]) != glm::dvec3(0);
}

uint32_t word_of(float number) {
    uint32_t word = 0;
    std::memcpy(&word, &number, sizeof word);
    return word;
}

template <class Item>
std::span<const Item> array_of(const Item* items, size_t count, const char* name) {
    return {count > 0 ? &required(items, name) : nullptr, count};
}

[[noreturn]] void refuse(const sconce_mesh_instance& given, const Mesh& mesh,
                         std::string_view fault) {
    fail({.code = "MDL022",
          .message = fmt::format("an instance of '{}' {}", mesh.name(), fault),
          .origin = Origin::from(given.origin)});
}

void check_instance(const sconce_mesh_instance& given, const Mesh& mesh) {
    const uint32_t joint_count = mesh.artifact().header.joint_count;
    if (given.joint_count > 0 && given.joint_count < joint_count) {
        refuse(given, mesh,
               fmt::format("has {} joints, and the mesh needs {}", given.joint_count, joint_count));
    }
    if (given.override_count > SCONCE_MAX_OVERRIDES) {
        refuse(given, mesh, fmt::format("has {} overrides", given.override_count));
    }
    for (const sconce_named_value& named :
         array_of(given.overrides, given.override_count, "overrides")) {
        const std::string_view name = required_text(named.name, "name");
        if (const std::string fault = value_fault(named.value, named.value.type); !fault.empty()) {
            refuse(given, mesh, fmt::format("has a value for '{}' that {}", name, fault));
        }
    }
}

bool has_a_place(const sconce_mesh_instance& given) {
    return all_finite(given.world) && keeps_area(matrix_at(given.world)) &&
           all_finite(array_of(given.joints, size_t{16} * given.joint_count, "joints")) &&
           all_finite(array_of(given.weights, given.weight_count, "weights"));
}

} // namespace

void Submissions::add(const sconce_mesh_instance& given, const std::shared_ptr<Mesh>& mesh,
                      const sconce_open_space& space) {
    check_instance(given, *mesh);
    if (_instances.size() == SCONCE_MAX_MESH_INSTANCES || _texels.size() > max_texels) {
        fail({.code = "MDL023",
              .message = "the camera has over 4,194,304 instances, or 64 MiB of their joints, "
                         "weights and overrides",
              .status = SCONCE_TOO_LARGE});
    }
    if (!has_a_place(given)) {
        ++_degenerate_count;
        return;
    }

    Instance instance{.matrix = matrix_at(given.world),
                      .first_use = static_cast<uint32_t>(_uses.size()),
                      .layers = given.layers,
                      .flags = given.flags};
    instance.place = instance.matrix[3];
    instance.mesh_id = given.mesh.id;
    instance.first_texel = static_cast<uint32_t>(_texels.size());
    instance.matrix[3] -= glm::vec3(space.eye[0], space.eye[1], space.eye[2]);
    instance.mirrored = mirrors(instance.matrix);
    add_uses(given, *mesh);

    const MeshArtifact& artifact = mesh->artifact();
    const Box morphed = add_weights(given, artifact, instance);
    const Box rest = Box::of(artifact.header.bounds);
    instance.box = {rest.center + morphed.center, rest.reach + morphed.reach};
    if (given.joint_count > 0 && artifact.header.joint_count > 0) {
        add_joints(given, artifact, morphed, instance);
    }
    instance.box = instance.box.moved_by(instance.matrix);
    instance.texel_count = static_cast<uint32_t>(_texels.size()) - instance.first_texel;

    if (const std::optional<uint32_t> known = _mesh_numbers.find(given.mesh)) {
        instance.mesh = *known;
    } else {
        _meshes.push_back(mesh);
        instance.mesh = _mesh_numbers.add(given.mesh);
    }
    _instances.push_back(instance);
}

Box Submissions::add_weights(const sconce_mesh_instance& given, const MeshArtifact& mesh,
                             Instance& instance) {
    const size_t first = _texels.size();
    Box moved;
    for (uint32_t target = 0; target < mesh.targets.size(); ++target) {
        float weight = given.weight_count == 0 ? mesh.targets[target].weight : 0;
        weight = target < given.weight_count ? given.weights[target] : weight;
        if (weight != 0) {
            const Box reach = Box::of(mesh.targets[target].reach);
            moved.center += weight * reach.center;
            moved.reach += std::abs(weight) * reach.reach;
            _texels.push_back({word_of(weight), target});
        }
    }

    if (_texels.size() > first) {
        instance.weights = static_cast<uint32_t>(first);
        _texels[first][2] = static_cast<uint32_t>(_texels.size() - first);
    }
    return moved;
}

/// A skinned vertex is a blend of where its joints would each put it, so it lies among their boxes.
void Submissions::add_joints(const sconce_mesh_instance& given, const MeshArtifact& mesh,
                             const Box& morphed, Instance& instance) {
    instance.joints = static_cast<uint32_t>(_texels.size());
    const bool all_skinned =
        std::all_of(mesh.batches.begin(), mesh.batches.end(),
                    [](const MeshBatch& batch) { return batch.has(MeshStream::joints); });
    glm::vec3 least = all_skinned ? glm::vec3(FLT_MAX) : instance.box.center - instance.box.reach;
    glm::vec3 most = all_skinned ? glm::vec3(-FLT_MAX) : instance.box.center + instance.box.reach;

    std::optional<bool> mirrored;
    for (size_t joint = 0; joint < mesh.joint_bounds.size(); ++joint) {
        const glm::mat4x3 matrix = matrix_at(given.joints + 16 * joint);
        for (int row = 0; row < 3; ++row) {
            _texels.push_back({word_of(matrix[0][row]), word_of(matrix[1][row]),
                               word_of(matrix[2][row]), word_of(matrix[3][row])});
        }

        const Box rest = Box::of(mesh.joint_bounds[joint]);
        if (rest.reach.x >= 0) {
            const Box posed =
                Box{rest.center + morphed.center, rest.reach + morphed.reach}.moved_by(matrix);
            least = glm::min(least, posed.center - posed.reach);
            most = glm::max(most, posed.center + posed.reach);
            mirrored = mirrored.value_or(mirrors(matrix));
        }
    }
    instance.box = Box::between(least, most);
    instance.mirrored = instance.mirrored != mirrored.value_or(false);
}

void Submissions::add_uses(const sconce_mesh_instance& given, const Mesh& mesh) {
    const auto materials = array_of(given.materials, given.material_count, "materials");
    for (size_t slot = 0; slot < mesh.slots().size(); ++slot) {
        const size_t place = mesh.artifact().slots[slot].number - 1;
        const bool chosen = place < materials.size() && materials[place].id != 0;
        SlotUse use{look_of(chosen ? materials[place] : mesh.slots()[slot].material, given.origin)};
        if (given.override_count > 0) {
            use.overrides =
                add_overrides({given.overrides, given.override_count}, _looks[use.look]);
        }
        _uses.push_back(use);
    }
}

uint32_t Submissions::look_of(sconce_material material, const sconce_origin* origin) {
    material = material.id == _substitute.first.id ? _substitute.second : material;
    if (const std::optional<uint32_t> known = _look_numbers.find(material)) {
        return *known;
    }

    Look look{.material = hold(_materials, material)};
    check(_materials.describe(_materials.self, material, "mesh3d", origin, &look.info));
    _looks.push_back(std::move(look));
    return _look_numbers.add(material);
}

void Submissions::list_parameters(Look& look) const {
    uint32_t count = 0;
    sconce_parameter parameter;
    for (uint32_t index = 0;
         _materials.parameter(_materials.self, look.material, index, &parameter) == SCONCE_OK;
         ++index) {
        if (parameter.instance != SCONCE_NOT_INSTANCE) {
            look.parameters.at(count++) = parameter;
        }
    }
    look.parameter_count = count;
}

/// Writes a mask of the parameters that are given, and then their lanes in that order.
uint32_t Submissions::add_overrides(std::span<const sconce_named_value> overrides, Look& look) {
    if (!look.parameter_count) {
        list_parameters(look);
    }

    std::array<uint32_t, 4 + 4 * SCONCE_MAX_OVERRIDES> words{};
    size_t used = 1;
    for (const sconce_parameter& parameter :
         std::span(look.parameters).first(look.parameter_count.value_or(0))) {
        const auto fits = [&](const sconce_named_value& named) {
            return named.value.type == parameter.value.type &&
                   std::strcmp(named.name, parameter.name) == 0;
        };
        if (const auto last = std::find_if(overrides.rbegin(), overrides.rend(), fits);
            last != overrides.rend()) {
            words[0] |= 1U << parameter.instance;
            write_words(last->value, std::span(words).subspan(used));
            used += value_lanes(parameter.value.type);
        }
    }
    if (words[0] == 0) {
        return 0;
    }

    const auto first = static_cast<uint32_t>(_texels.size());
    for (size_t word = 0; word < used; word += 4) {
        _texels.push_back({words[word], words[word + 1], words[word + 2], words[word + 3]});
    }
    return first;
}

void Submissions::refresh_looks() {
    for (Look& look : _looks) {
        check(_materials.describe(_materials.self, look.material, "mesh3d", nullptr, &look.info));
    }
}

void Submissions::clear() {
    _instances.clear();
    _uses.clear();
    _texels.resize(1);
    _meshes.clear();
    _mesh_numbers.clear();
    _looks.clear();
    _look_numbers.clear();
    _degenerate_count = 0;
}

} // namespace sconce::render3d
