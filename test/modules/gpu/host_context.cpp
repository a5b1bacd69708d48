#include "host_context.hpp"

#include <EGL/eglext.h>

namespace sconce::test {
namespace {

constexpr int side = HostContext::side;
constexpr GLuint messy_units = 6;

constexpr std::array<GLenum, 8> capabilities = {
    GL_BLEND,        GL_CULL_FACE,          GL_DEPTH_TEST,
    GL_DITHER,       GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SCISSOR_TEST, GL_STENCIL_TEST};
constexpr std::array<GLenum, 7> desktop_capabilities = {
    GL_CLIP_DISTANCE0,    GL_COLOR_LOGIC_OP,     GL_FRAMEBUFFER_SRGB,   GL_DEPTH_CLAMP,
    GL_PRIMITIVE_RESTART, GL_PROGRAM_POINT_SIZE, GL_SAMPLE_ALPHA_TO_ONE};
constexpr std::array<GLenum, 8> pixel_store = {
    GL_PACK_ALIGNMENT,   GL_PACK_ROW_LENGTH,   GL_PACK_SKIP_PIXELS,   GL_PACK_SKIP_ROWS,
    GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS};

GLuint generate(void (*generator)(GLsizei, GLuint*)) {
    GLuint name = 0;
    generator(1, &name);
    return name;
}

GLuint make_framebuffer(GLenum format, int samples) {
    const GLuint storage = generate(glGenRenderbuffers);
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, side, side);

    const GLuint framebuffer = generate(glGenFramebuffers);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, storage);
    return framebuffer;
}

void bind_messy_objects() {
    glBindVertexArray(generate(glGenVertexArrays));
    const GLuint buffer = generate(glGenBuffers);
    glBindBuffer(GL_UNIFORM_BUFFER, buffer);
    glBufferData(GL_UNIFORM_BUFFER, 1024, nullptr, GL_STATIC_DRAW);
    glBindBufferRange(GL_UNIFORM_BUFFER, 0, buffer, 256, 64);
    glBindBufferBase(GL_UNIFORM_BUFFER, 1, buffer);
    for (const GLenum target :
         {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_UNIFORM_BUFFER, GL_COPY_READ_BUFFER,
          GL_COPY_WRITE_BUFFER, GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER}) {
        glBindBuffer(target, generate(glGenBuffers));
    }

    for (GLuint unit = 0; unit < messy_units; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, generate(glGenTextures));
        glBindSampler(unit, generate(glGenSamplers));
    }
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, generate(glGenFramebuffers));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, generate(glGenFramebuffers));
}

} // namespace

HostContext::HostContext(uint32_t api, GLenum format, int samples)
    : _desktop(api == SCONCE_API_GL), _format(format),
      _display(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr)) {
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION,
                              _desktop ? 3 : 0, EGL_NONE};
    eglInitialize(_display, nullptr, nullptr);
    eglBindAPI(_desktop ? EGL_OPENGL_API : EGL_OPENGL_ES_API);
    _context = eglCreateContext(_display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (eglMakeCurrent(_display, EGL_NO_SURFACE, EGL_NO_SURFACE, _context) == EGL_FALSE) {
        throw std::runtime_error("the host has no context");
    }
    _framebuffer = make_framebuffer(format, samples);
}

HostContext::~HostContext() {
    eglMakeCurrent(_display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(_display, _context);
}

sconce_device_desc HostContext::device() {
    return {.load = eglGetProcAddress};
}

void HostContext::fill(const std::array<float, 4>& color) const {
    glBindFramebuffer(GL_FRAMEBUFFER, _framebuffer);
    glClearBufferfv(GL_COLOR, 0, color.data());
}

Picture HostContext::read() const {
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_RASTERIZER_DISCARD);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    for (const GLenum name : {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS}) {
        glPixelStorei(name, 0);
    }

    const GLuint resolved = make_framebuffer(_format, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, _framebuffer);
    glBlitFramebuffer(0, 0, side, side, 0, 0, side, side, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved);

    Picture upward = Picture::filled(side, side, {});
    glReadPixels(0, 0, side, side, GL_RGBA, GL_UNSIGNED_BYTE, upward.pixels.data());
    return Picture::drawn(side, side, [&](int x, int y) { return upward.at(x, side - 1 - y); });
}

