#pragma once

#include <cstdint>
#include <string_view>

namespace sconce {

inline constexpr uint32_t replacement_character = 0xFFFD;

/// Takes one character off the front of `text`, which is not empty. Each longest start of a valid
/// sequence that goes no further, and each stray byte, is one `replacement_character`.
constexpr uint32_t take_character(std::string_view& text) {
    const auto lead = static_cast<uint8_t>(text.front());
    text.remove_prefix(1);
    if (lead < 0xC2 || lead > 0xF4) {
        return lead < 0x80 ? lead : replacement_character;
    }

    // The second byte's range rules out long forms, surrogates and all past U+10FFFF.
    uint32_t least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    uint32_t most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    int more = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    uint32_t character = lead & (0x3FU >> more);
    for (; more > 0; --more, least = 0x80, most = 0xBF) {
        const uint32_t next = text.empty() ? 0 : static_cast<uint8_t>(text.front());
        if (next < least || next > most) {
            return replacement_character;
        }
        character = character << 6 | (next & 0x3F);
        text.remove_prefix(1);
    }
    return character;
}

} // namespace sconce
