/// The tables in which OpenType keeps kerning. HarfBuzz applies them to text, but cannot list them.
#pragma once

#include "table.hpp"

#include <functional>
#include <optional>
#include <vector>

namespace sconce::font_import {

/// A GPOS subtable of type 2, or a `kern` subtable of format 0.
class PairTable {
public:
    /// In the order in which they are tried. Subtables of other types are left out.
    static std::vector<PairTable> of_lookup(Table gpos, uint32_t lookup);
    /// Those for horizontal text. Their values add up.
    static std::vector<PairTable> of_kern(Table kern);

    /// Calls `visit(second glyph, adjustment)` for each pair that is listed by its glyphs.
    void each_listed(uint32_t first, const std::function<void(uint32_t, int32_t)>& visit) const;

    /// Where the table has a value for `first` before any glyph, by that glyph's `second_class`.
    [[nodiscard]] std::optional<std::vector<int32_t>> by_class(uint32_t first) const;
    [[nodiscard]] uint32_t second_class(uint32_t glyph) const;

private:
    enum class Format : uint8_t { glyphs, classes, kern };

    PairTable(Format format, Table table) : _format(format), _table(table) {}

    [[nodiscard]] size_t value_bytes() const;
    [[nodiscard]] int32_t adjustment(Table values) const;

    Format _format;
    Table _table; ///< Of `kern`, only its pairs.
};

} // namespace sconce::font_import