void HostContext::make_a_mess() const {
    bind_messy_objects();
    std::for_each(capabilities.begin(), capabilities.end(), glEnable);
    for (const GLenum name : pixel_store) {
        glPixelStorei(name, 8);
    }

    glViewport(1, 2, 3, 4);
    glScissor(4, 3, 2, 1);
    glDepthFunc(GL_NEVER);
    glDepthMask(GL_FALSE);
    glDepthRangef(1, 0);
    glCullFace(GL_FRONT_AND_BACK);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glBlendEquationSeparate(GL_MIN, GL_FUNC_SUBTRACT);
    glBlendFuncSeparate(GL_DST_ALPHA, GL_ZERO, GL_SRC_COLOR, GL_CONSTANT_ALPHA);
    if (_desktop) {
        std::for_each(desktop_capabilities.begin(), desktop_capabilities.end(), glEnable);
        glDisable(GL_MULTISAMPLE);
        glLogicOp(GL_INVERT);
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
        for (GLuint unit = 0; unit < messy_units; ++unit) {
            glActiveTexture(GL_TEXTURE0 + unit);
            glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, generate(glGenTextures));
        }
    }
}

std::vector<GLint> HostContext::snapshot() const {
    std::vector<GLint> state;
    const auto add = [&state](GLenum name) {
        std::array<GLint, 4> values{};
        glGetIntegerv(name, values.data());
        state.insert(state.end(), values.begin(), values.end());
    };

    std::for_each(capabilities.begin(), capabilities.end(), add);
    std::for_each(pixel_store.begin(), pixel_store.end(), add);
    for (const GLenum name : {GL_ACTIVE_TEXTURE,
                              GL_ARRAY_BUFFER_BINDING,
                              GL_BLEND_DST_ALPHA,
                              GL_BLEND_DST_RGB,
                              GL_BLEND_EQUATION_ALPHA,
                              GL_BLEND_EQUATION_RGB,
                              GL_BLEND_SRC_ALPHA,
                              GL_BLEND_SRC_RGB,
                              GL_COLOR_CLEAR_VALUE,
                              GL_COLOR_WRITEMASK,
                              GL_COPY_READ_BUFFER_BINDING,
                              GL_COPY_WRITE_BUFFER_BINDING,
                              GL_CULL_FACE_MODE,
                              GL_CURRENT_PROGRAM,
                              GL_DEPTH_FUNC,
                              GL_DEPTH_RANGE,
                              GL_DEPTH_WRITEMASK,
                              GL_DRAW_FRAMEBUFFER_BINDING,
                              GL_ELEMENT_ARRAY_BUFFER_BINDING,
                              GL_FRONT_FACE,
                              GL_PIXEL_PACK_BUFFER_BINDING,
                              GL_PIXEL_UNPACK_BUFFER_BINDING,
                              GL_READ_FRAMEBUFFER_BINDING,
                              GL_RENDERBUFFER_BINDING,
                              GL_SCISSOR_BOX,
                              GL_UNIFORM_BUFFER_BINDING,
                              GL_VERTEX_ARRAY_BINDING,
                              GL_VIEWPORT}) {
        add(name);
    }
    if (_desktop) {
        std::for_each(desktop_capabilities.begin(), desktop_capabilities.end(), add);
        for (const GLenum name :
             {GL_MULTISAMPLE, GL_POLYGON_MODE, GL_CLIP_ORIGIN, GL_CLIP_DEPTH_MODE}) {
            add(name);
        }
    }

    // This ends on the unit that the mess left active.
    for (GLuint index = 0; index < messy_units; ++index) {
        glActiveTexture(GL_TEXTURE0 + index);
        add(GL_TEXTURE_BINDING_2D);
        add(GL_SAMPLER_BINDING);
        if (_desktop) {
            add(GL_TEXTURE_BINDING_2D_MULTISAMPLE);
        }
        for (const GLenum name :
             {GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE}) {
            glGetIntegeri_v(name, index, &state.emplace_back());
        }
    }
    return state;
}

} // namespace sconce::test
