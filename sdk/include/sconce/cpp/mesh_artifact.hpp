/// The artifact of kind "mesh". It is little-endian, and is used where it lies: `vertices` and
/// `indices` are each uploaded as one buffer, and a batch is one draw.
#pragma once

#include <sconce/base.h>

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace sconce {

/// Strips, fans and loops are imported as lists. A triangle's front is anticlockwise.
enum class MeshMode : uint32_t { points, lines, triangles };

constexpr uint32_t corners_of(MeshMode mode) {
    return static_cast<uint32_t>(mode) + 1;
}

/// Each is an array with one item for a vertex, and no gaps.
enum class MeshStream : uint8_t {
    position, ///< 3 floats. Every batch has it.
    normal,   ///< 3 floats. All triangles have it. Points and lines without it are drawn unlit.
    tangent,  ///< 4 floats. The bitangent is `cross(normal, xyz) * w`, as in glTF.
    uv0,      ///< 2 floats, from the picture's top left.
    uv1,
    color,   ///< 4 floats: linear, with straight alpha.
    joints,  ///< 4 `uint16_t`: places in a skin's joints, each below the header's `joint_count`.
    weights, ///< 4 floats that add up to 1.
};
inline constexpr size_t mesh_stream_count = 8;
inline constexpr std::array<uint32_t, mesh_stream_count> mesh_stream_strides = {12, 12, 16, 8,
                                                                                8,  16, 8,  16};
/// A morph target moves the first three streams.
inline constexpr size_t morphed_stream_count = 3;
inline constexpr uint32_t no_stream = UINT32_MAX;

struct MeshBounds {
    std::array<float, 3> min{};
    std::array<float, 3> max{};
};

/// A run of an artifact's `text`.
struct TextRun {
    uint32_t offset = 0;
    uint32_t length = 0;
};

/// One distinct material.
struct MeshSlot {
    /// From 1. It lasts across imports, so the numbers may have gaps. `MeshRenderer.materials[n]`
    /// is for the slot whose number is `n + 1`.
    uint32_t number = 0;
    int32_t source_material = -1; ///< Its index in the source, or -1.
    TextRun name;
    TextRun material_name; ///< As in the source. It may be empty.
    /// The reference to the generated material, from the asset's name. Empty is the default one.
    TextRun material;
    uint32_t first_batch = 0;
    uint32_t batch_count = 0; ///< One for each mode in use, and one more if only some have normals.
    uint32_t submesh_count = 0; ///< The source's primitives that were joined.
    MeshBounds bounds;
};

struct MeshBatch {
    uint32_t slot = 0; ///< A place in `slots`.
    MeshMode mode = MeshMode::triangles;
    uint32_t vertex_count = 0;
    uint32_t index_count = 0;
    uint32_t index_size = 4;   ///< 2 or 4 bytes. No index is a primitive restart.
    uint32_t index_offset = 0; ///< In bytes. Indices count from the batch's own first vertex.
    /// By `MeshStream`: where it starts in `vertices`, in bytes, or `no_stream`.
    std::array<uint32_t, mesh_stream_count> streams{no_stream, no_stream, no_stream, no_stream,
                                                    no_stream, no_stream, no_stream, no_stream};
    /// By `MeshStream`: where its differences start in `morphs`, in floats, or `no_stream`. Each
    /// target in turn has 3 floats for each vertex.
    std::array<uint32_t, morphed_stream_count> morphs{no_stream, no_stream, no_stream};
    MeshBounds bounds; ///< Before morphing and skinning.

    [[nodiscard]] uint32_t offset_of(MeshStream stream) const {
        return streams[static_cast<size_t>(stream)];
    }
    [[nodiscard]] bool has(MeshStream stream) const { return offset_of(stream) != no_stream; }
};

struct MorphTarget {
    TextRun name;
    float weight = 0; ///< Where neither the node nor a clip gives one.
    MeshBounds reach; ///< Of its differences in position, and 0.
};

struct MeshHeader {
    std::array<char, 4> magic{'S', 'M', 'S', '1'};
    uint32_t joint_count = 0; ///< The least that a skin for it must have.
    MeshBounds bounds;
};

struct MeshArtifact {
    MeshHeader header;
    std::span<const MeshSlot> slots;    ///< By number.
    std::span<const MeshBatch> batches; ///< By slot.
    std::span<const MorphTarget> targets;
    /// One for each joint, around the vertices that it moves. One that moves none has min > max.
    std::span<const MeshBounds> joint_bounds;
    std::span<const char> text;
    std::span<const uint8_t> vertices;
    std::span<const uint8_t> indices;
    std::span<const float> morphs;

    [[nodiscard]] std::string_view text_of(TextRun run) const {
        return {text.data() + run.offset, run.length};
    }
    /// Empty where the batch lacks it. `Item` is a whole vertex's worth, or one number of it.
    template <class Item>
    [[nodiscard]] std::span<const Item> stream(const MeshBatch& batch, MeshStream which) const {
        const size_t stride = mesh_stream_strides[static_cast<size_t>(which)];
        return batch.has(which) ? std::span(reinterpret_cast<const Item*>(vertices.data() +
                                                                          batch.offset_of(which)),
                                            batch.vertex_count * stride / sizeof(Item))
                                : std::span<const Item>();
    }
    [[nodiscard]] uint32_t index(const MeshBatch& batch, size_t place) const {
        const uint8_t* first = indices.data() + batch.index_offset;
        return batch.index_size == 2 ? reinterpret_cast<const uint16_t*>(first)[place]
                                     : reinterpret_cast<const uint32_t*>(first)[place];
    }
};

void write_mesh_artifact(const MeshArtifact& mesh, sconce_writer out);

/// The result points into `bytes`, which must be aligned to 8. Every offset, index and joint is
/// checked. Damage is an `Error` with `code` that names `name`.
MeshArtifact read_mesh_artifact(std::span<const uint8_t> bytes, const std::string& name,
                                const char* code);

/// The artifact of kind "clips": all the animations of a model's hierarchy.
enum class ClipProperty : uint32_t { position, rotation, scale, weights };
/// As in glTF. A linear rotation is a slerp. A cubic key has three values: the tangent in, the
/// value and the tangent out.
enum class ClipInterpolation : uint32_t { step, linear, cubic };

struct ClipChannel {
    TextRun node; ///< Its id in the model's hierarchy.
    ClipProperty property = ClipProperty::position;
    ClipInterpolation interpolation = ClipInterpolation::linear;
    uint32_t lanes = 3;       ///< Of a value: 3, 4 for a rotation, or the number of morph targets.
    uint32_t key_count = 0;   ///< At least 1.
    uint32_t first_time = 0;  ///< In `numbers`. Times are seconds, and never fall.
    uint32_t first_value = 0; ///< In `numbers`.

    [[nodiscard]] size_t numbers_in_a_key() const {
        return size_t{lanes} * (interpolation == ClipInterpolation::cubic ? 3 : 1);
    }
};

struct Clip {
    TextRun name;       ///< No two are the same, and none is empty.
    float duration = 0; ///< The time of the last key.
    uint32_t first_channel = 0;
    uint32_t channel_count = 0;
};

struct ClipsArtifact {
    std::span<const Clip> clips; ///< In the source's order.
    std::span<const ClipChannel> channels;
    std::span<const float> numbers;
    std::span<const char> text;

    [[nodiscard]] std::string_view text_of(TextRun run) const {
        return {text.data() + run.offset, run.length};
    }
    [[nodiscard]] std::span<const ClipChannel> channels_of(const Clip& clip) const {
        return channels.subspan(clip.first_channel, clip.channel_count);
    }
    [[nodiscard]] std::span<const float> times_of(const ClipChannel& channel) const {
        return numbers.subspan(channel.first_time, channel.key_count);
    }
    [[nodiscard]] std::span<const float> values_of(const ClipChannel& channel) const {
        return numbers.subspan(channel.first_value, channel.key_count * channel.numbers_in_a_key());
    }
};

void write_clips_artifact(const ClipsArtifact& clips, sconce_writer out);
/// As `read_mesh_artifact`.
ClipsArtifact read_clips_artifact(std::span<const uint8_t> bytes, const std::string& name,
                                  const char* code);

} // namespace sconce
