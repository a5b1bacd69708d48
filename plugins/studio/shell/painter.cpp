#include "shell/painter.hpp"

#include "ui/state.hpp"

#include <sconce/cpp/drawing.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>

extern "C" {
extern const char studio_vertex_shader[];
extern const char studio_fragment_shader[];
}

namespace sconce::studio {
namespace {

template <class T>
void append(std::vector<std::byte>& bytes, const ImVector<T>& items) {
    const auto more = std::as_bytes(std::span(items.Data, items.Size));
    bytes.insert(bytes.end(), more.begin(), more.end());
}

} // namespace

Painter::Painter(Context context)
    : _context(context), _gpu(context.require<sconce_gpu>()),
      _picture_slot(slot_of(_gpu, "studio_picture")), _screen_slot(slot_of(_gpu, "StudioScreen")) {
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
}

void Painter::upload_fonts() {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    unsigned char* pixels = nullptr;
    int width = 0;
    int height = 0;
    atlas.GetTexDataAsRGBA32(&pixels, &width, &height);
    _fonts = Pixels(_context, width, height, {pixels, size_t{4} * width * height});
    atlas.ClearTexData();
}

void Painter::start_frame() const {
    UiState::get().textures.assign(1, {_fonts.picture().image});
}

sconce_program Painter::program(bool from_light, bool to_srgb) {
    Owned<sconce_program>& program = _programs[(from_light ? 1 : 0) + (to_srgb ? 2 : 0)];
    if (!program) {
        const auto stage = [&](const char* version, const char* body) {
            return fmt::format("#version {}\nprecision highp float;\nprecision highp int;\n"
                               "#define FROM_LIGHT {:d}\n#define TO_SRGB {:d}\n{}",
                               version, from_light, to_srgb, body);
        };
        const std::string stages[] = {
            stage("330 core", studio_vertex_shader), stage("300 es", studio_vertex_shader),
            stage("330 core", studio_fragment_shader), stage("300 es", studio_fragment_shader)};
        const sconce_program_desc desc{.name = "the studio's widgets",
                                       .vertex = {stages[0].c_str(), stages[1].c_str()},
                                       .fragment = {stages[2].c_str(), stages[3].c_str()}};
        program = own(_gpu, _gpu.create_program, _gpu.destroy_program, &desc);
    }
    return program;
}

void Painter::upload(const ImDrawData& data) {
    _vertices.bytes.clear();
    _indices.bytes.clear();
    for (const ImDrawList* list : std::span(data.CmdLists, data.CmdListsCount)) {
        append(_vertices.bytes, list->VtxBuffer);
        append(_indices.bytes, list->IdxBuffer);
    }

    for (const auto& [stream, create] : {std::pair(&_vertices, _gpu.create_buffer),
                                         std::pair(&_indices, _gpu.create_index_buffer)}) {
        if (stream->size < stream->bytes.size()) {
            stream->size = std::bit_ceil(stream->bytes.size());
            stream->buffer = own(_gpu, create, _gpu.destroy_buffer, stream->size);
        }
        check(_gpu.write_buffer(_gpu.self, stream->buffer, 0, stream->bytes.data(),
                                stream->bytes.size()));
    }
}

void Painter::paint(const ImDrawData& data) {
    if (data.TotalIdxCount == 0) {
        return;
    }
    const ScopedEntry entry(_gpu);
    upload(data);

    const ImVec2 screen = data.DisplaySize;
    const sconce_rect whole{0, 0, static_cast<int32_t>(screen.x), static_cast<int32_t>(screen.y)};
    const ScopedPass pass(_gpu, {.viewport = whole});
    const float block[4] = {screen.x, screen.y};
    check(_gpu.bind_block(_gpu.self, _screen_slot, block, sizeof block));

    uint32_t srgb = 0;
    check(_gpu.target_is_srgb(_gpu.self, &srgb));

    uint32_t first_vertex = 0;
    uint32_t first_index = 0;
    for (const ImDrawList* list : std::span(data.CmdLists, data.CmdListsCount)) {
        for (const ImDrawCmd& command : list->CmdBuffer) {
            draw(command, first_vertex + command.VtxOffset, first_index + command.IdxOffset, screen,
                 srgb != 0);
        }
        first_vertex += list->VtxBuffer.Size;
        first_index += list->IdxBuffer.Size;
    }
}

void Painter::draw(const ImDrawCmd& command, uint32_t first_vertex, uint32_t first_index,
                   ImVec2 screen, bool to_srgb) {
    const auto within = [](float value, float most) {
        return static_cast<int32_t>(std::clamp(value, 0.0F, most));
    };
    const ImVec4& area = command.ClipRect;
    const sconce_rect clip{within(area.x, screen.x), within(screen.y - area.w, screen.y),
                           within(area.z, screen.x) - within(area.x, screen.x),
                           within(area.w, screen.y) - within(area.y, screen.y)};

    const std::vector<UiState::Texture>& textures = UiState::get().textures;
    const auto index = std::bit_cast<uintptr_t>(command.TextureId);
    if (command.ElemCount == 0 || clip.width <= 0 || clip.height <= 0 || index >= textures.size()) {
        return;
    }
    const UiState::Texture& texture = textures[index];
    check(_gpu.bind_image(_gpu.self, _picture_slot, texture.image,
                          SCONCE_SAMPLE_MIPS | (texture.nearest ? SCONCE_SAMPLE_NEAREST : 0)));

    constexpr uint32_t stride = sizeof(ImDrawVert);
    const auto at = [&](size_t member) {
        return first_vertex * stride + static_cast<uint32_t>(member);
    };
    const sconce_vertex_stream streams[] = {
        {0, stride, {SCONCE_ATTRIBUTE_FLOAT, 2, at(offsetof(ImDrawVert, pos))}},
        {1, stride, {SCONCE_ATTRIBUTE_FLOAT, 2, at(offsetof(ImDrawVert, uv))}},
        {2, stride, {SCONCE_ATTRIBUTE_UINT, 1, at(offsetof(ImDrawVert, col))}}};
    const sconce_draw call{.program = program(texture.linear_light, to_srgb),
                           .vertex_count = command.ElemCount,
                           .clip = &clip,
                           .primitive = SCONCE_PRIMITIVE_TRIANGLES,
                           .vertices = _vertices.buffer,
                           .indices = _indices.buffer,
                           .index_bytes = sizeof(ImDrawIdx),
                           .first_vertex = first_index,
                           .streams = streams,
                           .stream_count = std::size(streams)};
    check(_gpu.draw(_gpu.self, &call));
}

} // namespace sconce::studio
