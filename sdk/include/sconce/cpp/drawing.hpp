/// Conveniences over the `gpu` service.
#pragma once

#include <sconce/assets.h>
#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/shader_artifact.hpp>
#include <sconce/draw_queue.h>
#include <sconce/gpu.h>

#include <span>

namespace sconce {

inline uint32_t slot_of(const sconce_gpu& gpu, const char* name) {
    uint32_t slot = 0;
    check(gpu.slot(gpu.self, name, &slot));
    return slot;
}

/// Fails unless the view is between its begin and its end.
inline const sconce_open_view& open_view(const sconce_draw_queue& queue, sconce_view view) {
    const sconce_open_view* open = nullptr;
    check(queue.open_view(queue.self, view, &open));
    return *open;
}

Owned<sconce_program> link_program(const sconce_gpu& gpu, const ShaderArtifact& shader,
                                   const char* name);

/// Links a shader that `sconce_add_shaders()` has embedded from a folder `passes`.
Owned<sconce_program> link_builtin(const sconce_gpu& gpu, const sconce_builtins& builtins,
                                   const char* name);

/// Keeps the device entered over many calls.
class ScopedEntry {
public:
    explicit ScopedEntry(const sconce_gpu& gpu) : _gpu(gpu) { check(gpu.enter(gpu.self)); }
    ScopedEntry(const ScopedEntry&) = delete;
    ScopedEntry& operator=(const ScopedEntry&) = delete;
    ~ScopedEntry() { _gpu.leave(_gpu.self); }

private:
    const sconce_gpu& _gpu;
};

/// A pass that ends with its scope.
class ScopedPass {
public:
    ScopedPass(const sconce_gpu& gpu, const sconce_pass& pass) : _gpu(gpu) {
        check(gpu.begin_pass(gpu.self, &pass));
    }
    ScopedPass(const ScopedPass&) = delete;
    ScopedPass& operator=(const ScopedPass&) = delete;
    ~ScopedPass() { _gpu.end_pass(_gpu.self); }

private:
    const sconce_gpu& _gpu;
};

/// An array for shaders, in an image that grows with it: the floor has no buffer textures.
/// Texel `i` is at `(i % 1024, i / 1024)`.
class DataImage {
public:
    static constexpr uint32_t row_texels = 1024;

    /// `sampler` is the name that shaders read it by.
    DataImage(const sconce_gpu& gpu, const char* sampler, uint32_t format)
        : _gpu(gpu), _slot(slot_of(gpu, sampler)), _format(format) {}

    /// Uploads the texels of `all` that have changed, or all of them where the image must grow.
    void write(std::span<const std::byte> all, size_t first_changed = 0,
               size_t end_changed = SIZE_MAX);
    void bind() const;

private:
    const sconce_gpu& _gpu;
    uint32_t _slot;
    uint32_t _format;
    uint32_t _rows = 0;
    Owned<sconce_image> _image;
};

} // namespace sconce
