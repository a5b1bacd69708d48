#include "images.hpp"

#include <sconce/cpp/pixels.hpp>

#include <fmt/core.h>

namespace sconce::gpu {
namespace {

struct Format {
    GLenum internal;
    GLenum layout;
    GLenum type;
};

/// By `SCONCE_FORMAT_`.
constexpr std::array<Format, 6> formats = {{
    {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
    {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    {GL_RGBA32F, GL_RGBA, GL_FLOAT},
    {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT},
    {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
    {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
}};

struct BlockFormat {
    GLenum internal;
    bool BlockFamilies::*family;
};

/// From `SCONCE_FORMAT_BC1` on.
constexpr std::array<BlockFormat, 16> block_formats = {{
    {GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, &BlockFamilies::s3tc},
    {GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT, &BlockFamilies::s3tc_srgb},
    {GL_COMPRESSED_RGB_S3TC_DXT1_EXT, &BlockFamilies::s3tc},
    {GL_COMPRESSED_SRGB_S3TC_DXT1_EXT, &BlockFamilies::s3tc_srgb},
    {GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, &BlockFamilies::s3tc},
    {GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT, &BlockFamilies::s3tc_srgb},
    {GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, &BlockFamilies::s3tc},
    {GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT, &BlockFamilies::s3tc_srgb},
    {GL_COMPRESSED_RED_RGTC1, &BlockFamilies::rgtc},
    {GL_COMPRESSED_SIGNED_RED_RGTC1, &BlockFamilies::rgtc},
    {GL_COMPRESSED_RG_RGTC2, &BlockFamilies::rgtc},
    {GL_COMPRESSED_SIGNED_RG_RGTC2, &BlockFamilies::rgtc},
    {GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT_ARB, &BlockFamilies::bptc},
    {GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT_ARB, &BlockFamilies::bptc},
    {GL_COMPRESSED_RGBA_BPTC_UNORM_ARB, &BlockFamilies::bptc},
    {GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM_ARB, &BlockFamilies::bptc},
}};

Format gl_format(uint32_t format) {
    if (format == SCONCE_FORMAT_DEPTH) {
        return {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT};
    }
    return is_block_format(format) ? Format{block_formats[format - SCONCE_FORMAT_BC1].internal}
                                   : formats[format];
}

bool has_byte_lanes(uint32_t format) {
    return gl_format(format).type == GL_UNSIGNED_BYTE;
}

bool is_bc4(uint32_t format) {
    return format == SCONCE_FORMAT_BC4 || format == SCONCE_FORMAT_BC4_SIGNED;
}

GLsizei side_at(uint32_t side, uint32_t level) {
    return static_cast<GLsizei>(level_side(side, level));
}

} // namespace

bool takes_format(const Capabilities& capabilities, const sconce_image_desc& desc) {
    if (!is_block_format(desc.format)) {
        return desc.format < formats.size() || desc.format == SCONCE_FORMAT_DEPTH;
    }

    // Only a swizzle makes the one lane of BC4 grey.
    if (capabilities.webgl && is_bc4(desc.format)) {
        return false;
    }

    // WebGL takes only whole blocks in the first level, and an ES context may be WebGL's.
    const bool whole = desc.width % 4 == 0 && desc.height % 4 == 0;
    return capabilities.blocks.*block_formats[desc.format - SCONCE_FORMAT_BC1].family &&
           (whole || capabilities.api == SCONCE_API_GL);
}

Image::Image(Device& device, const sconce_image_desc& desc) : _device(device), _desc(desc) {
    const Device::Scope gl(_device);
    check_desc();
    if (desc.gl_texture != 0 && gl->IsTexture(desc.gl_texture) == GL_FALSE) {
        misuse(fmt::format("{} is not a texture of the device's context", desc.gl_texture));
    }

    _first_generation = device.generation();
    texture();
}

void Image::check_desc() const {
    const Capabilities& capabilities = _device.capabilities();
    const bool known = level_bytes(_desc.format, 1, 1) > 0 || _desc.format == SCONCE_FORMAT_DEPTH;
    if (!known || _desc.width == 0 || _desc.height == 0 || _desc.levels == 0 ||
        _desc.levels > full_level_count(_desc.width, _desc.height)) {
        misuse(fmt::format("there is no image of format {}, {} x {} texels and {} levels",
                           _desc.format, _desc.width, _desc.height, _desc.levels));
    }
    if (_desc.samples != 1 && (_desc.samples != 4 || _desc.format != SCONCE_FORMAT_SRGBA8 ||
                               _desc.levels != 1 || _desc.gl_texture != 0)) {
        misuse("an image has 1 sample, or 4 if it is one level of SRGBA8");
    }
    if (std::max(_desc.width, _desc.height) > capabilities.max_image_side) {
        fail({.code = "GPU002",
              .message = fmt::format("an image of {} x {} is past the device's limit of {} a side",
                                     _desc.width, _desc.height, capabilities.max_image_side),
              .status = SCONCE_TOO_LARGE});
    }
    if (!takes_format(capabilities, _desc)) {
        fail({.code = "GPU003",
              .message =
                  fmt::format("the device does not take {} x {} texels in the blocks of format {}",
                              _desc.width, _desc.height, _desc.format),
              .fix = "Give the texture as plain pixels.",
              .status = SCONCE_UNSUPPORTED});
    }
}

bool Image::filterable() const {
    return has_byte_lanes(_desc.format) || is_block_format(_desc.format) ||
           _desc.format == SCONCE_FORMAT_RGBA16F;
}

bool Image::renderable() const {
    return has_byte_lanes(_desc.format) || _desc.format == SCONCE_FORMAT_DEPTH ||
           (_desc.format == SCONCE_FORMAT_RGBA16F &&
            (_device.capabilities().traits & SCONCE_DEVICE_HDR) != 0);
}

GLuint Image::texture() {
    if (_desc.gl_texture != 0) {
        return _device.generation() == _first_generation ? _desc.gl_texture : 0;
    }
    if (_desc.samples > 1) {
        return 0;
    }
    if (!_texture) {
        allocate();
    }
    return _texture.name();
}

void Image::allocate() {
    const Device::Scope gl(_device);
    const Format format =
        _alpha ? gl_format(_desc.format) : Format{GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE};

    Device::Object texture(_device, Device::Kind::texture);
    gl->BindTexture(GL_TEXTURE_2D, texture.name());
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, static_cast<GLint>(_desc.levels - 1));
    if (is_bc4(_desc.format)) {
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_G, GL_RED);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_B, GL_RED);
    }

    // A level of blocks comes into being when it is written.
    for (uint32_t level = 0; level < _desc.levels && !is_block_format(_desc.format); ++level) {
        gl->TexImage2D(GL_TEXTURE_2D, static_cast<GLint>(level),
                       static_cast<GLint>(format.internal), side_at(_desc.width, level),
                       side_at(_desc.height, level), 0, format.layout, format.type, nullptr);
    }
    _device.check_allocation(fmt::format("an image of {} x {}", _desc.width, _desc.height));
    _texture = std::move(texture);
}

void Image::bind_framebuffer(GLenum target) {
    const Device::Scope gl(_device);
    if (_framebuffer) {
        gl->BindFramebuffer(target, _framebuffer.name());
        return;
    }

    Device::Object framebuffer(_device, Device::Kind::framebuffer);
    gl->BindFramebuffer(target, framebuffer.name());
    if (_desc.samples > 1 && _device.capabilities().resolves_by_shader) {
        gl->FramebufferTexture2D(target, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D_MULTISAMPLE,
                                 sample_texture(), 0);
    } else if (_desc.samples > 1) {
        _texture = attach_samples(target, GL_COLOR_ATTACHMENT0, gl_format(_desc.format).internal);
    } else if (_desc.format == SCONCE_FORMAT_DEPTH) {
        // GL 3.3 calls a framebuffer incomplete while it names a colour buffer that it lacks.
        const GLenum none = GL_NONE;
        gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
        gl->FramebufferTexture2D(target, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture(), 0);
        gl->DrawBuffers(1, &none);
        gl->ReadBuffer(none);
    } else {
        gl->FramebufferTexture2D(target, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture(), 0);
    }
    if (!renderable() || gl->CheckFramebufferStatus(target) != GL_FRAMEBUFFER_COMPLETE) {
        fail({.code = "GPU003",
              .message = fmt::format("an image of format {} cannot be drawn to", _desc.format),
              .status = SCONCE_UNSUPPORTED});
    }
    _framebuffer = std::move(framebuffer);
}

Device::Object Image::attach_samples(GLenum target, GLenum attachment, GLenum format) {
    const Device::Scope gl(_device);
    const GLint bound = get_integer(*gl, GL_RENDERBUFFER_BINDING);
    Device::Object buffer(_device, Device::Kind::renderbuffer);
    gl->BindRenderbuffer(GL_RENDERBUFFER, buffer.name());
    gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, static_cast<GLsizei>(_desc.samples), format,
                                       side_at(_desc.width, 0), side_at(_desc.height, 0));
    gl->BindRenderbuffer(GL_RENDERBUFFER, bound);
    _device.check_allocation(
        fmt::format("the samples of {} x {} pixels", _desc.width, _desc.height));
    gl->FramebufferRenderbuffer(target, attachment, GL_RENDERBUFFER, buffer.name());
    return buffer;
}

GLuint Image::sample_texture() {
    if (_texture) {
        return _texture.name();
    }

    const Device::Scope gl(_device);
    const GLint bound = get_integer(*gl, GL_TEXTURE_BINDING_2D_MULTISAMPLE);
    Device::Object texture(_device, Device::Kind::texture);
    gl->BindTexture(GL_TEXTURE_2D_MULTISAMPLE, texture.name());
    // The depths are a renderbuffer, beside which the samples' places must be fixed.
    gl->TexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, static_cast<GLsizei>(_desc.samples),
                              gl_format(_desc.format).internal, side_at(_desc.width, 0),
                              side_at(_desc.height, 0), GL_TRUE);
    gl->BindTexture(GL_TEXTURE_2D_MULTISAMPLE, bound);
    _device.check_allocation(
        fmt::format("the samples of {} x {} pixels", _desc.width, _desc.height));
    _texture = std::move(texture);
    return _texture.name();
}

