#include "painter.hpp"

#include <fmt/core.h>

#include <cstring>

namespace sconce::render3d {
namespace {

/// The block `SconceMesh`.
struct MeshBlock {
    std::array<int32_t, morphed_stream_count> morphs{};
    uint32_t vertex_count = 0;
    uint32_t streams = 0;
    uint32_t alpha_mode = 0;
    uint32_t has_faces = 0;
};

constexpr std::array<sconce_attribute, 4> record_attributes = {
    {{SCONCE_ATTRIBUTE_FLOAT, 4, 0},
     {SCONCE_ATTRIBUTE_FLOAT, 4, 16},
     {SCONCE_ATTRIBUTE_FLOAT, 4, 32},
     {SCONCE_ATTRIBUTE_UINT, 4, offsetof(Record, layers)}}};

using Streams = std::array<sconce_vertex_stream, mesh_stream_count>;

size_t list_streams(const MeshBatch& batch, Streams& out) {
    size_t count = 0;
    for (uint32_t stream = 0; stream < mesh_stream_count; ++stream) {
        const uint32_t stride = mesh_stream_strides[stream];
        const uint32_t offset = batch.streams[stream];
        if (offset != no_stream) {
            out[count++] = {static_cast<uint32_t>(record_attributes.size()) + stream, stride,
                            static_cast<MeshStream>(stream) == MeshStream::joints
                                ? sconce_attribute{SCONCE_ATTRIBUTE_WHOLE16, 4, offset}
                                : sconce_attribute{SCONCE_ATTRIBUTE_FLOAT, stride / 4, offset}};
        }
    }
    return count;
}

MeshBlock block_for(const MeshBatch& batch, uint32_t alpha_mode) {
    MeshBlock block{.vertex_count = batch.vertex_count,
                    .alpha_mode = alpha_mode,
                    .has_faces = batch.mode == MeshMode::triangles ? 1U : 0U};
    for (size_t stream = 0; stream < morphed_stream_count; ++stream) {
        const uint32_t first = batch.morphs[stream];
        block.morphs[stream] = first != no_stream ? static_cast<int32_t>(first / 3) : -1;
    }
    for (size_t stream = 0; stream < mesh_stream_count; ++stream) {
        block.streams |= batch.streams[stream] != no_stream ? 1U << stream : 0;
    }
    return block;
}

} // namespace

Painter::Painter(Context context, Audience audience)
    : _context(context), _audience(audience), _gpu(context.require<sconce_gpu>()),
      _materials(context.require<sconce_materials>()), _block_slot(slot_of(_gpu, "SconceMesh")),
      _skin_slot(slot_of(_gpu, "sconce_any_skin")), _morph_slot(slot_of(_gpu, "sconce_any_morph")),
      _discard_slot(slot_of(_gpu, "sconce_any_discard")),
      _words(_gpu, "sconce_mesh_words", SCONCE_FORMAT_RGBA32UI) {
    for (size_t number = 0; number < _override_slots.size(); ++number) {
        _override_slots[number] =
            slot_of(_gpu, fmt::format("sconce_any_override{}", number).c_str());
    }
}

void Painter::upload(const Submissions& submissions, const DrawList& list,
                     uint32_t device_generation) {
    const std::span<const Record> records = list.records();
    if (records.empty()) {
        return;
    }

    if (records.size_bytes() > _record_bytes) {
        const size_t size = std::max(records.size_bytes(), _record_bytes + _record_bytes / 2);
        _records = own(_gpu, _gpu.create_buffer, _gpu.destroy_buffer, size);
        _record_bytes = size;
    }
    void* mapped = nullptr;
    check(_gpu.map_buffer(_gpu.self, _records, 0, &mapped));
    std::memcpy(mapped, records.data(), records.size_bytes());
    check(_gpu.unmap_buffer(_gpu.self, _records, records.size_bytes()));

    _words.write(std::as_bytes(submissions.texels()));
    for (const Draw& draw : list.draws()) {
        submissions.mesh(draw.mesh).upload(device_generation);
    }
}

void Painter::paint(const Submissions& submissions, const DrawList& list,
                    sconce_stats& stats) const {
    _words.bind();

    sconce_status result = SCONCE_OK;
    const Draw* last = nullptr;
    for (const Draw& draw : list.draws()) {
        const sconce_status status = _context.guard([&] { paint(submissions, draw, stats); });
        result = status != SCONCE_OK ? status : result;
        stats.material_breaks += last != nullptr && last->look != draw.look ? 1 : 0;
        last = &draw;
    }
    check(result);
}

void Painter::bind_hints(const Draw& draw, const sconce_material_info& info) const {
    const auto bind = [this](uint32_t slot, bool on) {
        check(_gpu.bind_hint(_gpu.self, slot, on ? 1 : 0));
    };
    bind(_skin_slot, draw.skins);
    bind(_morph_slot, draw.morphs);
    bind(_discard_slot, info.alpha_mode == SCONCE_ALPHA_MASK ||
                            (info.alpha_mode == SCONCE_ALPHA_BLEND && info.double_sided != 0));

    // Opaque casters seldom read an override, so all of them may as well share one program.
    const bool shared = _audience == Audience::light && info.alpha_mode == SCONCE_ALPHA_OPAQUE;
    for (size_t number = 0; number < _override_slots.size(); ++number) {
        bind(_override_slots[number], shared || (draw.override_mask >> number & 1) != 0);
    }
}

void Painter::paint(const Submissions& submissions, const Draw& draw, sconce_stats& stats) const {
    const Mesh& mesh = submissions.mesh(draw.mesh);
    const MeshBatch& batch = mesh.artifact().batches[draw.batch];
    const Look& look = submissions.looks()[draw.look];
    const bool blended = look.info.alpha_mode == SCONCE_ALPHA_BLEND;

    Streams streams{};
    sconce_draw call{.instances = _records,
                     .stride = sizeof(Record),
                     .first_instance = draw.first_record,
                     .instance_count = draw.record_count,
                     .vertex_count = batch.index_count,
                     .attributes = record_attributes.data(),
                     .attribute_count = record_attributes.size(),
                     .depth = blended ? uint32_t{SCONCE_DEPTH_REACH} : SCONCE_DEPTH_WRITE,
                     .primitive = SCONCE_PRIMITIVE_POINTS - static_cast<uint32_t>(batch.mode),
                     .faces = (look.info.double_sided != 0 ? 0 : SCONCE_FACES_CULL_BACK) |
                              (draw.mirrored ? SCONCE_FACES_MIRRORED : 0),
                     .index_bytes = batch.index_size,
                     .first_vertex = batch.index_offset / batch.index_size,
                     .streams = streams.data(),
                     .stream_count = list_streams(batch, streams)};
    if (_audience == Audience::light) {
        call.depth = SCONCE_DEPTH_ONLY;
        call.faces &= ~SCONCE_FACES_CULL_BACK;
    }
    mesh.bind(call);
    bind_hints(draw, look.info);
    check(_materials.bind(_materials.self, look.material, nullptr, 0, &call));
    call.blend = blended ? call.blend : SCONCE_BLEND_NONE;

    const MeshBlock block = block_for(batch, look.info.alpha_mode);
    check(_gpu.bind_block(_gpu.self, _block_slot, &block, sizeof block));
    check(_gpu.draw(_gpu.self, &call));

    ++stats.draw_calls;
    stats.triangles += block.has_faces * batch.index_count / 3 * draw.record_count;
}

} // namespace sconce::render3d
