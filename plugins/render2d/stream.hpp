#pragma once

#include "packing.hpp"

#include <sconce/cpp/handles.hpp>

namespace sconce::render2d {

/// One camera's records, written straight into the device's memory. It is a single buffer, so
/// that its growth never breaks a batch.
class Stream {
public:
    explicit Stream(const sconce_gpu& gpu) : _gpu(gpu) {}

    /// Room for `count` records after those committed. For writing only.
    SpriteRecord* reserve(size_t count);
    void commit(size_t count) { _size += count; }
    [[nodiscard]] size_t size() const { return _size; }

    /// Hands the records to the device.
    void close();
    /// Starts again with no records.
    void reset();

    [[nodiscard]] sconce_buffer buffer() const { return _buffer; }

private:
    void grow(size_t capacity);

    const sconce_gpu& _gpu;
    Owned<sconce_buffer> _buffer;
    size_t _capacity = 0;
    size_t _size = 0;
    SpriteRecord* _mapped = nullptr;
    size_t _mapped_from = 0;
};

} // namespace sconce::render2d