void Image::check_resolve_into(const Image& other) const {
    const sconce_image_desc& to = other._desc;
    if (_desc.samples == 1 || to.samples != 1 || to.format != _desc.format ||
        to.width != _desc.width || to.height != _desc.height) {
        misuse("an image with samples is resolved into one without, of its size and format");
    }
}

void Image::resolve_into(Image& other) {
    const Device::Scope gl(_device);
    if (HostState* host = _device.host_state()) {
        host->take_drawing();
    }
    bind_framebuffer(GL_READ_FRAMEBUFFER);
    other.bind_framebuffer(GL_DRAW_FRAMEBUFFER);
    gl->Disable(GL_SCISSOR_TEST);
    if (_device.capabilities().api == SCONCE_API_GL) {
        gl->Enable(GL_FRAMEBUFFER_SRGB);
    }

    const GLsizei width = side_at(_desc.width, 0);
    const GLsizei height = side_at(_desc.height, 0);
    gl->BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void Image::attach_depth() {
    if (_depth || _desc.format == SCONCE_FORMAT_DEPTH) {
        return;
    }
    if (_desc.samples > 1) {
        _depth = attach_samples(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
        return;
    }

    const Device::Scope gl(_device);
    Device::Object depth(_device, Device::Kind::texture);
    gl->BindTexture(GL_TEXTURE_2D, depth.name());
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, side_at(_desc.width, 0),
                   side_at(_desc.height, 0), 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, nullptr);
    gl->BindTexture(GL_TEXTURE_2D, 0);
    _device.check_allocation("a depth buffer");
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth.name(),
                             0);
    _depth = std::move(depth);
}

