#include "pair_tables.hpp"

#include <bit>

namespace sconce::font_import {
namespace {

constexpr uint32_t pair_lookup = 2;
constexpr uint32_t extension_lookup = 9;

/// Bits of a value format. A value record has 16 bits for each that is set, from the lowest.
constexpr uint32_t x_placement = 1;
constexpr uint32_t x_advance = 4;

constexpr size_t kern_pair_bytes = 6;

size_t bytes_of_value(uint32_t format) {
    return 2 * static_cast<size_t>(std::popcount(format & 0xFF));
}

int32_t field_of(Table value, uint32_t format, uint32_t field) {
    return (format & field) != 0 ? value.i16(bytes_of_value(format & (field - 1))) : 0;
}

/// The index of the first of `count` sorted records that starts with `glyph` or a greater one.
size_t first_from(Table records, size_t count, size_t stride, uint32_t glyph) {
    size_t low = 0;
    while (low < count) {
        const size_t middle = (low + count) / 2;
        if (records.u16(middle * stride) < glyph) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

/// In a coverage or class table of format 2: the record of first glyph, last glyph and value.
std::optional<Table> range_with(Table table, uint32_t glyph) {
    const size_t count = table.u16(2);
    const size_t index = first_from(table.from(6), count, 6, glyph);
    const Table range = table.from(4 + 6 * index);
    return index < count && range.u16(0) <= glyph ? std::optional(range) : std::nullopt;
}

std::optional<size_t> coverage_index(Table coverage, uint32_t glyph) {
    if (coverage.u16(0) == 1) {
        const size_t index = first_from(coverage.from(4), coverage.u16(2), 2, glyph);
        const bool found = index < coverage.u16(2) && coverage.u16(4 + 2 * index) == glyph;
        return found ? std::optional(index) : std::nullopt;
    }
    const auto range = range_with(coverage, glyph);
    return range ? std::optional<size_t>(range->u16(4) + glyph - range->u16(0)) : std::nullopt;
}

uint32_t class_of(Table classes, uint32_t glyph) {
    if (classes.u16(0) == 1) {
        const size_t index = glyph - classes.u16(2);
        return index < classes.u16(4) ? classes.u16(6 + 2 * index) : 0;
    }
    const auto range = range_with(classes, glyph);
    return range ? range->u16(4) : 0;
}

} // namespace

std::vector<PairTable> PairTable::of_lookup(Table gpos, uint32_t lookup) {
    const Table header = gpos.follow(8).follow(2 + size_t{2} * lookup);
    std::vector<PairTable> tables;
    for (size_t index = 0; index < header.u16(4); ++index) {
        uint32_t type = header.u16(0);
        Table table = header.follow(6 + 2 * index);
        if (type == extension_lookup) {
            type = table.u16(2);
            table = table.from(table.u32(4));
        }
        if (type == pair_lookup && (table.u16(0) == 1 || table.u16(0) == 2)) {
            tables.push_back({table.u16(0) == 1 ? Format::glyphs : Format::classes, table});
        }
    }
    return tables;
}

std::vector<PairTable> PairTable::of_kern(Table kern) {
    // Apple's version 1 has wider counts, and other bits for what a subtable holds.
    const bool apple = kern.u16(0) == 1;
    const size_t header_bytes = apple ? 8 : 6;
    const size_t count = apple ? kern.u16(6) : kern.u16(2);

    std::vector<PairTable> tables;
    Table table = kern.from(apple ? 8 : 4);
    for (size_t index = 0; index < count; ++index) {
        // A length of 16 bits overflows past 10,920 pairs, so the count of pairs decides.
        const bool plain = apple ? table.u16(4) == 0 : (table.u16(4) & 0xFF07) == 1;
        const Table pairs{table.from(header_bytes + 8)
                              .bytes.substr(0, kern_pair_bytes * table.u16(header_bytes))};
        if (plain) {
            tables.push_back({Format::kern, pairs});
        }
        const size_t length = apple ? table.u32(0) : table.u16(2);
        table = table.from(std::max(length, header_bytes + (plain ? 8 + pairs.bytes.size() : 0)));
    }
    return tables;
}

size_t PairTable::value_bytes() const {
    return bytes_of_value(_table.u16(4)) + bytes_of_value(_table.u16(6));
}

int32_t PairTable::adjustment(Table values) const {
    return field_of(values, _table.u16(4), x_advance) +
           field_of(values.from(bytes_of_value(_table.u16(4))), _table.u16(6), x_placement);
}

void PairTable::each_listed(uint32_t first,
                            const std::function<void(uint32_t, int32_t)>& visit) const {
    if (_format == Format::kern) {
        const size_t count = _table.bytes.size() / kern_pair_bytes;
        for (size_t at = kern_pair_bytes * first_from(_table, count, kern_pair_bytes, first);
             at < _table.bytes.size() && _table.u16(at) == first; at += kern_pair_bytes) {
            visit(_table.u16(at + 2), _table.i16(at + 4));
        }
        return;
    }

    const auto index =
        _format == Format::glyphs ? coverage_index(_table.follow(2), first) : std::nullopt;
    const Table pairs = index && *index < _table.u16(8) ? _table.follow(10 + 2 * *index) : Table{};
    for (size_t pair = 0; pair < pairs.u16(0); ++pair) {
        const Table record = pairs.from(2 + pair * (2 + value_bytes()));
        visit(record.u16(0), adjustment(record.from(2)));
    }
}

std::optional<std::vector<int32_t>> PairTable::by_class(uint32_t first) const {
    if (_format != Format::classes || !coverage_index(_table.follow(2), first)) {
        return std::nullopt;
    }
    const size_t row = class_of(_table.follow(8), first);
    if (row >= _table.u16(12)) {
        return std::nullopt;
    }

    std::vector<int32_t> values(_table.u16(14));
    const size_t stride = value_bytes();
    for (size_t column = 0; column < values.size(); ++column) {
        values[column] = adjustment(_table.from(16 + (row * values.size() + column) * stride));
    }
    return values;
}

uint32_t PairTable::second_class(uint32_t glyph) const {
    return class_of(_table.follow(10), glyph);
}

} // namespace sconce::font_import
