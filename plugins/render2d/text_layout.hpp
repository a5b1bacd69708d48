/// From UTF-8 to glyphs on lines. A layout's lengths are in the font's own units.
#pragma once

#include <sconce/cpp/font_artifact.hpp>
#include <sconce/text.h>

#include <string_view>
#include <vector>

namespace sconce::render2d {

struct LaidGlyph {
    uint32_t glyph = 0; ///< Among the font's.
    uint32_t line = 0;
    float x = 0; ///< Of the pen.
};

struct TextLayout {
    std::vector<LaidGlyph> glyphs; ///< Those that have ink.
    std::vector<uint32_t> missing; ///< The characters that show as boxes; sorted, and each once.
    uint32_t unshaped = 0;         ///< A character of a script that this sets wrongly, or 0.
    uint32_t lines = 0;
    float width = 0; ///< Of the longest line.
};

/// Lines are at most `wrap` long, unless that is 0 or less than one glyph. `align` is a
/// `SCONCE_ALIGN_` value. Reuses `out`'s storage.
void lay_out(const FontArtifact& font, std::string_view text, float wrap, uint32_t align,
             TextLayout& out);

/// What is wrong with a text, as a field of `Text` and a sentence; both null where nothing is.
std::pair<const char*, const char*> judge(const sconce_text& text);

std::string_view content_of(const sconce_text& text);

/// The world units in one of the font's.
float scale_of(const FontHeader& font, const sconce_text& text);

/// Of a valid text that has this layout.
sconce_text_extent extent_of(const FontHeader& font, const TextLayout& layout,
                             const sconce_text& text);

} // namespace sconce::render2d
