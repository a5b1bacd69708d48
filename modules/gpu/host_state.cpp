#include "host_state.hpp"

namespace sconce::gpu {
namespace {

struct BufferTarget {
    GLenum target;
    GLenum query;
};

// In GL 3.3 the copy targets are their own queries.
constexpr std::array<BufferTarget, 6> buffer_targets = {{
    {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING},
    {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER},
    {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER},
    {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
}};

// The last two are not in ES.
constexpr std::array<GLenum, 10> pixel_store = {
    GL_PACK_ALIGNMENT,  GL_UNPACK_ALIGNMENT,  GL_PACK_ROW_LENGTH,  GL_PACK_SKIP_PIXELS,
    GL_PACK_SKIP_ROWS,  GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,
    GL_PACK_SWAP_BYTES, GL_UNPACK_SWAP_BYTES};

size_t pixel_store_count(bool desktop) {
    return pixel_store.size() - (desktop ? 0 : 2);
}

constexpr GLenum alpha_test = 0x0BC0;
constexpr GLenum polygon_stipple = 0x0B42;

// Those of ES, then what a core profile adds, then what a compatibility profile adds.
constexpr size_t embedded_capability_count = 10;
constexpr size_t core_capability_count = 28;
constexpr std::array<GLenum, 30> all_capabilities = {GL_BLEND,
                                                     GL_CULL_FACE,
                                                     GL_DEPTH_TEST,
                                                     GL_DITHER,
                                                     GL_POLYGON_OFFSET_FILL,
                                                     GL_RASTERIZER_DISCARD,
                                                     GL_SAMPLE_ALPHA_TO_COVERAGE,
                                                     GL_SAMPLE_COVERAGE,
                                                     GL_SCISSOR_TEST,
                                                     GL_STENCIL_TEST,

                                                     GL_COLOR_LOGIC_OP,
                                                     GL_FRAMEBUFFER_SRGB,
                                                     GL_POLYGON_SMOOTH,
                                                     GL_SAMPLE_MASK,
                                                     GL_DEPTH_CLAMP,
                                                     GL_LINE_SMOOTH,
                                                     GL_MULTISAMPLE,
                                                     GL_PRIMITIVE_RESTART,
                                                     GL_PROGRAM_POINT_SIZE,
                                                     GL_SAMPLE_ALPHA_TO_ONE,
                                                     GL_CLIP_DISTANCE0,
                                                     GL_CLIP_DISTANCE1,
                                                     GL_CLIP_DISTANCE2,
                                                     GL_CLIP_DISTANCE3,
                                                     GL_CLIP_DISTANCE4,
                                                     GL_CLIP_DISTANCE5,
                                                     GL_CLIP_DISTANCE6,
                                                     GL_CLIP_DISTANCE7,

                                                     alpha_test,
                                                     polygon_stipple};

constexpr std::array<GLenum, 6> blend_queries = {GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                                 GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA,
                                                 GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

} // namespace

HostState::HostState(const Gl& gl, bool desktop)
    : _gl(gl), _desktop(desktop), _active_unit(get_integer(gl, GL_ACTIVE_TEXTURE)),
      _program(get_integer(gl, GL_CURRENT_PROGRAM)),
      _draw_framebuffer(get_integer(gl, GL_DRAW_FRAMEBUFFER_BINDING)),
      _read_framebuffer(get_integer(gl, GL_READ_FRAMEBUFFER_BINDING)) {
    for (size_t index = 0; index < buffer_targets.size(); ++index) {
        _buffers[index] = get_integer(gl, buffer_targets[index].query);
    }
    gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);

    for (size_t index = 0; index < pixel_store_count(desktop); ++index) {
        const bool alignment = index < 2;
        _pixel_store[index] = get_integer(gl, pixel_store[index]);
        gl.PixelStorei(pixel_store[index], alignment ? 4 : 0);
    }

    gl.ActiveTexture(GL_TEXTURE0);
    take_unit(0);
}

std::span<const GLenum> HostState::capabilities() const {
    const size_t desktop_count = _compatibility ? all_capabilities.size() : core_capability_count;
    return std::span(all_capabilities).first(_desktop ? desktop_count : embedded_capability_count);
}

void HostState::take_drawing() {
    if (_drawing) {
        return;
    }

    _compatibility = _desktop && (get_integer(_gl, GL_CONTEXT_PROFILE_MASK) &
                                  GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) != 0;
    Drawing& drawing = _drawing.emplace(Drawing{});
    for (size_t index = 0; index < capabilities().size(); ++index) {
        drawing.enabled |= uint32_t{_gl.IsEnabled(all_capabilities[index])} << index;
        _gl.Disable(all_capabilities[index]);
    }

    drawing.vertex_array = get_integer(_gl, GL_VERTEX_ARRAY_BINDING);
    _gl.GetIntegerv(GL_VIEWPORT, drawing.viewport.data());
    _gl.GetIntegerv(GL_SCISSOR_BOX, drawing.scissor.data());
    for (size_t index = 0; index < blend_queries.size(); ++index) {
        drawing.blend[index] = get_integer(_gl, blend_queries[index]);
    }
    _gl.BlendEquation(GL_FUNC_ADD);
    _gl.GetBooleanv(GL_COLOR_WRITEMASK, drawing.color_mask.data());
    _gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);

