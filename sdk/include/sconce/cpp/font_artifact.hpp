/// The artifact of kind "font": a `FontHeader`, then the arrays of `FontArtifact` in their order,
/// little-endian. Lengths are in the font's own units, with Y up.
#pragma once

#include <sconce/base.h>

#include <array>
#include <cstdint>
#include <span>
#include <string>

namespace sconce {

/// A shape is the words from which `sconce/glyph.glsl` draws one glyph:
///
/// - the width and height of its box in pixels at the font's default size, as two floats;
/// - the number of bands, which are rows of equal height;
/// - where each band's curves start and where the last one's end, counted from the first word;
/// - the curves. Each is quadratic, is monotonic in X and Y, keeps to its band, and runs down the
///   right side of ink or up the left. Its three points are `x | y << 16`, from 0 at the box's top
///   left to `shape_extent`.
inline constexpr uint32_t shape_extent = 32768;
inline constexpr uint32_t shape_header_words = 3;

struct FontHeader {
    std::array<char, 4> magic{'S', 'F', 'N', '1'};
    float default_size = 24; ///< The em, in pixels.
    float units_per_em = 1000;
    float ascender = 0;
    float descender = 0; ///< Negative below the baseline.
    float line_gap = 0;
    uint32_t kerning_columns = 1;
    std::array<uint32_t, 4> counts{}; ///< Of the arrays' items. Writing fills them in.
};

struct FontGlyph {
    uint32_t character = 0;
    float advance = 0;
    std::array<float, 4> box{};  ///< Left, bottom, width and height, from the pen.
    uint32_t shape = 0;          ///< Its first word.
    uint32_t shape_words = 0;    ///< 0 where it has no ink.
    uint16_t kerning_row = 0;    ///< For when it is the first of a pair,
    uint16_t kerning_column = 0; ///< and the second.
};

/// A character and a combining mark, and the one character that means the same.
struct FontComposition {
    uint32_t base = 0;
    uint32_t mark = 0;
    uint32_t composed = 0;
};

struct FontArtifact {
    FontHeader header;
    /// By character. The first, for character 0, is the box that stands for a missing glyph.
    std::span<const FontGlyph> glyphs;
    std::span<const FontComposition> compositions; ///< By base, then by mark.
    std::span<const uint32_t> shapes;
    std::span<const int16_t> kerning; ///< Row after row.

    /// Null where the font has no glyph for it.
    [[nodiscard]] const FontGlyph* find(uint32_t character) const;
    /// 0 where the two make no one character.
    [[nodiscard]] uint32_t compose(uint32_t base, uint32_t mark) const;
    [[nodiscard]] float kerning_of(const FontGlyph& first, const FontGlyph& second) const {
        return kerning[size_t{first.kerning_row} * header.kerning_columns + second.kerning_column];
    }
    [[nodiscard]] std::span<const uint32_t> shape_of(const FontGlyph& glyph) const {
        return shapes.subspan(glyph.shape, glyph.shape_words);
    }
};

void write_font_artifact(const FontArtifact& artifact, sconce_writer out);

/// The result points into `bytes`, which must be aligned to 4. Damage is an `Error` with `code`
/// that names `name`.
FontArtifact read_font_artifact(std::span<const uint8_t> bytes, const std::string& name,
                                const char* code);

} // namespace sconce
