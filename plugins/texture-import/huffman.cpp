#include "huffman.hpp"

#include <algorithm>
#include <array>

namespace sconce::texture_import {
namespace {

constexpr uint32_t longest_code = 16;

uint32_t reversed(uint32_t code, uint32_t length) {
    uint32_t result = 0;
    for (uint32_t bit = 0; bit < length; ++bit) {
        result = result << 1 | (code >> bit & 1);
    }
    return result;
}

} // namespace

uint64_t BitStream::take_pieces(uint32_t piece_bits) {
    uint64_t value = 0;
    for (uint32_t shift = 0;; shift += piece_bits) {
        expect(shift < 32);
        value |= uint64_t{take(piece_bits)} << shift;
        if (take(1) == 0) {
            return value;
        }
    }
}

HuffmanTable::HuffmanTable(BitStream& bits) {
    const uint32_t symbols = bits.take(14);
    if (symbols == 0) {
        return;
    }

    // The symbols' lengths are themselves coded, by a table whose lengths come in this order.
    constexpr std::array<uint8_t, 21> order{17, 18, 19, 20, 0,  8, 7,  9, 6,  10, 5,
                                            11, 4,  12, 3,  13, 2, 14, 1, 15, 16};
    std::array<uint8_t, order.size()> inner_lengths{};
    const uint32_t given = bits.take(5);
    bits.expect(given <= order.size());
    for (size_t index = 0; index < given; ++index) {
        inner_lengths[order[index]] = static_cast<uint8_t>(bits.take(3));
    }
    HuffmanTable inner;
    inner.assign_codes(inner_lengths, bits);

    struct Run {
        uint32_t count_bits;
        uint32_t least;
        bool repeats; ///< The previous length, or else 0.
    };
    constexpr Run runs[] = {{3, 3, false}, {7, 11, false}, {2, 3, true}, {7, 7, true}};

    std::vector<uint8_t> lengths;
    while (lengths.size() < symbols) {
        const uint32_t symbol = inner.decode(bits);
        if (symbol <= longest_code) {
            lengths.push_back(static_cast<uint8_t>(symbol));
            continue;
        }
        const Run& run = runs[symbol - longest_code - 1];
        bits.expect(!run.repeats || !lengths.empty());
        const uint8_t length = run.repeats ? lengths.back() : 0;
        lengths.insert(lengths.end(), run.least + bits.take(run.count_bits), length);
    }
    bits.expect(lengths.size() == symbols);
    assign_codes(lengths, bits);
}

void HuffmanTable::assign_codes(std::span<const uint8_t> lengths, const BitStream& bits) {
    const uint32_t longest = *std::max_element(lengths.begin(), lengths.end());
    _entries.assign(size_t{1} << longest, {});

    uint32_t code = 0;
    for (uint32_t length = 1; length <= longest; ++length, code *= 2) {
        for (size_t symbol = 0; symbol < lengths.size(); ++symbol) {
            if (lengths[symbol] != length) {
                continue;
            }
            bits.expect(code < 1U << length);
            for (size_t at = reversed(code++, length); at < _entries.size();
                 at += size_t{1} << length) {
                _entries[at] = {static_cast<uint16_t>(symbol), static_cast<uint16_t>(length)};
            }
        }
    }
}

} // namespace sconce::texture_import
