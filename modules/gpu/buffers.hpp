#pragma once

#include "device.hpp"

#include <vector>

namespace sconce::gpu {

/// Bytes on the device. After the context is replaced, it is made again, empty, at its next use.
class Buffer {
public:
    Buffer(Device& device, size_t size, bool of_indices = false);

    /// Binds it, within a scope.
    void bind(GLenum target);
    [[nodiscard]] size_t size() const { return _size; }
    [[nodiscard]] bool of_indices() const { return _of_indices; }

    void write(size_t offset, const void* bytes, size_t size);
    void copy_from(Buffer& other, size_t size);
    void* map(size_t offset);
    void unmap(size_t written);

    /// Fails unless the buffer is unmapped and has these bytes.
    void check_range(size_t offset, size_t size) const;

private:
    void declare_indices(GLuint name) const;
    [[nodiscard]] bool mapped() const { return _object && _mapped_size > 0; }

    Device& _device;
    size_t _size;
    bool _of_indices;
    Device::Object _object;
    size_t _mapped_size = 0;
    std::vector<uint8_t> _staging; ///< What is mapped, on a device that maps nothing.
};

} // namespace sconce::gpu
