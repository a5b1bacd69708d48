#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace sconce::font_import {

/// Big-endian numbers in a part of a font. What lies past the end reads as 0, which makes a damaged
/// table an empty one.
struct Table {
    std::string_view bytes;

    [[nodiscard]] uint32_t u16(size_t offset) const {
        const auto byte = [&](size_t index) { return static_cast<uint8_t>(bytes[offset + index]); };
        return offset + 2 <= bytes.size() ? byte(0) * 256U + byte(1) : 0;
    }
    [[nodiscard]] int32_t i16(size_t offset) const { return static_cast<int16_t>(u16(offset)); }
    [[nodiscard]] uint32_t u32(size_t offset) const { return u16(offset) << 16 | u16(offset + 2); }

    [[nodiscard]] Table from(size_t offset) const {
        return {bytes.substr(std::min(offset, bytes.size()))};
    }
    /// What the 16-bit offset at `offset` points to. An offset of 0 stands for nothing.
    [[nodiscard]] Table follow(size_t offset) const {
        return u16(offset) != 0 ? from(u16(offset)) : Table{};
    }
};

} // namespace sconce::font_import
