#include "words.hpp"

#include <algorithm>
#include <cstring>

namespace sconce::render2d {

void Words::resize(size_t size) {
    if (size > max_size) {
        fail({.code = "SCN020",
              .message = "overrides and meshes take more than the limit of 64 MiB",
              .fix = "Draw fewer at once. An override takes 4 bytes a lane, and a triangle 72.",
              .status = SCONCE_TOO_LARGE});
    }
    if (size > _storage.size()) {
        _storage.resize(std::min(std::max(size, 2 * _storage.size()), max_size));
    }
    _size = size;
}

uint32_t* Words::change(size_t first, size_t count) {
    if (count > 0) {
        // Word 0 goes with the first that follow it.
        _first_changed = std::min(_first_changed, first == 1 ? 0 : first);
        _end_changed = std::max(_end_changed, first + count);
    }
    return _storage.data() + first;
}

uint32_t* Words::append(size_t count) {
    resize(_size + count);
    return change(_size - count, count);
}

uint32_t Words::append(std::span<const float> values) {
    const uint32_t first = size();
    std::memcpy(append(values.size()), values.data(), values.size_bytes());
    return first;
}

void Words::upload() {
    const size_t first = std::exchange(_first_changed, SIZE_MAX);
    const size_t end = std::min(std::exchange(_end_changed, 0), _size);
    if (first < end) {
        _image.write(std::as_bytes(std::span(_storage).first(_size)), first, end);
    }
}

} // namespace sconce::render2d
