#include "mesh_builder.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cstring>
#include <utility>

namespace sconce::model_import {
namespace {

constexpr float huge = std::numeric_limits<float>::max();

/// One more would be a primitive restart in OpenGL ES.
constexpr size_t most_short_indices = UINT16_MAX;

/// By `MeshStream`, for a piece that lacks what another in its batch has.
constexpr std::array<std::array<float, 4>, mesh_stream_count> fillers = {
    {{}, {}, {}, {}, {}, {1, 1, 1, 1}, {}, {1, 0, 0, 0}}};

struct Box {
    glm::vec3 min{huge};
    glm::vec3 max{-huge};

    void add(glm::vec3 point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
    void add(const Box& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
    [[nodiscard]] MeshBounds bounds() const {
        return {{min.x, min.y, min.z}, {max.x, max.y, max.z}};
    }
};

void put(float* to, glm::vec3 vector) {
    std::memcpy(to, &vector, sizeof vector);
}

/// A piece's transform, for each sort of vector.
struct Placement {
    glm::mat3 linear;
    glm::vec3 offset;
    glm::dmat3 cofactors; ///< They turn normals, even where the matrix has no inverse.
    bool mirrors;
    bool turns;

    explicit Placement(const glm::mat4& matrix)
        : linear(matrix), offset(matrix[3]), mirrors(glm::determinant(glm::dmat3(linear)) < 0),
          turns(!(linear[0].x > 0 && linear == glm::mat3(linear[0].x))) {
        const glm::dmat3 axes(linear);
        cofactors = glm::dmat3(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                               glm::cross(axes[0], axes[1])) *
                    (mirrors ? -1.0 : 1.0);
    }
};

struct Group {
    std::vector<const Piece*> pieces;
    int32_t material = -1;
    MeshBatch batch;
};

class Builder {
public:
    Builder(Source& source, const Mesh& rig)
        : _source(source), _rig(rig), _reaches(rig.weights.size(), {glm::vec3(0), glm::vec3(0)}) {
        source.spend(rig.joint_count * sizeof(Box));
        _joints.resize(rig.joint_count);
    }

    void write(std::span<const Piece> pieces, const std::map<int32_t, SlotLabel>& labels,
               sconce_writer out) {
        std::map<std::tuple<uint32_t, MeshMode, bool>, Group> groups;
        for (const Piece& piece : pieces) {
            Group& group = groups[{labels.at(piece.material).number, piece.geometry->mode,
                                   piece.geometry->has(MeshStream::normal)}];
            group.pieces.push_back(&piece);
            group.material = piece.material;
        }
        for (auto& [key, group] : groups) {
            lay_out(group);
        }

        // Every byte of the vertices is about to be written.
        _vertices = std::make_unique_for_overwrite<float[]>(_vertex_bytes / sizeof(float));
        _indices.resize(_index_bytes / sizeof(uint32_t));
        _morphs.resize(_morph_count);
        Box of_slot;
        for (auto& [key, group] : groups) {
            const SlotLabel& label = labels.at(group.material);
            if (_slots.empty() || _slots.back().number != label.number) {
                _slots.push_back({label.number, group.material, add_text(label.name),
                                  add_text(label.material_name), add_text(label.reference),
                                  static_cast<uint32_t>(_batches.size())});
                of_slot = {};
            }
            of_slot.add(fill(group));
            _all.add(of_slot);
            _slots.back().bounds = of_slot.bounds();
            _slots.back().batch_count += 1;
            _slots.back().submesh_count += static_cast<uint32_t>(group.pieces.size());
        }
        finish(out);
    }

private:
    TextRun add_text(const std::string& text) {
        _source.spend(text.size());
        _text += text;
        return {static_cast<uint32_t>(_text.size() - text.size()),
                static_cast<uint32_t>(text.size())};
    }

    /// Gives where that many more bytes start.
    uint32_t reserve(uint64_t& used, uint64_t bytes) {
        _source.spend(bytes);
        return static_cast<uint32_t>(std::exchange(used, used + bytes));
    }

    void lay_out(Group& group) {
        uint64_t vertices = 0;
        uint64_t indices = 0;
        std::array<size_t, mesh_stream_count> owners{};
        std::array<bool, morphed_stream_count> morphed{};
        for (const Piece* piece : group.pieces) {
            const Geometry& geometry = *piece->geometry;
            vertices += geometry.vertex_count();
            indices += geometry.indices.size();
            for (size_t stream = 0; stream < mesh_stream_count; ++stream) {
                owners[stream] += geometry.streams[stream].empty() ? 0 : 1;
            }
            for (const Geometry::Target& target : geometry.targets) {
                for (size_t stream = 0; stream < morphed_stream_count; ++stream) {
                    morphed[stream] = morphed[stream] || !target[stream].empty();
                }
            }
        }

        // No value can stand for a missing tangent.
        size_t& tangents = owners[static_cast<size_t>(MeshStream::tangent)];
        tangents = tangents == group.pieces.size() ? tangents : 0;
        if (_rig.joint_count == 0) {
            owners[static_cast<size_t>(MeshStream::joints)] = 0;
            owners[static_cast<size_t>(MeshStream::weights)] = 0;
        }

        MeshBatch& batch = group.batch;
        batch.mode = group.pieces[0]->geometry->mode;
        batch.vertex_count = static_cast<uint32_t>(vertices);
        batch.index_count = static_cast<uint32_t>(indices);
        batch.index_size = vertices <= most_short_indices ? 2 : 4;
        batch.index_offset = reserve(_index_bytes, (indices * batch.index_size + 3) / 4 * 4);
        for (size_t stream = 0; stream < mesh_stream_count; ++stream) {
            if (owners[stream] > 0) {
                batch.streams[stream] =
                    reserve(_vertex_bytes, vertices * mesh_stream_strides[stream]);
            }
        }
        for (size_t stream = 0; stream < morphed_stream_count; ++stream) {
            if (owners[stream] > 0 && morphed[stream] && !_reaches.empty()) {
                const uint64_t count = vertices * 3 * _reaches.size();
                _source.spend(count * sizeof(float));
                batch.morphs[stream] =
                    static_cast<uint32_t>(std::exchange(_morph_count, _morph_count + count));
            }
        }
    }

    /// Null where the batch lacks the stream.
    [[nodiscard]] float* start_of(const MeshBatch& batch, MeshStream stream, size_t vertex) const {
        const size_t stride = mesh_stream_strides[static_cast<size_t>(stream)];
        return batch.has(stream)
                   ? &_vertices[(batch.offset_of(stream) + vertex * stride) / sizeof(float)]
                   : nullptr;
    }

    Box fill(Group& group) {
        MeshBatch& batch = group.batch;
        Box box;
        size_t vertex = 0;
        size_t index = 0;
        for (const Piece* piece : group.pieces) {
            const Geometry& geometry = *piece->geometry;
            const Placement placement(piece->transform);
            copy_streams(batch, geometry, vertex);
            box.add(place(batch, geometry, placement, vertex));
            add_joints(batch, geometry, vertex);
            add_morphs(batch, geometry, placement, vertex);
            if (batch.index_size == 2) {
                add_indices<uint16_t>(batch, geometry, placement.mirrors, vertex, index);
            } else {
                add_indices<uint32_t>(batch, geometry, placement.mirrors, vertex, index);
            }
            vertex += geometry.vertex_count();
            index += geometry.indices.size();
        }

        batch.slot = static_cast<uint32_t>(_slots.size() - 1);
        batch.bounds = box.bounds();
        _batches.push_back(batch);
        return box;
    }

    void copy_streams(const MeshBatch& batch, const Geometry& geometry, size_t first) const {
        for (size_t index = 1; index < mesh_stream_count; ++index) {
            const auto stream = static_cast<MeshStream>(index);
            float* to = stream != MeshStream::joints ? start_of(batch, stream, first) : nullptr;
            if (to != nullptr && geometry.has(stream)) {
                std::copy(geometry[stream].begin(), geometry[stream].end(), to);
            } else if (to != nullptr) {
                for (size_t vertex = 0; vertex < geometry.vertex_count(); ++vertex) {
                    to = std::copy_n(fillers[index].begin(), stream_lanes[index], to);
                }
            }
        }
    }

    Box place(const MeshBatch& batch, const Geometry& geometry, const Placement& placement,
              size_t first) const {
        const size_t count = geometry.vertex_count();
        float* positions = start_of(batch, MeshStream::position, first);
        Box box;
        glm::vec3 poison(0); // It is NaN after any number that is not finite.
        for (size_t vertex = 0; vertex < count; ++vertex) {
            const glm::vec3 point =
                placement.linear * vector_at(geometry[MeshStream::position], vertex) +
                placement.offset;
            put(positions + vertex * 3, point);
            box.add(point);
            poison += point * 0.0F;
        }
        if (poison != glm::vec3(0)) {
            _source.refuse("MDL001", "a vertex is moved past the largest number there is",
                           "Correct the scales of the model's nodes.");
        }

        float* normals = placement.turns ? start_of(batch, MeshStream::normal, first) : nullptr;
        for (size_t vertex = 0; normals != nullptr && vertex < count; ++vertex) {
            put(normals + vertex * 3,
                direction_of(placement.cofactors *
                             glm::dvec3(glm::make_vec3(normals + vertex * 3))));
        }
        float* tangents = placement.turns ? start_of(batch, MeshStream::tangent, first) : nullptr;
        for (size_t vertex = 0; tangents != nullptr && vertex < count; ++vertex) {
            float* tangent = tangents + vertex * 4;
            put(tangent, direction_of(placement.linear * glm::make_vec3(tangent)));
            tangent[3] = placement.mirrors ? -tangent[3] : tangent[3];
        }
        return box;
    }

    void add_joints(const MeshBatch& batch, const Geometry& geometry, size_t first) {
        float* to = start_of(batch, MeshStream::joints, first);
        const float* weights = start_of(batch, MeshStream::weights, first);
        const float* positions = start_of(batch, MeshStream::position, first);
        for (size_t vertex = 0; to != nullptr && vertex < geometry.vertex_count(); ++vertex) {
            std::array<uint16_t, 4> joints{};
            for (size_t lane = 0; lane < joints.size(); ++lane) {
                if (geometry.has(MeshStream::joints)) {
                    joints[lane] =
                        static_cast<uint16_t>(geometry[MeshStream::joints][vertex * 4 + lane]);
                }
                if (weights[vertex * 4 + lane] > 0) {
                    _joints[joints[lane]].add(glm::make_vec3(positions + vertex * 3));
                }
            }
            std::memcpy(to + vertex * 2, joints.data(), sizeof joints);
        }
    }

    /// A mesh that keeps its targets is only ever scaled, and evenly.
    void add_morphs(const MeshBatch& batch, const Geometry& geometry, const Placement& placement,
                    size_t first) {
        for (size_t target = 0; target < std::min(geometry.targets.size(), _reaches.size());
             ++target) {
            for (size_t stream = 0; stream < morphed_stream_count; ++stream) {
                const Floats& differences = geometry.targets[target][stream];
                const size_t count = batch.morphs[stream] != no_stream ? differences.size() / 3 : 0;
                const size_t start =
                    batch.morphs[stream] + (target * batch.vertex_count + first) * 3;
                for (size_t vertex = 0; vertex < count; ++vertex) {
                    glm::vec3 difference = vector_at(differences, vertex);
                    if (stream == 0) {
                        difference = placement.linear * difference;
                        _reaches[target].add(difference);
                    }
                    put(&_morphs[start + vertex * 3], difference);
                }
            }
        }
    }

    template <class Index>
    void add_indices(const MeshBatch& batch, const Geometry& geometry, bool mirrors,
                     size_t first_vertex, size_t first_index) {
        auto* to = reinterpret_cast<std::byte*>(_indices.data()) + batch.index_offset +
                   first_index * sizeof(Index);
        const bool reverses = mirrors && geometry.mode == MeshMode::triangles;
        const std::span<const uint32_t> from = geometry.indices;
        for (size_t place = 0; place < from.size(); ++place) {
            const size_t corner = reverses ? place + 2 - 2 * (place % 3) : place;
            const auto index = static_cast<Index>(from[corner] + first_vertex);
            std::memcpy(to + place * sizeof index, &index, sizeof index);
        }
    }

    void finish(sconce_writer out) {
        std::vector<MorphTarget> targets(_reaches.size());
        for (size_t place = 0; place < targets.size(); ++place) {
            targets[place] = {add_text(_rig.target_names[place]), _rig.weights[place],
                              _reaches[place].bounds()};
        }
        std::vector<MeshBounds> joints(_joints.size());
        std::transform(_joints.begin(), _joints.end(), joints.begin(),
                       [](const Box& box) { return box.bounds(); });

        write_mesh_artifact(
            {.header = {.joint_count = _rig.joint_count,
                        .bounds = _batches.empty() ? MeshBounds() : _all.bounds()},
             .slots = _slots,
             .batches = _batches,
             .targets = targets,
             .joint_bounds = joints,
             .text = _text,
             .vertices = {reinterpret_cast<const uint8_t*>(_vertices.get()), _vertex_bytes},
             .indices = {reinterpret_cast<const uint8_t*>(_indices.data()), _index_bytes},
             .morphs = _morphs},
            out);
    }

    Source& _source;
    const Mesh& _rig;
    uint64_t _vertex_bytes = 0;
    uint64_t _index_bytes = 0;
    uint64_t _morph_count = 0;

    std::vector<MeshSlot> _slots;
    std::vector<MeshBatch> _batches;
    std::string _text;
    std::unique_ptr<float[]> _vertices;
    std::vector<uint32_t> _indices;
    Floats _morphs;
    Box _all;
    std::vector<Box> _reaches;
    std::vector<Box> _joints;
};

} // namespace

void write_mesh(Source& source, std::span<const Piece> pieces,
                const std::map<int32_t, SlotLabel>& slots, const Mesh& rig, sconce_writer out) {
    Builder(source, rig).write(pieces, slots, out);
}

} // namespace sconce::model_import
