#pragma once

#include "support/stage.hpp"

#include <EGL/egl.h>

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

namespace sconce::test {

/// A GL context of a host's own, made current, with a framebuffer to present to.
class HostContext {
public:
    static constexpr int side = 8;

    explicit HostContext(uint32_t api, GLenum format = GL_RGBA8, int samples = 0);
    HostContext(const HostContext&) = delete;
    HostContext& operator=(const HostContext&) = delete;
    ~HostContext();

    static sconce_device_desc device();

    [[nodiscard]] bool is_current() const { return eglGetCurrentContext() == _context; }
    [[nodiscard]] GLuint framebuffer() const { return _framebuffer; }

    void fill(const std::array<float, 4>& color) const;
    /// The framebuffer's bytes, top row first. Changes state as it likes.
    [[nodiscard]] Picture read() const;

    /// Sets every state that could spoil a transfer or a draw.
    void make_a_mess() const;
    [[nodiscard]] std::vector<GLint> snapshot() const;

private:
    bool _desktop;
    GLenum _format;
    EGLDisplay _display;
    EGLContext _context = EGL_NO_CONTEXT;
    GLuint _framebuffer = 0;
};

} // namespace sconce::test
