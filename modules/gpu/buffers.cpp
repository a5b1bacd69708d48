#include "buffers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace sconce::gpu {

Buffer::Buffer(Device& device, size_t size, bool of_indices)
    : _device(device), _size(size), _of_indices(of_indices) {
    if (size == 0 || size > INT32_MAX) {
        misuse(fmt::format("a buffer has 1 byte to 2 GiB, not {} bytes", size));
    }
    const Device::Scope gl(_device);
    bind(GL_COPY_WRITE_BUFFER);
}

void Buffer::bind(GLenum target) {
    const Device::Scope gl(_device);
    if (!_object) {
        Device::Object object(_device, Device::Kind::buffer);
        if (_of_indices) {
            declare_indices(object.name());
        }
        gl->BindBuffer(target, object.name());
        gl->BufferData(target, static_cast<GLsizeiptr>(_size), nullptr, GL_DYNAMIC_DRAW);
        _device.check_allocation("a buffer");
        _object = std::move(object);
        _mapped_size = 0;
    }
    gl->BindBuffer(target, _object.name());
}

/// WebGL settles what a buffer holds when it is first bound. That binding is a vertex array's, so
/// one is made for it.
void Buffer::declare_indices(GLuint name) const {
    const Device::Scope gl(_device);
    const GLint bound = get_integer(*gl, GL_VERTEX_ARRAY_BINDING);
    const Device::Object vertex_array(_device, Device::Kind::vertex_array);
    gl->BindVertexArray(vertex_array.name());
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, name);
    gl->BindVertexArray(bound);
}

void Buffer::check_range(size_t offset, size_t size) const {
    if (mapped()) {
        misuse("the buffer is mapped");
    }
    if (offset > _size || size > _size - offset) {
        misuse(fmt::format("{} bytes at {} do not fit a buffer of {}", size, offset, _size));
    }
}

void Buffer::write(size_t offset, const void* bytes, size_t size) {
    check_range(offset, size);
    const Device::Scope gl(_device);
    bind(GL_COPY_WRITE_BUFFER);
    gl->BufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset),
                      static_cast<GLsizeiptr>(size), bytes);
}

void Buffer::copy_from(Buffer& other, size_t size) {
    check_range(0, size);
    other.check_range(0, size);
    if (&other == this) {
        return;
    }

    const Device::Scope gl(_device);
    other.bind(GL_COPY_READ_BUFFER);
    bind(GL_COPY_WRITE_BUFFER);
    gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0,
                          static_cast<GLsizeiptr>(size));
}

void* Buffer::map(size_t offset) {
    check_range(offset, 1);
    const Device::Scope gl(_device);
    bind(GL_COPY_WRITE_BUFFER);
    if (_device.capabilities().webgl) {
        _staging.resize(_size);
        _mapped_size = _size - offset;
        return &_staging[offset];
    }

    // Discarding the whole buffer lets the driver hand out fresh memory instead of waiting.
    const GLbitfield discard =
        offset == 0 ? GL_MAP_INVALIDATE_BUFFER_BIT : GL_MAP_INVALIDATE_RANGE_BIT;
    void* bytes = gl->MapBufferRange(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset),
                                     static_cast<GLsizeiptr>(_size - offset),
                                     GL_MAP_WRITE_BIT | GL_MAP_FLUSH_EXPLICIT_BIT | discard);
    if (bytes == nullptr) {
        fail({.code = "GPU002",
              .message = fmt::format("the device cannot map a buffer of {} bytes", _size),
              .status = SCONCE_FAILED});
    }
    _mapped_size = _size - offset;
    return bytes;
}

void Buffer::unmap(size_t written) {
    if (!mapped()) {
        return;
    }

    const Device::Scope gl(_device);
    bind(GL_COPY_WRITE_BUFFER);
    const size_t offset = _size - _mapped_size;
    const size_t flushed = std::min(written, std::exchange(_mapped_size, 0));
    if (_device.capabilities().webgl) {
        // To WebGL, a length of 0 is all that follows.
        if (flushed > 0) {
            write(offset, &_staging[offset], flushed);
        }
        return;
    }
    gl->FlushMappedBufferRange(GL_COPY_WRITE_BUFFER, 0, static_cast<GLsizeiptr>(flushed));
    gl->UnmapBuffer(GL_COPY_WRITE_BUFFER);
}

} // namespace sconce::gpu
