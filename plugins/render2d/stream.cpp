#include "stream.hpp"

namespace sconce::render2d {

SpriteRecord* Stream::reserve(size_t count) {
    if (!_staging) {
        return reserve_in_buffer(count);
    }
    _staged.resize(std::max(_staged.size(), _staged_size + count));
    return &_staged[_staged_size];
}

size_t Stream::unstage(size_t first, size_t count) {
    std::copy_n(&_staged[first], count, reserve_in_buffer(count));
    _unstaged_size += count;
    return std::exchange(_size, _size + count);
}

SpriteRecord* Stream::reserve_in_buffer(size_t count) {
    if (_size + count > _capacity) {
        grow(std::max(_size + count, 2 * _capacity));
    }
    if (_mapped == nullptr) {
        void* bytes = nullptr;
        check(_gpu.map_buffer(_gpu.self, _buffer, _size * sizeof(SpriteRecord), &bytes));
        _mapped = static_cast<SpriteRecord*>(bytes);
        _mapped_from = _size;
    }
    return _mapped + (_size - _mapped_from);
}

void Stream::grow(size_t capacity) {
    close();
    Owned<sconce_buffer> larger =
        own(_gpu, _gpu.create_buffer, _gpu.destroy_buffer, capacity * sizeof(SpriteRecord));
    if (_size > 0) {
        check(_gpu.copy_buffer(_gpu.self, _buffer, larger, _size * sizeof(SpriteRecord)));
    }
    _buffer = std::move(larger);
    _capacity = capacity;
}

void Stream::close() {
    if (std::exchange(_mapped, nullptr) != nullptr) {
        check(_gpu.unmap_buffer(_gpu.self, _buffer, (_size - _mapped_from) * sizeof(SpriteRecord)));
    }
}

void Stream::reset() {
    close();
    _size = _staged_size = _unstaged_size = 0;
}

} // namespace sconce::render2d
