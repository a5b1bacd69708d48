#pragma once

#include "images.hpp"
#include "programs.hpp"

#include <sconce/cpp/handles.hpp>

namespace sconce::gpu {

/// How many sets of `SCONCE_SAMPLE_` flags there are.
inline constexpr uint32_t sampling_count = 2 * SCONCE_SAMPLE_MIRROR_V;

using Images = Pool<sconce_image, Image>;

/// Gives a program what is bound to the slots that it names.
class Binder {
public:
    Binder(Device& device, Slots& slots, Images& images)
        : _device(device), _slots(slots), _images(images) {}

    /// Within a scope. Where the program would read `target`, it reads zeros.
    void bind(const LinkedProgram& program, sconce_image target);

private:
    void bind_samplers(const LinkedProgram& program, sconce_image target);
    void bind_blocks(const LinkedProgram& program);
    void reserve_ring(size_t size);
    GLuint sampler(uint32_t sampling);
    GLuint zeros(bool integer);

    Device& _device;
    Slots& _slots;
    Images& _images;
    std::array<Device::Object, sampling_count> _samplers;
    std::array<std::optional<Image>, 2> _zeros;
    uint32_t _zeros_generation = 0;

    /// Blocks are written one after another, so none is changed while a draw may still read it.
    Device::Object _ring;
    size_t _ring_size = 0;
    size_t _ring_used = 0;
    uint64_t _lap = 0;
};

} // namespace sconce::gpu
