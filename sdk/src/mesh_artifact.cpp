#include <sconce/cpp/mesh_artifact.hpp>
#include <sconce/cpp/writer.hpp>

#include <algorithm>
#include <cstring>

namespace sconce {
namespace {

constexpr size_t array_alignment = 8;

struct ClipsHeader {
    std::array<char, 4> magic{'S', 'C', 'L', '1'};
};

size_t padding_after(size_t size) {
    return (array_alignment - size % array_alignment) % array_alignment;
}

void write_padded(sconce_writer out, const void* bytes, size_t size) {
    constexpr std::array<uint8_t, array_alignment> zeros{};
    if (size > 0) {
        write(out, {static_cast<const uint8_t*>(bytes), size});
        write(out, std::span(zeros).first(padding_after(size)));
    }
}

/// Each of these artifacts is a header, the length of each array as a `uint64_t`, and the arrays,
/// each padded to a multiple of 8.
template <class Header, class... Arrays>
void write_arrays(sconce_writer out, const Header& header, const Arrays&... arrays) {
    const std::array<uint64_t, sizeof...(arrays)> counts = {arrays.size()...};
    write_padded(out, &header, sizeof header);
    write_padded(out, counts.data(), sizeof counts);
    (write_padded(out, arrays.data(), arrays.size_bytes()), ...);
}

template <class Item>
bool take_array(std::span<const uint8_t>& bytes, uint64_t count, std::span<const Item>& items) {
    if (count > bytes.size() / sizeof(Item)) {
        return false;
    }
    items = {reinterpret_cast<const Item*>(bytes.data()), static_cast<size_t>(count)};
    const size_t size = items.size_bytes() + padding_after(items.size_bytes());
    bytes = bytes.subspan(std::min(size, bytes.size()));
    return true;
}

template <class Header, class... Arrays>
bool read_arrays(std::span<const uint8_t> bytes, Header& header, Arrays&... arrays) {
    std::span<const Header> first;
    std::span<const uint64_t> counts;
    if (!take_array(bytes, 1, first) || first[0].magic != Header().magic ||
        !take_array(bytes, sizeof...(arrays), counts)) {
        return false;
    }
    header = first[0];
    size_t next = 0;
    return (take_array(bytes, counts[next++], arrays) && ...) && bytes.empty();
}

[[noreturn]] void refuse(const char* kind, const std::string& name, const char* code) {
    fail({.code = code,
          .message = std::string("the imported ") + kind + " '" + name +
                     "' is damaged, or is from another version",
          .origin = {.file = name}});
}

bool fits(uint64_t first, uint64_t count, size_t size) {
    return first <= size && count <= size - first;
}

bool fits(TextRun run, std::span<const char> text) {
    return fits(run.offset, run.length, text.size());
}

template <class Number>
bool all_below(const uint8_t* bytes, size_t count, uint32_t limit) {
    Number most = 0;
    for (const Number number : std::span(reinterpret_cast<const Number*>(bytes), count)) {
        most = std::max(most, number);
    }
    return count == 0 || most < limit;
}

bool has_sound_streams(const MeshArtifact& mesh, const MeshBatch& batch) {
    const uint64_t count = batch.vertex_count;
    for (size_t stream = 0; stream < mesh_stream_count; ++stream) {
        const uint32_t offset = batch.streams[stream];
        if (offset != no_stream &&
            (offset % 4 != 0 ||
             !fits(offset, count * mesh_stream_strides[stream], mesh.vertices.size()))) {
            return false;
        }
    }
    for (const uint32_t offset : batch.morphs) {
        if (offset != no_stream &&
            !fits(offset, count * 3 * mesh.targets.size(), mesh.morphs.size())) {
            return false;
        }
    }
    return batch.has(MeshStream::position) &&
           batch.has(MeshStream::joints) == batch.has(MeshStream::weights) &&
           (!batch.has(MeshStream::joints) ||
            all_below<uint16_t>(mesh.vertices.data() + batch.offset_of(MeshStream::joints),
                                count * 4, mesh.header.joint_count));
}

bool is_sound(const MeshArtifact& mesh, const MeshBatch& batch) {
    if (batch.slot >= mesh.slots.size() || batch.mode > MeshMode::triangles ||
        (batch.index_size != 2 && batch.index_size != 4) || batch.index_offset % 4 != 0 ||
        batch.index_count % corners_of(batch.mode) != 0 ||
        !fits(batch.index_offset, uint64_t{batch.index_count} * batch.index_size,
              mesh.indices.size())) {
        return false;
    }
    const auto check = batch.index_size == 2 ? all_below<uint16_t> : all_below<uint32_t>;
    return has_sound_streams(mesh, batch) &&
           check(mesh.indices.data() + batch.index_offset, batch.index_count, batch.vertex_count);
}

bool is_sound(const MeshArtifact& mesh) {
    const auto sound_slot = [&](const MeshSlot& slot) {
        return slot.number > 0 && fits(slot.name, mesh.text) && fits(slot.material, mesh.text) &&
               fits(slot.material_name, mesh.text) &&
               fits(slot.first_batch, slot.batch_count, mesh.batches.size());
    };
    const auto sound_target = [&](const MorphTarget& each) { return fits(each.name, mesh.text); };
    const auto sound_batch = [&](const MeshBatch& batch) { return is_sound(mesh, batch); };
    return mesh.joint_bounds.size() == mesh.header.joint_count &&
           std::all_of(mesh.slots.begin(), mesh.slots.end(), sound_slot) &&
           std::all_of(mesh.targets.begin(), mesh.targets.end(), sound_target) &&
           std::all_of(mesh.batches.begin(), mesh.batches.end(), sound_batch);
}

bool is_sound(const ClipsArtifact& clip, const ClipChannel& channel) {
    const uint32_t lanes = channel.property == ClipProperty::rotation ? 4 : 3;
    return fits(channel.node, clip.text) && channel.property <= ClipProperty::weights &&
           channel.interpolation <= ClipInterpolation::cubic && channel.key_count > 0 &&
           (channel.property == ClipProperty::weights || channel.lanes == lanes) &&
           fits(channel.first_time, channel.key_count, clip.numbers.size()) &&
           channel.numbers_in_a_key() <= clip.numbers.size() / channel.key_count &&
           fits(channel.first_value, channel.key_count * channel.numbers_in_a_key(),
                clip.numbers.size());
}

} // namespace

void write_mesh_artifact(const MeshArtifact& mesh, sconce_writer out) {
    write_arrays(out, mesh.header, mesh.slots, mesh.batches, mesh.targets, mesh.joint_bounds,
                 mesh.text, mesh.vertices, mesh.indices, mesh.morphs);
}

MeshArtifact read_mesh_artifact(std::span<const uint8_t> bytes, const std::string& name,
                                const char* code) {
    MeshArtifact mesh;
    if (!read_arrays(bytes, mesh.header, mesh.slots, mesh.batches, mesh.targets, mesh.joint_bounds,
                     mesh.text, mesh.vertices, mesh.indices, mesh.morphs) ||
        !is_sound(mesh)) {
        refuse("mesh", name, code);
    }
    return mesh;
}

void write_clips_artifact(const ClipsArtifact& clips, sconce_writer out) {
    write_arrays(out, ClipsHeader(), clips.clips, clips.channels, clips.numbers, clips.text);
}

ClipsArtifact read_clips_artifact(std::span<const uint8_t> bytes, const std::string& name,
                                  const char* code) {
    ClipsHeader header;
    ClipsArtifact all;
    const auto sound_channel = [&](const ClipChannel& channel) { return is_sound(all, channel); };
    const auto sound_clip = [&](const Clip& clip) {
        return fits(clip.name, all.text) &&
               fits(clip.first_channel, clip.channel_count, all.channels.size());
    };
    if (!read_arrays(bytes, header, all.clips, all.channels, all.numbers, all.text) ||
        !std::all_of(all.clips.begin(), all.clips.end(), sound_clip) ||
        !std::all_of(all.channels.begin(), all.channels.end(), sound_channel)) {
        refuse("animation", name, code);
    }
    return all;
}

} // namespace sconce
