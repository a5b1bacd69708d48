/// What OpenGL 3.3, OpenGL ES 3.0 and WebGL 2 all promise to one stage.
#pragma once

#include <cstddef>

namespace sconce::shader_compiler::gpu_floor {

inline constexpr size_t samplers = 16;
inline constexpr size_t attributes = 16;
inline constexpr size_t varyings = 15;
inline constexpr size_t blocks = 12;
inline constexpr size_t block_bytes = 16384;

} // namespace sconce::shader_compiler::gpu_floor
