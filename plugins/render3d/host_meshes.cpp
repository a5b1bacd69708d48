#include "host_meshes.hpp"

#include <sconce/cpp/mesh_artifact.hpp>
#include <sconce/cpp/values.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

#include <cfloat>
#include <numeric>

namespace sconce::render3d {
namespace {

constexpr MeshBounds nothing{{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};

void include(MeshBounds& bounds, const float* point) {
    for (size_t axis = 0; axis < 3; ++axis) {
        bounds.min[axis] = std::min(bounds.min[axis], point[axis]);
        bounds.max[axis] = std::max(bounds.max[axis], point[axis]);
    }
}

/// All the parts share one set of streams.
class Builder {
public:
    explicit Builder(const sconce_mesh_desc& desc) : _desc(desc) {
        check_counts();
        _shared.mode = static_cast<MeshMode>(SCONCE_PRIMITIVE_POINTS - desc.primitive);
        _shared.vertex_count = desc.vertex_count;
        add_streams();
        add_indices();
        add_morphs();
        add_joints();

        const sconce_mesh_part all{0, static_cast<uint32_t>(_indices.size())};
        for (const sconce_mesh_part& part :
             desc.part_count > 0 ? std::span(&required(desc.parts, "parts"), desc.part_count)
                                 : std::span(&all, 1)) {
            add_part(part);
        }
    }

    [[nodiscard]] std::vector<uint8_t> artifact() const {
        MeshHeader header{.joint_count = static_cast<uint32_t>(_joint_bounds.size()),
                          .bounds = nothing};
        for (const MeshSlot& slot : _slots) {
            include(header.bounds, slot.bounds.min.data());
            include(header.bounds, slot.bounds.max.data());
        }

        std::vector<uint8_t> bytes;
        write_mesh_artifact({.header = header,
                             .slots = _slots,
                             .batches = _batches,
                             .targets = _targets,
                             .joint_bounds = _joint_bounds,
                             .vertices = _vertices,
                             .indices = {reinterpret_cast<const uint8_t*>(_indices.data()),
                                         std::span(_indices).size_bytes()},
                             .morphs = _morphs},
                            append_to(bytes));
        return bytes;
    }

private:
    [[noreturn]] void refuse(std::string_view fault, const char* code = "MDL021") const {
        fail({.code = code,
              .message = fmt::format("the mesh '{}' {}",
                                     _desc.name != nullptr ? _desc.name : "unnamed", fault)});
    }

    void check_counts() const {
        constexpr uint64_t most_vertices = uint64_t{1} << 24;
        if (_desc.primitive < SCONCE_PRIMITIVE_TRIANGLES ||
            _desc.primitive > SCONCE_PRIMITIVE_POINTS) {
            refuse("is not of triangles, lines or points");
        }
        if (_desc.vertex_count == 0 || _desc.positions == nullptr) {
            refuse("has no positions");
        }
        if ((_desc.joints == nullptr) != (_desc.weights == nullptr)) {
            refuse("needs both joints and weights, or neither");
        }
        if (_desc.morph_count > 0 && _desc.morph_positions == nullptr) {
            refuse("has morph targets, and no positions for them");
        }
        if (uint64_t{_desc.vertex_count} * std::max(_desc.morph_count, 1U) > most_vertices ||
            _desc.index_count > INT32_MAX / sizeof(uint32_t)) {
            refuse("has over 16,777,216 vertices in all its morph targets, or 2 GiB of indices",
                   "MDL023");
        }
    }

    void add_streams() {
        const std::array<const void*, mesh_stream_count> arrays = {
            _desc.positions,  _desc.normals, _desc.tangents, _desc.uvs,
            _desc.second_uvs, _desc.colors,  _desc.joints,   _desc.weights};
        for (size_t stream = 0; stream < mesh_stream_count; ++stream) {
            const void* array = arrays[stream];
            const size_t size = size_t{_desc.vertex_count} * mesh_stream_strides[stream];
            if (array == nullptr) {
                continue;
            }
            if (array != _desc.joints) {
                check_finite({static_cast<const float*>(array), size / sizeof(float)});
            }

            const auto* bytes = static_cast<const uint8_t*>(array);
            _shared.streams[stream] = static_cast<uint32_t>(_vertices.size());
            _vertices.insert(_vertices.end(), bytes, bytes + size);
        }
    }

    void check_finite(std::span<const float> numbers) const {
        if (!all_finite(numbers)) {
            refuse("has a number that is not finite");
        }
    }

    void add_indices() {
        if (_desc.indices == nullptr) {
            _indices.resize(_desc.vertex_count);
            std::iota(_indices.begin(), _indices.end(), 0);
            return;
        }

        _indices.assign(_desc.indices, _desc.indices + _desc.index_count);
        for (const uint32_t index : _indices) {
            if (index >= _desc.vertex_count) {
                refuse(fmt::format("has the index {}, and {} vertices", index, _desc.vertex_count));
            }
        }
    }

    void add_morphs() {
        const size_t lanes = size_t{3} * _desc.vertex_count;
        for (size_t stream = 0;
             const float* offsets : {_desc.morph_positions, _desc.morph_normals}) {
            if (offsets != nullptr && _desc.morph_count > 0) {
                _shared.morphs[stream] = static_cast<uint32_t>(_morphs.size());
                _morphs.insert(_morphs.end(), offsets, offsets + lanes * _desc.morph_count);
            }
            ++stream;
        }
        check_finite(_morphs);

        _targets.resize(_desc.morph_count);
        for (size_t lane = 0; lane < lanes * _desc.morph_count; lane += 3) {
            include(_targets[lane / lanes].reach, &_morphs[lane]);
        }
    }

    void add_joints() {
        const size_t count = _desc.joints != nullptr ? size_t{4} * _desc.vertex_count : 0;
        for (size_t lane = 0; lane < count; ++lane) {
            const size_t joint = _desc.joints[lane];
            _joint_bounds.resize(std::max(_joint_bounds.size(), joint + 1), nothing);
            if (_desc.weights[lane] != 0) {
                include(_joint_bounds[joint], &_desc.positions[lane / 4 * 3]);
            }
        }
    }

    void add_part(const sconce_mesh_part& part) {
        if (part.index_count == 0 || part.index_count % corners_of(_shared.mode) != 0 ||
            uint64_t{part.first_index} + part.index_count > _indices.size()) {
            refuse(fmt::format("has {} indices, and {} from number {} on are not whole primitives",
                               _indices.size(), part.index_count, part.first_index));
        }

        MeshBatch& batch = _batches.emplace_back(_shared);
        batch.slot = static_cast<uint32_t>(_slots.size());
        batch.index_count = part.index_count;
        batch.index_offset = part.first_index * batch.index_size;
        batch.bounds = nothing;
        for (const uint32_t index :
             std::span(_indices).subspan(part.first_index, part.index_count)) {
            include(batch.bounds, &_desc.positions[size_t{3} * index]);
        }
        _slots.push_back({.number = batch.slot + 1,
                          .first_batch = batch.slot,
                          .batch_count = 1,
                          .submesh_count = 1,
                          .bounds = batch.bounds});
    }

    const sconce_mesh_desc& _desc;
    MeshBatch _shared;
    std::vector<MeshSlot> _slots;
    std::vector<MeshBatch> _batches;
    std::vector<MorphTarget> _targets;
    std::vector<MeshBounds> _joint_bounds;
    std::vector<uint8_t> _vertices;
    std::vector<uint32_t> _indices;
    std::vector<float> _morphs;
};

} // namespace

std::vector<uint8_t> artifact_of(const sconce_mesh_desc& desc) {
    return Builder(desc).artifact();
}

} // namespace sconce::render3d
