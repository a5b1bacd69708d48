#pragma once

#include <sconce/codecs.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace sconce::texture_import {

/// Reads through an image file. Whatever lies past its end fails as damage, under the file's name.
class ImageReader {
public:
    /// The arguments must outlive the reader and its parts.
    ImageReader(std::string_view bytes, std::string_view format, const std::string& name,
                const sconce_loan& loan)
        : _bytes(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()), _format(format),
          _name(&name), _loan(&loan) {}

    [[nodiscard]] const std::string& name() const { return *_name; }
    [[nodiscard]] size_t size() const { return _bytes.size(); }
    [[nodiscard]] size_t left() const { return _bytes.size() - _at; }
    /// What is left, without taking it.
    [[nodiscard]] std::span<const uint8_t> rest() const { return _bytes.subspan(_at); }

    std::span<const uint8_t> take(uint64_t count) {
        if (count > left()) {
            ends_early();
        }
        _at += count;
        return _bytes.subspan(_at - count, count);
    }
    std::string_view text(uint64_t count) {
        return {reinterpret_cast<const char*>(take(count).data()), static_cast<size_t>(count)};
    }
    void skip(uint64_t count) { take(count); }
    void seek(uint64_t offset) {
        _at = 0;
        take(offset);
    }

    uint8_t byte() { return take(1)[0]; }
    /// An unsigned number with its lowest byte first.
    template <class Number>
    Number little() {
        const std::span<const uint8_t> bytes = take(sizeof(Number));
        uint64_t value = 0;
        for (size_t index = 0; index < bytes.size(); ++index) {
            value |= uint64_t{bytes[index]} << (8 * index);
        }
        return static_cast<Number>(value);
    }
    template <class Number>
    Number big() {
        uint64_t value = 0;
        for (const uint8_t next : take(sizeof(Number))) {
            value = value << 8 | next;
        }
        return static_cast<Number>(value);
    }

    /// Takes `count` bytes, as a reader of their own.
    ImageReader part(uint64_t count);
    /// The same from any offset, without moving.
    [[nodiscard]] ImageReader part_at(uint64_t offset, uint64_t count) const;

    /// The lane that is wanted at the file's own depth. See `DecodedImage::deep`.
    [[nodiscard]] std::optional<size_t> deep_lane() const;
    /// Fails if the caller no longer wants the image. A slow loop calls it for each row.
    void proceed() const;

    /// Fails unless the sides are above 0, and RGBA8 pixels within the limit.
    void check_sides(uint32_t width, uint32_t height) const;
    /// Fails if fewer than `least` bytes are left. A short file then takes no memory for pixels.
    void check_room(uint64_t least, uint32_t width, uint32_t height) const;

    [[noreturn]] void damaged(std::string_view cause) const;
    [[noreturn]] void ends_early() const;
    /// For a sound file. `feature` follows "has".
    [[noreturn]] void unsupported(std::string_view feature, std::string_view fix) const;

private:
    std::span<const uint8_t> _bytes;
    size_t _at = 0;
    std::string_view _format;
    const std::string* _name;
    const sconce_loan* _loan;
};

} // namespace sconce::texture_import
