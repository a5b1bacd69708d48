/// Structs that start with their size, as callers of any age pass them.
#pragma once

#include <sconce/cpp/error.hpp>

#include <algorithm>
#include <cstddef>
#include <cstring>

namespace sconce {

/// The `size` of a caller's struct. Fails where the struct was plainly never initialised.
size_t declared_size(const void* object, const char* name);

/// A caller's struct, with defaults beyond its size.
template <class T>
T read_sized(const T* object, const char* name) {
    T copy{};
    const size_t size = std::min(declared_size(object, name), sizeof(T));
    std::memcpy(static_cast<void*>(&copy), object, size);
    copy.size = sizeof(T);
    return copy;
}

/// The same, where null means all the defaults.
template <class T>
T read_optional(const T* object, const char* name) {
    return object != nullptr ? read_sized(object, name) : T{};
}

/// Fills as much of a caller's struct as it has.
template <class T>
void write_sized(T* out, T value) {
    const size_t size = declared_size(out, "out");
    value.size = static_cast<uint32_t>(size);
    std::memcpy(static_cast<void*>(out), &value, std::min(size, sizeof(T)));
}

/// A caller's array of sized structs.
template <class T>
class Strided {
public:
    Strided(const T* first, size_t count, size_t stride, const char* name)
        : _bytes(reinterpret_cast<const std::byte*>(first)), _count(count), _stride(stride),
          _size(count > 0 ? declared_size(first, name) : sizeof(T)) {
        if (count > 0 && stride < _size) {
            misuse(std::string("the stride of '") + name + "' is less than one element's size");
        }
    }

    [[nodiscard]] size_t size() const { return _count; }
    [[nodiscard]] size_t stride() const { return _stride; }
    [[nodiscard]] const std::byte* bytes() const { return _bytes; }

    /// Whether the elements have every field, so that they can be read in place.
    [[nodiscard]] bool complete() const { return _size >= sizeof(T); }

    T operator[](size_t index) const {
        T copy{};
        std::memcpy(static_cast<void*>(&copy), _bytes + index * _stride,
                    std::min(_size, sizeof(T)));
        copy.size = sizeof(T);
        return copy;
    }

private:
    const std::byte* _bytes;
    size_t _count;
    size_t _stride;
    size_t _size;
};

} // namespace sconce
