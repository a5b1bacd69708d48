#pragma once

#include <glad/gl.h>

namespace sconce::gpu {

/// One context's functions.
using Gl = GladGLContext;

inline GLint get_integer(const Gl& gl, GLenum name) {
    GLint value = 0;
    gl.GetIntegerv(name, &value);
    return value;
}

inline void set_enabled(const Gl& gl, GLenum capability, bool enabled) {
    (enabled ? gl.Enable : gl.Disable)(capability);
}

/// The floor's numbers of texture units and uniform blocks, over both stages.
inline constexpr GLuint unit_count = 32;
inline constexpr GLuint block_count = 24;

} // namespace sconce::gpu
