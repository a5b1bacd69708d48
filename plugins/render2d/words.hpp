#pragma once

#include <sconce/cpp/drawing.hpp>

namespace sconce::render2d {

/// The array `sconce_words`: what does not fit in the records of a camera or a list. Word 0 is 0,
/// which is the mask of a sprite with no overrides. It keeps its storage when it shrinks.
class Words {
public:
    static constexpr size_t max_size = size_t{1} << 24;

    explicit Words(const sconce_gpu& gpu) : _image(gpu, "sconce_words", SCONCE_FORMAT_R32UI) {}

    [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(_size); }
    /// What it gains is not cleared. Fails past the limit.
    void resize(size_t size);

    /// For writing. Good until the size changes.
    uint32_t* change(size_t first, size_t count);
    uint32_t* append(size_t count);
    /// Returns the index of the first.
    uint32_t append(std::span<const float> values);

    void upload();
    void bind() const { _image.bind(); }

private:
    std::vector<uint32_t> _storage{0};
    size_t _size = 1;
    size_t _first_changed = SIZE_MAX;
    size_t _end_changed = 0;
    DataImage _image;
};

} // namespace sconce::render2d
