#pragma once

#include "packing.hpp"

#include <sconce/cpp/handles.hpp>

namespace sconce::render2d {

/// One camera's records, written straight into the device's memory. It is a single buffer, so
/// that its growth never breaks a batch.
class Stream {
public:
    explicit Stream(const sconce_gpu& gpu) : _gpu(gpu) {}

    /// While this is on, records wait in ordinary memory, and are counted apart.
    void set_staging(bool staging) { _staging = staging; }
    [[nodiscard]] bool staging() const { return _staging; }

    /// Room for `count` records after those committed. For writing only.
    SpriteRecord* reserve(size_t count);
    void commit(size_t count) { (_staging ? _staged_size : _size) += count; }
    /// The index of the next record.
    [[nodiscard]] size_t next() const { return _staging ? _staged_size : _size; }
    [[nodiscard]] size_t total() const { return _size + _staged_size - _unstaged_size; }

    /// Copies staged records to the end of the buffer, and returns where they start there.
    size_t unstage(size_t first, size_t count);

    /// Hands the records to the device.
    void close();
    /// Starts again with no records.
    void reset();

    [[nodiscard]] sconce_buffer buffer() const { return _buffer; }

private:
    SpriteRecord* reserve_in_buffer(size_t count);
    void grow(size_t capacity);

    const sconce_gpu& _gpu;
    Owned<sconce_buffer> _buffer;
    size_t _capacity = 0;
    size_t _size = 0;
    SpriteRecord* _mapped = nullptr;
    size_t _mapped_from = 0;

    bool _staging = false;
    std::vector<SpriteRecord> _staged;
    size_t _staged_size = 0;
    size_t _unstaged_size = 0;
};

} // namespace sconce::render2d
