#include "binder.hpp"

#include <algorithm>

namespace sconce::gpu {

void Binder::bind(const LinkedProgram& program, sconce_image target) {
    bind_samplers(program, target);
    bind_blocks(program);
}

void Binder::bind_samplers(const LinkedProgram& program, sconce_image target) {
    const Device::Scope gl(_device);
    for (GLuint unit = 0; unit < program.samplers.size(); ++unit) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        if (HostState* host = _device.host_state()) {
            host->take_unit(unit);
        }

        const Slot& slot = _slots[program.samplers[unit].slot];
        Image* image = slot.image.id != target.id ? _images.find(slot.image) : nullptr;
        const GLuint texture = image != nullptr ? image->texture() : 0;
        uint32_t sampling = SCONCE_SAMPLE_NEAREST;
        if (texture != 0 && image->filterable()) {
            sampling = slot.sampling & (image->desc().levels > 1 ? ~0U : ~SCONCE_SAMPLE_MIPS);
        }
        gl->BindTexture(GL_TEXTURE_2D,
                        texture != 0 ? texture : zeros(program.samplers[unit].integer));
        gl->BindSampler(unit, sampler(sampling));
    }
}

void Binder::bind_blocks(const LinkedProgram& program) {
    const Device::Scope gl(_device);
    const size_t alignment = _device.capabilities().block_alignment;
    const auto aligned = [alignment](size_t size) {
        return (size + alignment - 1) / alignment * alignment;
    };

    size_t most_needed = 0;
    for (const LinkedProgram::Block& block : program.blocks) {
        most_needed += aligned(block.size);
    }
    reserve_ring(most_needed);

    for (GLuint index = 0; index < program.blocks.size(); ++index) {
        const size_t size = program.blocks[index].size;
        Slot& slot = _slots[program.blocks[index].slot];
        if (slot.lap != _lap || slot.uploaded_size < size) {
            slot.block.resize(std::max(slot.block.size(), size));
            gl->BufferSubData(GL_UNIFORM_BUFFER, static_cast<GLintptr>(_ring_used),
                              static_cast<GLsizeiptr>(size), slot.block.data());
            slot.lap = _lap;
            slot.offset = _ring_used;
            slot.uploaded_size = size;
            _ring_used += aligned(size);
        }

        if (HostState* host = _device.host_state()) {
            host->take_block(index);
        }
        gl->BindBufferRange(GL_UNIFORM_BUFFER, index, _ring.name(),
                            static_cast<GLintptr>(slot.offset), static_cast<GLsizeiptr>(size));
    }
}

void Binder::reserve_ring(size_t size) {
    constexpr size_t usual_size = size_t{256} << 10;
    const Device::Scope gl(_device);
    if (!_ring) {
        _ring = Device::Object(_device, Device::Kind::buffer);
        _ring_size = _ring_used = 0;
    }
    gl->BindBuffer(GL_UNIFORM_BUFFER, _ring.name());

    if (size > _ring_size - _ring_used) {
        _ring_size = std::max(usual_size, size);
        _ring_used = 0;
        ++_lap;
        gl->BufferData(GL_UNIFORM_BUFFER, static_cast<GLsizeiptr>(_ring_size), nullptr,
                       GL_STREAM_DRAW);
    }
}

GLuint Binder::sampler(uint32_t sampling) {
    Device::Object& sampler = _samplers[sampling];
    if (sampler) {
        return sampler.name();
    }

    const bool nearest = (sampling & SCONCE_SAMPLE_NEAREST) != 0;
    const GLint filter = nearest ? GL_NEAREST : GL_LINEAR;
    const GLint with_mips = nearest ? GL_NEAREST_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR;
    const auto wrap = [sampling](uint32_t repeat, uint32_t mirror) -> GLint {
        if ((sampling & mirror) != 0) {
            return GL_MIRRORED_REPEAT;
        }
        return (sampling & repeat) != 0 ? GL_REPEAT : GL_CLAMP_TO_EDGE;
    };

    const Device::Scope gl(_device);
    sampler = Device::Object(_device, Device::Kind::sampler);
    gl->SamplerParameteri(sampler.name(), GL_TEXTURE_MAG_FILTER, filter);
    gl->SamplerParameteri(sampler.name(), GL_TEXTURE_MIN_FILTER,
                          (sampling & SCONCE_SAMPLE_MIPS) != 0 ? with_mips : filter);
    gl->SamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_S,
                          wrap(SCONCE_SAMPLE_REPEAT_U, SCONCE_SAMPLE_MIRROR_U));
    gl->SamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_T,
                          wrap(SCONCE_SAMPLE_REPEAT_V, SCONCE_SAMPLE_MIRROR_V));
    return sampler.name();
}

GLuint Binder::zeros(bool integer) {
    if (_zeros_generation != _device.generation()) {
        _zeros[0].reset();
        _zeros[1].reset();
        _zeros_generation = _device.generation();
    }

    std::optional<Image>& image = _zeros[integer ? 1 : 0];
    if (!image) {
        const uint32_t format = integer ? SCONCE_FORMAT_RGBA32UI : SCONCE_FORMAT_RGBA8;
        const std::array<uint32_t, 4> texel{};
        image.emplace(_device, sconce_image_desc{.format = format, .width = 1, .height = 1});
        image->write(0, {0, 0, 1, 1}, texel.data(), integer ? sizeof texel : sizeof texel[0]);
    }
    return image->texture();
}

} // namespace sconce::gpu
