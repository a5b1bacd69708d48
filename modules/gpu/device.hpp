#pragma once

#include "headless.hpp"
#include "host_state.hpp"

#include <sconce/cpp/error.hpp>

#include <memory>
#include <set>
#include <string>

namespace sconce::gpu {

/// The block formats that a device has, as its extensions group them.
struct BlockFamilies {
    bool s3tc = false; ///< BC1 to BC3
    bool s3tc_srgb = false;
    bool rgtc = false; ///< BC4 and BC5
    bool bptc = false; ///< BC6H and BC7
};

struct Capabilities {
    uint32_t api = SCONCE_API_GL;
    std::string renderer;
    uint32_t max_image_side = 0;
    size_t block_alignment = 0;
    size_t max_block_bytes = 0;
    size_t max_samplers = 0;
    BlockFamilies blocks;
    /// Since GL 4.4, a blit is promised to copy sRGB bytes as they are while sRGB writes are off.
    bool raw_blits = false;
    /// llvmpipe compiles the shader of its own resolve in every process, which takes longer than a
    /// frame. It keeps ours in its cache on disk.
    bool resolves_by_shader = false;
    /// WebGL is ES without mapped buffers and swizzles.
    bool webgl = false;
    uint32_t traits = 0;
};

/// The GL context, and the objects that live in it.
class Device {
public:
    /// Makes the context current while it lasts, and a host's state ours. Scopes nest.
    class Scope {
    public:
        /// Opens the headless device if none is open.
        explicit Scope(Device& device);
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

        const Gl* operator->() const { return &_device._gl; }
        const Gl& operator*() const { return _device._gl; }

    private:
        Device& _device;
    };

    enum class Kind : uint8_t {
        buffer,
        texture,
        framebuffer,
        vertex_array,
        sampler,
        renderbuffer,
        program,
        vertex_stage,
        fragment_stage
    };

    /// A GL object. It is empty again once its context is closed or lost.
    class Object {
    public:
        Object() = default;
        /// Needs a scope.
        Object(Device& device, Kind kind);
        Object(Object&& other) noexcept;
        Object& operator=(Object&& other) noexcept;
        ~Object();

        /// 0 while it is empty.
        [[nodiscard]] GLuint name() const;
        explicit operator bool() const { return name() != 0; }

    private:
        Device* _device = nullptr;
        Kind _kind = Kind::buffer;
        GLuint _name = 0;
        uint32_t _generation = 0;
    };

    Device() = default;
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    void open(const sconce_device_desc& desc);
    void close();
    void abandon();

    /// Opens the headless device if none is open.
    const Capabilities& capabilities();
    [[nodiscard]] uint32_t generation() const { return _generation; }

    /// Within a scope, the state to save a change in; null where the context is ours alone.
    HostState* host_state() { return _host_state ? &*_host_state : nullptr; }

    /// Fails if the driver had no memory for `what`. A host's error flag is left for the host.
    void check_allocation(std::string_view what) const;

private:
    void load(sconce_gl_function (*loader)(const char*), uint32_t flags);
    bool make_current();
    bool enter();
    void leave();
    void destroy(Kind kind, GLuint name) const;

    bool _open = false;
    sconce_device_desc _desc;
    std::unique_ptr<Headless> _headless;
    Gl _gl{};
    Capabilities _capabilities;
    uint32_t _generation = 1;
    int _depth = 0;
    std::optional<HostState> _host_state;
    std::set<std::pair<Kind, GLuint>> _objects;
};

} // namespace sconce::gpu