void Image::set_alpha(bool stored) {
    if (stored != _alpha) {
        _alpha = stored;
        _framebuffer = {};
        _texture = {};
    }
}

void Image::write(uint32_t level, sconce_rect area, const void* bytes, size_t size) {
    const bool blocks = is_block_format(_desc.format);
    const GLsizei width = level < _desc.levels ? side_at(_desc.width, level) : 0;
    const GLsizei height = level < _desc.levels ? side_at(_desc.height, level) : 0;
    if (_desc.samples > 1 || _desc.format == SCONCE_FORMAT_DEPTH || area.x < 0 || area.y < 0 ||
        area.width < 1 || area.height < 1 || area.width > width - area.x ||
        area.height > height - area.y ||
        (blocks && (area.width != width || area.height != height))) {
        misuse(fmt::format("{} x {} texels at {}, {} do not fit level {} of the image", area.width,
                           area.height, area.x, area.y, level));
    }
    if (const uint64_t needed = level_bytes(_desc.format, area.width, area.height);
        size != needed) {
        misuse(fmt::format("the texels take {} bytes, not {}", needed, size));
    }

    const Device::Scope gl(_device);
    const Format format = gl_format(_desc.format);
    gl->BindTexture(GL_TEXTURE_2D, texture());
    if (blocks) {
        gl->CompressedTexImage2D(GL_TEXTURE_2D, static_cast<GLint>(level), format.internal, width,
                                 height, 0, static_cast<GLsizei>(size), bytes);
    } else {
        gl->TexSubImage2D(GL_TEXTURE_2D, static_cast<GLint>(level), area.x, area.y, area.width,
                          area.height, format.layout, format.type, bytes);
    }
}

void Image::read(void* bytes, size_t size) {
    if (!has_byte_lanes(_desc.format) || _desc.samples > 1) {
        fail({.code = "GPU003",
              .message = fmt::format("an image of format {} cannot be read", _desc.format),
              .status = SCONCE_UNSUPPORTED});
    }
    if (const uint64_t needed = uint64_t{_desc.width} * _desc.height * 4; size != needed) {
        misuse(fmt::format("the pixels take {} bytes, not {}", needed, size));
    }

    const Device::Scope gl(_device);
    bind_framebuffer(GL_READ_FRAMEBUFFER);
    if (HostState* host = _device.host_state()) {
        host->take_drawing();
    }
    if (_device.capabilities().api == SCONCE_API_GL) {
        gl->Disable(GL_FRAMEBUFFER_SRGB);
    }
    gl->ReadPixels(0, 0, side_at(_desc.width, 0), side_at(_desc.height, 0), GL_RGBA,
                   GL_UNSIGNED_BYTE, bytes);
}

} // namespace sconce::gpu
