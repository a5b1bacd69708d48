/// How far each pair of characters is drawn together or apart.
#pragma once

#include "face.hpp"

#include <span>

namespace sconce::font_import {

/// Characters that kern alike share a row, or a column. Row 0 and column 0 hold zeros.
struct Kerning {
    std::vector<uint16_t> rows;    ///< For each character, as the first of a pair,
    std::vector<uint16_t> columns; ///< and as the second.
    uint32_t column_count = 1;
    std::vector<int16_t> values; ///< In the font's units, row after row.
    size_t pairs = 0;            ///< That are not 0.
};

/// Reads the pair adjustments of the GPOS feature `kern`, for the script of each pair; or for a
/// script without that feature, the `kern` table. `name` is for diagnostics.
Kerning read_kerning(std::string_view font, std::span<const Character> characters,
                     const std::string& name);

} // namespace sconce::font_import
