#pragma once

#include "gl.hpp"

#include <array>
#include <optional>
#include <span>

namespace sconce::gpu {

/// Sets the state of a host's context to what a new one has, and puts it back when destroyed.
/// It starts with what transfers depend on, and takes the rest when asked.
class HostState {
public:
    HostState(const Gl& gl, bool desktop);
    HostState(const HostState&) = delete;
    HostState& operator=(const HostState&) = delete;
    ~HostState();

    void take_drawing();
    /// `unit` must be the active one.
    void take_unit(GLuint unit);
    void take_block(GLuint index);

private:
    struct Drawing {
        uint32_t enabled = 0; ///< A bit for each of `capabilities()`.
        GLint vertex_array = 0;
        std::array<GLint, 4> viewport{};
        std::array<GLint, 4> scissor{};
        std::array<GLint, 6> blend{};
        std::array<GLboolean, 4> color_mask{};
        std::array<GLint, 2> polygon_mode{};
        std::array<GLint, 2> clip_control{};
        GLint depth_mask = 0;
        GLint depth_function = 0;
        std::array<GLfloat, 2> depth_range{};
        GLint culled_face = 0;
        GLint front_face = 0;
        GLfloat line_width = 1;
    };

    struct Unit {
        GLint texture;
        GLint sampler;
    };

    struct Block {
        GLint buffer = 0;
        GLint64 offset = 0;
        GLint64 size = 0;
    };

    [[nodiscard]] std::span<const GLenum> capabilities() const;
    void set_depth_range(GLfloat near, GLfloat far) const;
    void restore_drawing(const Drawing& drawing) const;
    void restore_bindings() const;

    const Gl& _gl;
    bool _desktop;
    bool _compatibility = false;
    GLint _active_unit;
    GLint _program;
    GLint _draw_framebuffer;
    GLint _read_framebuffer;
    std::array<GLint, 6> _buffers{};
    std::array<GLint, 10> _pixel_store{};
    std::optional<Drawing> _drawing;
    std::array<std::optional<Unit>, unit_count> _units;
    std::array<std::optional<Block>, block_count> _blocks;
};

} // namespace sconce::gpu
