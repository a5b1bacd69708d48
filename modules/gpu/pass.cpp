#include "pass.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace sconce::gpu {
namespace {

constexpr uint32_t max_attributes = 16;

struct AttributeType {
    GLenum type;
    uint32_t bytes;
};

/// By `SCONCE_ATTRIBUTE_`.
constexpr std::array<AttributeType, 4> attribute_types = {
    {{GL_FLOAT, 4}, {GL_HALF_FLOAT, 2}, {GL_UNSIGNED_INT, 4}, {GL_UNSIGNED_SHORT, 2}}};

/// By `SCONCE_BLEND_`: the source's and the destination's factors for colour, then for alpha.
constexpr std::array<std::array<GLenum, 4>, 4> blend_factors = {{
    {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
    {GL_ONE, GL_ONE, GL_ZERO, GL_ONE},
    {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE},
    {GL_ONE, GL_ZERO, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
}};

/// By `SCONCE_PRIMITIVE_`.
constexpr std::array<GLenum, 4> primitives = {GL_TRIANGLE_STRIP, GL_TRIANGLES, GL_LINES, GL_POINTS};

/// GL takes an offset into a buffer as a pointer.
const void* as_pointer(size_t offset) {
    return reinterpret_cast<const void*>(offset); // NOLINT(performance-no-int-to-ptr)
}

size_t size_of(const sconce_attribute& attribute) {
    if (attribute.type >= attribute_types.size() || attribute.lanes < 1 || attribute.lanes > 4) {
        misuse("an attribute has an unknown type, or does not have 1 to 4 lanes");
    }
    return size_t{attribute.lanes} * attribute_types[attribute.type].bytes;
}

std::span<const sconce_attribute> attributes_of(const sconce_draw& draw) {
    return {draw.attribute_count > 0 ? &required(draw.attributes, "attributes") : nullptr,
            draw.attribute_count};
}

std::span<const sconce_vertex_stream> streams_of(const sconce_draw& draw) {
    return {draw.stream_count > 0 ? &required(draw.streams, "streams") : nullptr,
            draw.stream_count};
}

void check_vertices(const sconce_draw& draw, const DrawBuffers& buffers) {
    if (buffers.indices != nullptr) {
        if (!buffers.indices->of_indices() || (draw.index_bytes != 2 && draw.index_bytes != 4)) {
            misuse("indices have 2 or 4 bytes each, and lie in a buffer that was made for them");
        }
        buffers.indices->check_range(size_t{draw.first_vertex} * draw.index_bytes,
                                     size_t{draw.vertex_count} * draw.index_bytes);
    }

    const size_t last_vertex = buffers.indices == nullptr && draw.vertex_count > 0
                                   ? size_t{draw.first_vertex} + draw.vertex_count - 1
                                   : 0;
    for (const auto& [location, stride, attribute] : streams_of(draw)) {
        if (location < draw.attribute_count || location >= max_attributes) {
            misuse("a stream's location is an attribute's, or is past 15");
        }
        required(buffers.vertices, "vertices")
            .check_range(attribute.offset, last_vertex * stride + size_of(attribute));
    }
}

void check_draw(const sconce_draw& draw, const DrawBuffers& buffers) {
    if (draw.blend > SCONCE_BLEND_NONE || draw.depth > SCONCE_DEPTH_REACH ||
        draw.primitive >= primitives.size() || draw.attribute_count > max_attributes) {
        misuse("the draw has an unknown blend, depth mode or primitive, or over 16 attributes");
    }
    check_vertices(draw, buffers);

    if (draw.attribute_count > 0) {
        required(buffers.instances, "instances")
            .check_range(size_t{draw.first_instance} * draw.stride,
                         size_t{draw.instance_count} * draw.stride);
    }
    for (const sconce_attribute& attribute : attributes_of(draw)) {
        if (uint64_t{attribute.offset} + size_of(attribute) > draw.stride) {
            misuse("an attribute does not fit its record");
        }
    }
}

} // namespace

Pass::Pass(Device& device, const sconce_pass& desc, Image* target, Device::Object& vertex_array)
    : _device(device), _gl(device), _desc(desc),
      _desktop(device.capabilities().api == SCONCE_API_GL) {
    if (HostState* host = device.host_state()) {
        host->take_drawing();
    }

    if (target != nullptr) {
        target->bind_framebuffer(GL_DRAW_FRAMEBUFFER);
        _srgb = target->desc().format == SCONCE_FORMAT_SRGBA8;
    } else {
        const GLuint name = desc.gl_framebuffer;
        const bool exists = name == 0 || _gl->IsFramebuffer(name) == GL_TRUE;
        _gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, exists ? name : 0);
        if (!exists ||
            _gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE ||
            get_integer(*_gl, GL_DRAW_BUFFER0) == GL_NONE) {
            fail({.code = "GPU005",
                  .message = fmt::format("framebuffer {} is not there, or is not complete", name)});
        }
        _srgb = host_attachment_property(GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
    }

    if (_desktop) {
        set_enabled(*_gl, GL_FRAMEBUFFER_SRGB, _srgb);
        _gl->Enable(GL_MULTISAMPLE);
    }
    const auto& [x, y, width, height] = desc.viewport;
    _gl->Viewport(x, y, std::max(width, 0), std::max(height, 0));

    if (!vertex_array) {
        vertex_array = Device::Object(device, Device::Kind::vertex_array);
    }
    _gl->BindVertexArray(vertex_array.name());
}

Pass::~Pass() {
    set_depth(SCONCE_DEPTH_NONE);
}

GLint Pass::host_attachment_property(GLenum property) const {
    auto attachment = static_cast<GLenum>(get_integer(*_gl, GL_DRAW_BUFFER0));
    if (_desktop && _desc.gl_framebuffer == 0) {
        const bool front = attachment == GL_FRONT || attachment == GL_FRONT_LEFT;
        attachment = front ? GL_FRONT_LEFT : GL_BACK_LEFT;
    }

    GLint value = 0;
    _gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, property, &value);
    return value;
}

void Pass::set_scissor(const sconce_rect* area) const {
    set_enabled(*_gl, GL_SCISSOR_TEST, area != nullptr);
    if (area != nullptr) {
        _gl->Scissor(area->x, area->y, std::max(area->width, 0), std::max(area->height, 0));
    }
}

void Pass::set_blend(uint32_t blend) const {
    set_enabled(*_gl, GL_BLEND, blend != SCONCE_BLEND_NONE);
    if (blend != SCONCE_BLEND_NONE) {
        const auto& factors = blend_factors[blend];
        _gl->BlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
    }
}

/// GL's rows run upward and ours downward, so anticlockwise in the picture is clockwise to GL.
void Pass::set_faces(uint32_t faces) const {
    set_enabled(*_gl, GL_CULL_FACE, (faces & SCONCE_FACES_CULL_BACK) != 0);
    _gl->FrontFace((faces & SCONCE_FACES_MIRRORED) != 0 ? GL_CCW : GL_CW);
}

void Pass::set_depth(uint32_t depth) {
    const bool depth_only = depth == SCONCE_DEPTH_ONLY;
    set_enabled(*_gl, GL_DEPTH_TEST, depth != SCONCE_DEPTH_NONE);
    _gl->DepthMask(depth_only || depth == SCONCE_DEPTH_WRITE ? GL_TRUE : GL_FALSE);
    _gl->DepthFunc(depth >= SCONCE_DEPTH_WRITE ? GL_LEQUAL : GL_LESS);

    // Unlike a colour mask, this spares a software device its whole blending stage.
    if (std::exchange(_depth_only, depth_only) != depth_only) {
        const GLenum buffer = depth_only ? GL_NONE : GL_COLOR_ATTACHMENT0;
        _gl->DrawBuffers(1, &buffer);
    }
}

void Pass::clear_depth(sconce_rect area, Image& target) {
    constexpr float farthest = 1;
    target.attach_depth();
    set_depth(SCONCE_DEPTH_ONLY);
    set_scissor(&area);
    _gl->ClearBufferfv(GL_DEPTH, 0, &farthest);
}

void Pass::clear(sconce_rect area, const float* color) {
    set_depth(SCONCE_DEPTH_NONE);
    set_scissor(&area);
    _gl->ClearBufferfv(GL_COLOR, 0, color);
}

void Pass::draw(const sconce_draw& draw, Program& program, const DrawBuffers& buffers,
                Binder& binder) {
    check_draw(draw, buffers);
    if (draw.depth != SCONCE_DEPTH_NONE && _desc.target.id == 0) {
        misuse("the depth buffer of a host's framebuffer cannot be used");
    }

    const LinkedProgram& linked = program.linked();
    _gl->UseProgram(linked.object.name());
    binder.bind(linked, _desc.target);
    set_blend(draw.blend);
    set_depth(draw.depth);
    set_scissor(draw.clip);
    set_faces(draw.faces);

    // The floor has no base instance, so the pointers move instead.
    if (buffers.instances != nullptr) {
        buffers.instances->bind(GL_ARRAY_BUFFER);
    }
    for (GLuint location = 0; const sconce_attribute& attribute : attributes_of(draw)) {
        point_attribute(location++, attribute, size_t{draw.first_instance} * draw.stride,
                        draw.stride, 1);
    }
    if (buffers.vertices != nullptr) {
        buffers.vertices->bind(GL_ARRAY_BUFFER);
    }
    for (const auto& [location, stride, attribute] : streams_of(draw)) {
        point_attribute(location, attribute, 0, stride, 0);
    }

    launch(draw, buffers.indices);

    for (GLuint location = 0; location < draw.attribute_count; ++location) {
        _gl->DisableVertexAttribArray(location);
    }
    for (const sconce_vertex_stream& stream : streams_of(draw)) {
        _gl->DisableVertexAttribArray(stream.location);
    }
}

void Pass::point_attribute(GLuint location, const sconce_attribute& attribute, size_t start,
                           uint32_t stride, GLuint divisor) const {
    const auto lanes = static_cast<GLint>(attribute.lanes);
    const GLenum type = attribute_types[attribute.type].type;
    const void* offset = as_pointer(start + attribute.offset);

    _gl->EnableVertexAttribArray(location);
    _gl->VertexAttribDivisor(location, divisor);
    if (attribute.type == SCONCE_ATTRIBUTE_UINT) {
        _gl->VertexAttribIPointer(location, lanes, type, static_cast<GLsizei>(stride), offset);
    } else {
        _gl->VertexAttribPointer(location, lanes, type, GL_FALSE, static_cast<GLsizei>(stride),
                                 offset);
    }
}

void Pass::launch(const sconce_draw& draw, Buffer* indices) const {
    const GLenum primitive = primitives[draw.primitive];
    const auto count = static_cast<GLsizei>(draw.vertex_count);
    const auto instances = static_cast<GLsizei>(draw.instance_count);
    if (_desktop) {
        set_enabled(*_gl, GL_PROGRAM_POINT_SIZE, primitive == GL_POINTS);
    }
    if (indices == nullptr) {
        _gl->DrawArraysInstanced(primitive, static_cast<GLint>(draw.first_vertex), count,
                                 instances);
        return;
    }

    indices->bind(GL_ELEMENT_ARRAY_BUFFER);
    _gl->DrawElementsInstanced(primitive, count,
                               draw.index_bytes == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                               as_pointer(size_t{draw.first_vertex} * draw.index_bytes), instances);
}

bool Pass::copy_from(Image& image) {
    if (_desc.target.id != 0 || !_device.capabilities().raw_blits ||
        get_integer(*_gl, GL_SAMPLE_BUFFERS) != 0) {
        return false;
    }

    const auto& [x, y, width, height] = _desc.viewport;
    image.bind_framebuffer(GL_READ_FRAMEBUFFER);
    set_scissor(nullptr);
    _gl->Disable(GL_FRAMEBUFFER_SRGB);
    _gl->BlitFramebuffer(0, 0, width, height, x, y + height, x + width, y, GL_COLOR_BUFFER_BIT,
                         GL_NEAREST);
    set_enabled(*_gl, GL_FRAMEBUFFER_SRGB, _srgb);
    return true;
}

void Pass::capture(Image& into) {
    if (_desc.target.id != 0 || _srgb) {
        misuse("only a host's framebuffer that is not sRGB can be captured");
    }

    // ES resolves samples only into the same format, and a window often has no alpha.
    const auto& [x, y, width, height] = _desc.viewport;
    const bool has_alpha = host_attachment_property(GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) > 0;
    into.set_alpha(has_alpha);

    const auto drawn_buffer = static_cast<GLenum>(get_integer(*_gl, GL_DRAW_BUFFER0));
    _gl->BindFramebuffer(GL_READ_FRAMEBUFFER, _desc.gl_framebuffer);
    const auto hosts_read_buffer = static_cast<GLenum>(get_integer(*_gl, GL_READ_BUFFER));
    _gl->ReadBuffer(drawn_buffer);

    into.bind_framebuffer(GL_DRAW_FRAMEBUFFER);
    set_scissor(nullptr);
    _gl->BlitFramebuffer(x, y, x + width, y + height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                         GL_NEAREST);

    _gl->ReadBuffer(hosts_read_buffer);
    _gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, _desc.gl_framebuffer);
}

} // namespace sconce::gpu
