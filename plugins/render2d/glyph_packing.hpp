/// From text that has been laid out to records, one for each glyph.
#pragma once

#include "fonts.hpp"
#include "packing.hpp"
#include "text_layout.hpp"
#include "words.hpp"

namespace sconce::render2d {

/// A valid text, with its font and layout; or with neither, one that is left out.
struct SetText {
    sconce_text text;
    LoadedFont* font = nullptr;
    const TextLayout* layout = nullptr;

    [[nodiscard]] size_t glyph_count() const {
        return layout != nullptr ? layout->glyphs.size() : 0;
    }
};

struct GlyphJob {
    SpriteRecord shared{};         ///< The row, layers and overrides of each record.
    std::array<float, 4> bounds{}; ///< As in `PackJob`.
    float expand = 0;              ///< In pixels at the font's default size.
    uint64_t pass = 0;             ///< Stands for what `words` holds, and is not 0.
    size_t first = 0;              ///< Of the layout's glyphs.
    size_t count = 0;
};

/// Writes a record for each glyph that touches the bounds, and returns how many. Adds their shapes
/// to `words`, each once in a pass.
size_t pack_glyphs(const SetText& set, const GlyphJob& job, Words& words, SpriteRecord* out);

} // namespace sconce::render2d
