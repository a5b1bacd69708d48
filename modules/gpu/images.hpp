#pragma once

#include "device.hpp"

#include <sconce/gpu.h>

namespace sconce::gpu {

/// Whether the device has the format, at that size.
bool takes_format(const Capabilities& capabilities, const sconce_image_desc& desc);

/// A 2D texture. After the context is replaced, it is made again, empty, at its next use.
class Image {
public:
    Image(Device& device, const sconce_image_desc& desc);

    [[nodiscard]] const sconce_image_desc& desc() const { return _desc; }
    /// Whether the floor lets it be filtered linearly.
    [[nodiscard]] bool filterable() const;

    /// Within a scope. May change the active unit's binding. 0 for a host's texture whose context
    /// is gone, and for an image with samples.
    GLuint texture();
    /// Within a scope, binds a framebuffer that has it as its colour.
    void bind_framebuffer(GLenum target);

    /// In a pass on this image, gives it a depth buffer if it has none.
    void attach_depth();

    /// Whether an RGBA8 image stores its alpha, or reads it as 1. A change discards its texels.
    void set_alpha(bool stored);

    void write(uint32_t level, sconce_rect area, const void* bytes, size_t size);
    void read(void* bytes, size_t size);

    void check_resolve_into(const Image& other) const;
    void resolve_into(Image& other);
    /// Within a scope, where the device resolves by shader: the `GL_TEXTURE_2D_MULTISAMPLE` of an
    /// image with samples.
    GLuint sample_texture();

private:
    void check_desc() const;
    [[nodiscard]] bool renderable() const;
    void allocate();
    /// Attaches a multisampled buffer of the image's size to the framebuffer at `target`.
    Device::Object attach_samples(GLenum target, GLenum attachment, GLenum format);

    Device& _device;
    sconce_image_desc _desc;
    uint32_t _first_generation = 0;
    bool _alpha = true;
    Device::Object _texture;
    Device::Object _depth;
    Device::Object _framebuffer;
};

} // namespace sconce::gpu
