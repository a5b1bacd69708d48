/// The bit streams and Huffman tables of BasisLZ.
#pragma once

#include "image_reader.hpp"

#include <vector>

namespace sconce::texture_import {

/// Bits from the lowest of each byte.
class BitStream {
public:
    explicit BitStream(const ImageReader& bytes) : _bytes(bytes) {}

    /// The next 16 bits, with zeros past the end.
    uint32_t peek() {
        for (; _count < 16 && _bytes.left() > 0; _count += 8) {
            _bits |= uint32_t{_bytes.byte()} << _count;
        }
        return _bits & 0xFFFF;
    }

    /// Up to 16 bits.
    uint32_t take(uint32_t count) {
        const uint32_t value = peek() & ((1U << count) - 1);
        if (count > _count) {
            _bytes.damaged("its BasisLZ data ends too early");
        }
        _bits >>= count;
        _count -= count;
        return value;
    }

    /// A number in pieces of `piece_bits`, each followed by a bit that says whether more come.
    uint64_t take_pieces(uint32_t piece_bits);

    /// Fails as damage unless `sound`.
    void expect(bool sound) const {
        if (!sound) {
            _bytes.damaged("its BasisLZ data does not decode");
        }
    }

private:
    ImageReader _bytes;
    uint32_t _bits = 0;
    uint32_t _count = 0;
};

class HuffmanTable {
public:
    /// Has no symbols.
    HuffmanTable() = default;
    /// Reads a table's description.
    explicit HuffmanTable(BitStream& bits);

    uint32_t decode(BitStream& bits) const {
        const Entry entry = _entries[bits.peek() & (_entries.size() - 1)];
        bits.expect(entry.length != 0);
        bits.take(entry.length);
        return entry.symbol;
    }

private:
    struct Entry {
        uint16_t symbol = 0;
        uint16_t length = 0;
    };

    /// Gives out codes as Deflate does.
    void assign_codes(std::span<const uint8_t> lengths, const BitStream& bits);

    /// By the next bits, as many as the longest code has.
    std::vector<Entry> _entries{Entry{}};
};

} // namespace sconce::texture_import
