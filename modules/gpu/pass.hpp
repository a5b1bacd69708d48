#pragma once

#include "binder.hpp"
#include "buffers.hpp"

namespace sconce::gpu {

/// Those that a draw names. Each may be null.
struct DrawBuffers {
    Buffer* instances;
    Buffer* vertices;
    Buffer* indices;
};

/// Drawing into one target. It holds a scope for as long as it lasts.
class Pass {
public:
    /// `vertex_array` is the device's one, made here if it is empty.
    Pass(Device& device, const sconce_pass& desc, Image* target, Device::Object& vertex_array);
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;
    ~Pass();

    void clear(sconce_rect area, const float* color);
    void clear_depth(sconce_rect area, Image& target);
    void draw(const sconce_draw& draw, Program& program, const DrawBuffers& buffers,
              Binder& binder);

    [[nodiscard]] bool srgb() const { return _srgb; }
    [[nodiscard]] const sconce_pass& desc() const { return _desc; }

    /// Copies the viewport of a host's framebuffer into an RGBA8 image of the same size.
    void capture(Image& into);
    /// The other way, upright. Returns false where the device cannot.
    bool copy_from(Image& image);

private:
    [[nodiscard]] GLint host_attachment_property(GLenum property) const;
    void set_scissor(const sconce_rect* area) const;
    void set_depth(uint32_t depth);
    void set_blend(uint32_t blend) const;
    void set_faces(uint32_t faces) const;
    void point_attribute(GLuint location, const sconce_attribute& attribute, size_t start,
                         uint32_t stride, GLuint divisor) const;
    void launch(const sconce_draw& draw, Buffer* indices) const;

    Device& _device;
    Device::Scope _gl;
    sconce_pass _desc;
    bool _desktop;
    bool _srgb = false;
    bool _depth_only = false;
};

} // namespace sconce::gpu