    drawing.depth_mask = get_integer(_gl, GL_DEPTH_WRITEMASK);
    drawing.depth_function = get_integer(_gl, GL_DEPTH_FUNC);
    _gl.GetFloatv(GL_DEPTH_RANGE, drawing.depth_range.data());
    set_depth_range(0, 1);

    drawing.culled_face = get_integer(_gl, GL_CULL_FACE_MODE);
    drawing.front_face = get_integer(_gl, GL_FRONT_FACE);
    _gl.GetFloatv(GL_LINE_WIDTH, &drawing.line_width);
    _gl.CullFace(GL_BACK);
    _gl.LineWidth(1);

    if (_desktop) {
        _gl.GetIntegerv(GL_POLYGON_MODE, drawing.polygon_mode.data());
        _gl.PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
    if (_gl.ARB_clip_control != 0) {
        drawing.clip_control = {get_integer(_gl, GL_CLIP_ORIGIN),
                                get_integer(_gl, GL_CLIP_DEPTH_MODE)};
        _gl.ClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    }
}

void HostState::take_unit(GLuint unit) {
    if (!_units[unit]) {
        _units[unit] = {get_integer(_gl, GL_TEXTURE_BINDING_2D),
                        get_integer(_gl, GL_SAMPLER_BINDING)};
    }
}

void HostState::take_block(GLuint index) {
    if (!_blocks[index]) {
        Block& block = _blocks[index].emplace(Block{0, 0, 0});
        _gl.GetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, index, &block.buffer);
        _gl.GetInteger64i_v(GL_UNIFORM_BUFFER_START, index, &block.offset);
        _gl.GetInteger64i_v(GL_UNIFORM_BUFFER_SIZE, index, &block.size);
    }
}

void HostState::set_depth_range(GLfloat near, GLfloat far) const {
    if (_desktop) {
        _gl.DepthRange(near, far);
    } else {
        _gl.DepthRangef(near, far);
    }
}

void HostState::restore_drawing(const Drawing& drawing) const {
    for (size_t index = 0; index < capabilities().size(); ++index) {
        set_enabled(_gl, all_capabilities[index], (drawing.enabled >> index & 1) != 0);
    }

    const auto& [enabled, vertex_array, viewport, scissor, blend, mask, polygon, clip, depth_mask,
                 depth_function, depth_range, culled_face, front_face, line_width] = drawing;
    _gl.BindVertexArray(vertex_array);
    _gl.Viewport(viewport[0], viewport[1], viewport[2], viewport[3]);
    _gl.Scissor(scissor[0], scissor[1], scissor[2], scissor[3]);
    _gl.BlendFuncSeparate(blend[0], blend[1], blend[2], blend[3]);
    _gl.BlendEquationSeparate(blend[4], blend[5]);
    _gl.ColorMask(mask[0], mask[1], mask[2], mask[3]);
    _gl.DepthMask(depth_mask != 0 ? GL_TRUE : GL_FALSE);
    _gl.DepthFunc(depth_function);
    set_depth_range(depth_range[0], depth_range[1]);
    _gl.CullFace(culled_face);
    _gl.FrontFace(front_face);
    _gl.LineWidth(line_width);

    if (_compatibility) {
        _gl.PolygonMode(GL_FRONT, polygon[0]);
        _gl.PolygonMode(GL_BACK, polygon[1]);
    } else if (_desktop) {
        _gl.PolygonMode(GL_FRONT_AND_BACK, polygon[0]);
    }
    if (_gl.ARB_clip_control != 0) {
        _gl.ClipControl(clip[0], clip[1]);
    }
}

void HostState::restore_bindings() const {
    for (GLuint unit = 0; unit < unit_count; ++unit) {
        if (const auto& saved = _units[unit]) {
            _gl.ActiveTexture(GL_TEXTURE0 + unit);
            _gl.BindTexture(GL_TEXTURE_2D, saved->texture);
            _gl.BindSampler(unit, saved->sampler);
        }
    }
    _gl.ActiveTexture(_active_unit);

    // These set the plain binding too, so they come first. A size of 0 means the whole buffer.
    for (GLuint index = 0; index < block_count; ++index) {
        const auto& saved = _blocks[index];
        if (saved && saved->size > 0) {
            _gl.BindBufferRange(GL_UNIFORM_BUFFER, index, saved->buffer, saved->offset,
                                saved->size);
        } else if (saved) {
            _gl.BindBufferBase(GL_UNIFORM_BUFFER, index, saved->buffer);
        }
    }
    for (size_t index = 0; index < buffer_targets.size(); ++index) {
        _gl.BindBuffer(buffer_targets[index].target, _buffers[index]);
    }

    _gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, _draw_framebuffer);
    _gl.BindFramebuffer(GL_READ_FRAMEBUFFER, _read_framebuffer);

    // A program that the host deleted while it was in use went when we used ours.
    _gl.UseProgram(_gl.IsProgram(_program) == GL_TRUE ? _program : 0);
}

HostState::~HostState() {
    if (_drawing) {
        restore_drawing(*_drawing);
    }
    restore_bindings();
    for (size_t index = 0; index < pixel_store_count(_desktop); ++index) {
        _gl.PixelStorei(pixel_store[index], _pixel_store[index]);
    }
}

} // namespace sconce::gpu
