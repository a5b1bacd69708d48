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
constexpr std::array<AttributeType, 3> attribute_types = {
    {{GL_FLOAT, 4}, {GL_HALF_FLOAT, 2}, {GL_UNSIGNED_INT, 4}}};

/// By `SCONCE_BLEND_`: the source's and the destination's factors for colour, then for alpha.
constexpr std::array<std::array<GLenum, 4>, 4> blend_factors = {{
    {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
    {GL_ONE, GL_ONE, GL_ZERO, GL_ONE},
    {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE},
    {GL_ONE, GL_ZERO, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
}};

void check_draw(const sconce_draw& draw, const Buffer* instances) {
    if (draw.blend > SCONCE_BLEND_NONE || draw.depth > SCONCE_DEPTH_ONLY ||
        draw.attribute_count > max_attributes) {
        misuse("the draw has an unknown blend or depth mode, or more than 16 attributes");
    }
    if (draw.attribute_count == 0) {
        return;
    }

    required(instances, "instances")
        .check_range(size_t{draw.first_instance} * draw.stride,
                     size_t{draw.instance_count} * draw.stride);
    for (const auto& [type, lanes, offset] :
         std::span(&required(draw.attributes, "attributes"), draw.attribute_count)) {
        if (type >= attribute_types.size() || lanes < 1 || lanes > 4 ||
            uint64_t{offset} + uint64_t{lanes} * attribute_types[type].bytes > draw.stride) {
            misuse("an attribute has an unknown type, or does not fit its record");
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

void Pass::set_depth(uint32_t depth) {
    const bool depth_only = depth == SCONCE_DEPTH_ONLY;
    set_enabled(*_gl, GL_DEPTH_TEST, depth != SCONCE_DEPTH_NONE);
    _gl->DepthMask(depth_only ? GL_TRUE : GL_FALSE);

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

void Pass::draw(const sconce_draw& draw, Program& program, Buffer* instances, Binder& binder) {
    check_draw(draw, instances);
    if (draw.depth != SCONCE_DEPTH_NONE && _desc.target.id == 0) {
        misuse("the depth buffer of a host's framebuffer cannot be used");
    }

    const LinkedProgram& linked = program.linked();
    _gl->UseProgram(linked.object.name());
    binder.bind(linked, _desc.target);
    set_blend(draw.blend);
    set_depth(draw.depth);
    set_scissor(draw.clip);

    if (instances != nullptr) {
        instances->bind(GL_ARRAY_BUFFER);
    }
    for (GLuint location = 0; location < draw.attribute_count; ++location) {
        _gl->EnableVertexAttribArray(location);
        _gl->VertexAttribDivisor(location, 1);
    }
    point_attributes(draw);
    _gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, static_cast<GLsizei>(draw.vertex_count),
                             static_cast<GLsizei>(draw.instance_count));
    for (GLuint location = 0; location < draw.attribute_count; ++location) {
        _gl->DisableVertexAttribArray(location);
    }
}

/// The floor has no base instance, so the pointers move instead.
void Pass::point_attributes(const sconce_draw& draw) const {
    const size_t start = size_t{draw.first_instance} * draw.stride;
    const auto stride = static_cast<GLsizei>(draw.stride);
    for (GLuint location = 0; location < draw.attribute_count; ++location) {
        const sconce_attribute& attribute = draw.attributes[location];
        const auto lanes = static_cast<GLint>(attribute.lanes);
        const GLenum type = attribute_types[attribute.type].type;

        // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer.
        const auto* offset = reinterpret_cast<void*>(start + attribute.offset);
        if (attribute.type == SCONCE_ATTRIBUTE_UINT) {
            _gl->VertexAttribIPointer(location, lanes, type, stride, offset);
        } else {
            _gl->VertexAttribPointer(location, lanes, type, GL_FALSE, stride, offset);
        }
    }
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
