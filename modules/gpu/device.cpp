#include "device.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace sconce::gpu {
namespace {

constexpr size_t floor_block_alignment = 256;
constexpr size_t floor_block_bytes = 16384;
constexpr size_t floor_samplers = 16;

[[noreturn]] void fail_for_context(std::string message, std::string fix) {
    fail({.code = "GPU001",
          .message = std::move(message),
          .fix = std::move(fix),
          .status = SCONCE_UNSUPPORTED});
}

[[noreturn]] void fail_to_enter() {
    fail_for_context("the headless context cannot be made current on this thread",
                     "If the program has a GLX context current, open the device with that one.");
}

std::string_view text_of(const GLubyte* text) {
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

/// For WebGL's own extensions, which glad does not know.
bool has_extension(const Gl& gl, std::string_view name) {
    for (GLint index = get_integer(gl, GL_NUM_EXTENSIONS); index-- > 0;) {
        if (text_of(gl.GetStringi(GL_EXTENSIONS, index)) == name) {
            return true;
        }
    }
    return false;
}

BlockFamilies query_block_families(const Gl& gl, uint32_t api, bool webgl) {
    const bool s3tc = webgl ? has_extension(gl, "WEBGL_compressed_texture_s3tc")
                            : gl.EXT_texture_compression_s3tc != 0;
    return {.s3tc = s3tc,
            .s3tc_srgb = webgl ? has_extension(gl, "WEBGL_compressed_texture_s3tc_srgb")
                               : gl.EXT_texture_compression_s3tc_srgb != 0 ||
                                     (s3tc && gl.EXT_texture_sRGB != 0),
            .rgtc = api == SCONCE_API_GL || gl.EXT_texture_compression_rgtc != 0,
            .bptc = gl.ARB_texture_compression_bptc != 0 || gl.EXT_texture_compression_bptc != 0};
}

Capabilities query_capabilities(const Gl& gl, uint32_t api, uint32_t flags) {
    const auto limit = [&gl](GLenum name) { return static_cast<uint32_t>(get_integer(gl, name)); };
    const bool webgl = text_of(gl.GetString(GL_VERSION)).find("WebGL") != std::string_view::npos;
    Capabilities found{.api = api,
                       .renderer = reinterpret_cast<const char*>(gl.GetString(GL_RENDERER)),
                       .max_image_side = limit(GL_MAX_TEXTURE_SIZE),
                       .block_alignment = limit(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT),
                       .max_block_bytes = limit(GL_MAX_UNIFORM_BLOCK_SIZE),
                       .max_samplers = std::min(limit(GL_MAX_TEXTURE_IMAGE_UNITS), unit_count),
                       .blocks = query_block_families(gl, api, webgl),
                       .webgl = webgl};
    const uint32_t version = 10 * limit(GL_MAJOR_VERSION) + limit(GL_MINOR_VERSION);
    found.raw_blits = api == SCONCE_API_GL && version >= 44;
    found.traits = flags & (SCONCE_DEVICE_FLOOR | SCONCE_DEVICE_PLAIN);
    if ((flags & SCONCE_DEVICE_PLAIN) == 0 && found.renderer.starts_with("llvmpipe")) {
        found.traits |= SCONCE_DEVICE_SOFTWARE;
        found.resolves_by_shader = api == SCONCE_API_GL;
    }
    if (api == SCONCE_API_GL || version >= 32 || gl.EXT_color_buffer_float != 0 ||
        gl.EXT_color_buffer_half_float != 0) {
        found.traits |= SCONCE_DEVICE_HDR;
    }

    if ((flags & SCONCE_DEVICE_FLOOR) != 0) {
        found.block_alignment = floor_block_alignment;
        found.max_block_bytes = floor_block_bytes;
        found.max_samplers = floor_samplers;
        found.blocks = {};
        found.raw_blits = false;
    }
    return found;
}

} // namespace

void Device::open(const sconce_device_desc& desc) {
    if (_open) {
        fail({.code = "PLG010",
              .message = "a device is open already",
              .fix = "Open the device or window before anything is drawn, or close the old one."});
    }
    if (desc.api > SCONCE_API_GLES) {
        misuse(fmt::format("{} is not a SCONCE_API_ value", desc.api));
    }

    _desc = desc;
    _headless = desc.load == nullptr ? std::make_unique<Headless>(desc.api) : nullptr;
    try {
        if (!make_current()) {
            fail_to_enter();
        }
        load(_headless ? Headless::load : desc.load, desc.flags);
    } catch (...) {
        leave();
        _headless.reset();
        throw;
    }

    if (_headless) {
        _gl.Disable(GL_DITHER);
    }
    leave();
    _open = true;
}

void Device::load(sconce_gl_function (*loader)(const char*), uint32_t flags) {
    const auto get_string = reinterpret_cast<PFNGLGETSTRINGPROC>(loader("glGetString"));
    const auto* version =
        get_string != nullptr ? reinterpret_cast<const char*>(get_string(GL_VERSION)) : nullptr;
    if (version == nullptr) {
        fail_for_context("no GL context is current", "Make it current, then open the device.");
    }

    const bool embedded = std::string_view(version).starts_with("OpenGL ES");
    _gl = {};
    (embedded ? gladLoadGLES2Context : gladLoadGLContext)(&_gl, loader);
    if ((embedded ? _gl.ES_VERSION_3_0 : _gl.VERSION_3_3) == 0) {
        fail_for_context(fmt::format("the context has version \"{}\"", version),
                         "Ask for OpenGL 3.3 or OpenGL ES 3.0, or later.");
    }
    _capabilities = query_capabilities(_gl, embedded ? SCONCE_API_GLES : SCONCE_API_GL, flags);
}

void Device::close() {
    if (_open && enter()) {
        for (const auto& [kind, name] : _objects) {
            destroy(kind, name);
        }
        leave();
    }
    abandon();
}

void Device::abandon() {
    _objects.clear();
    _headless.reset();
    _open = false;
    ++_generation;
}

const Capabilities& Device::capabilities() {
    if (!_open) {
        open({});
    }
    return _capabilities;
}

void Device::check_allocation(std::string_view what) const {
    if (_headless && _gl.GetError() == GL_OUT_OF_MEMORY) {
        fail({.code = "GPU002",
              .message = fmt::format("the device has no memory for {}", what),
              .status = SCONCE_TOO_LARGE});
    }
}

bool Device::make_current() {
    if (_headless) {
        return _headless->enter();
    }
    if (_desc.make_current != nullptr) {
        _desc.make_current(_desc.user);
    }
    return true;
}

bool Device::enter() {
    if (_depth == 0 && !make_current()) {
        return false;
    }
    if (_depth++ == 0 && !_headless) {
        _host_state.emplace(_gl, _capabilities.api == SCONCE_API_GL);
    }
    return true;
}

void Device::leave() {
    _depth = std::max(_depth - 1, 0);
    if (_depth > 0) {
        return;
    }

    _host_state.reset();
    if (_headless) {
        _headless->leave();
    }
}

void Device::destroy(Kind kind, GLuint name) const {
    const std::array deleters = {_gl.DeleteBuffers,      _gl.DeleteTextures,
                                 _gl.DeleteFramebuffers, _gl.DeleteVertexArrays,
                                 _gl.DeleteSamplers,     _gl.DeleteRenderbuffers};
    if (kind == Kind::program) {
        _gl.DeleteProgram(name);
    } else if (kind == Kind::vertex_stage || kind == Kind::fragment_stage) {
        _gl.DeleteShader(name);
    } else {
        deleters[static_cast<size_t>(kind)](1, &name);
    }
}

Device::Scope::Scope(Device& device) : _device(device) {
    device.capabilities();
    if (!device.enter()) {
        fail_to_enter();
    }
}

Device::Scope::~Scope() {
    _device.leave();
}

Device::Object::Object(Device& device, Kind kind)
    : _device(&device), _kind(kind), _generation(device._generation) {
    const Gl& gl = device._gl;
    const std::array makers = {gl.GenBuffers,      gl.GenTextures, gl.GenFramebuffers,
                               gl.GenVertexArrays, gl.GenSamplers, gl.GenRenderbuffers};
    if (kind == Kind::program) {
        _name = gl.CreateProgram();
    } else if (kind == Kind::vertex_stage || kind == Kind::fragment_stage) {
        _name = gl.CreateShader(kind == Kind::vertex_stage ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
    } else {
        makers[static_cast<size_t>(kind)](1, &_name);
    }
    device._objects.emplace(kind, _name);
}

Device::Object::Object(Object&& other) noexcept {
    *this = std::move(other);
}

Device::Object& Device::Object::operator=(Object&& other) noexcept {
    std::swap(_device, other._device);
    std::swap(_kind, other._kind);
    std::swap(_name, other._name);
    std::swap(_generation, other._generation);
    return *this;
}

Device::Object::~Object() {
    // Where the context cannot be entered, the object stays listed, and goes when it closes.
    if (name() != 0 && _device->enter()) {
        _device->destroy(_kind, _name);
        _device->_objects.erase({_kind, _name});
        _device->leave();
    }
}

GLuint Device::Object::name() const {
    return _device != nullptr && _device->_generation == _generation ? _name : 0;
}

} // namespace sconce::gpu
