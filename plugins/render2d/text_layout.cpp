#include "text_layout.hpp"

#include "packing.hpp"

#include <sconce/cpp/utf8.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

namespace sconce::render2d {
namespace {

constexpr double spaces_in_a_tab = 4;
constexpr uint32_t first_combining_mark = 0x300;
constexpr uint32_t zero_width_space = 0x200B;

/// A text that is given its own measured width must fit in it, whatever the rounding.
constexpr double wrap_slack = 1.00001;

constexpr bool within(uint32_t character, uint32_t first, uint32_t last) {
    return character >= first && character <= last;
}

bool is_among(uint32_t character, std::u32string_view list) {
    return list.find(character) != std::u32string_view::npos;
}

bool ends_line(uint32_t character) {
    return within(character, '\n', '\r') || character == 0x85 || within(character, 0x2028, 0x2029);
}

/// Controls, joiners, marks of direction, variation selectors, the soft hyphen and the like.
bool is_invisible(uint32_t character) {
    return (character < 0x20 && character != '\t') || within(character, 0x7F, 0x9F) ||
           character == 0xAD || character == 0x34F || within(character, 0x200B, 0x200F) ||
           within(character, 0x202A, 0x202E) || within(character, 0x2060, 0x206F) ||
           within(character, 0xFE00, 0xFE0F) || character == 0xFEFF ||
           within(character, 0xE0000, 0xE0FFF);
}

bool is_unbreakable_space(uint32_t character) {
    return character == 0xA0 || character == 0x2007 || character == 0x202F;
}

bool is_breakable_space(uint32_t character) {
    return character == ' ' || character == '\t' || character == 0x205F || character == 0x3000 ||
           (within(character, 0x2000, 0x200A) && !is_unbreakable_space(character));
}

/// Chinese and Japanese, which are written with no spaces.
bool is_ideographic(uint32_t character) {
    return within(character, 0x2E80, 0x9FFF) || within(character, 0xF900, 0xFAFF) ||
           within(character, 0xFF00, 0xFFEF) || within(character, 0x20000, 0x3FFFF);
}

/// Scripts that run from right to left, or that join or reorder their letters.
bool needs_shaping(uint32_t character) {
    return within(character, 0x590, 0xDFF) || within(character, 0xF00, 0x109F) ||
           within(character, 0x1780, 0x18AF) || within(character, 0xFB1D, 0xFDFF) ||
           within(character, 0xFE70, 0xFEFC);
}

/// Of two characters that have ink.
bool may_break_between(uint32_t before, uint32_t after) {
    if (is_ideographic(before) || is_ideographic(after)) {
        return !is_among(before, U"([“〈《「『【〔（［｛") &&
               !is_among(after, U"!),.:;?]”…、。々〉》」』】〕・ー！），．：；？］｝");
    }
    const bool is_dash = before == '-' || before == 0x2010 || within(before, 0x2013, 0x2014);
    return is_dash && before != after && !within(after, '0', '9');
}

/// How much of a line lies left of the Y axis.
float aligned_share(uint32_t align) {
    return static_cast<float>(align) / SCONCE_ALIGN_RIGHT;
}

/// Sets one line.
class LineSetter {
public:
    LineSetter(const FontArtifact& font, double wrap, TextLayout& out)
        : _font(font), _wrap(wrap > 0 ? wrap * wrap_slack : HUGE_VAL), _out(out) {}

    /// Takes the line and its ending off the front of `text`. Returns whether another follows.
    bool set(std::string_view& text) {
        while (!text.empty()) {
            const Break here{text, _out.glyphs.size(), _end_of_ink};
            const uint32_t character = take_character(text);
            if (ends_line(character)) {
                text.remove_prefix(character == '\r' && text.starts_with('\n') ? 1 : 0);
                return true;
            }

            if (is_invisible(character)) {
                _before = character == zero_width_space ? ' ' : _before;
            } else if (is_breakable_space(character)) {
                add_space(character);
            } else if (!add_ink(with_marks(character, text), here)) {
                const Break chosen = _last_break.value_or(here);
                text = chosen.rest;
                _out.glyphs.resize(chosen.glyphs);
                _pen = chosen.width;
                return true;
            }
        }
        return false;
    }

    /// Spaces at the end hang past the limit, and do not count there.
    [[nodiscard]] double width() const { return _pen > _wrap ? std::min(_pen, _end_of_ink) : _pen; }

private:
    /// A place at which the line could end.
    struct Break {
        std::string_view rest;
        size_t glyphs = 0;
        double width = 0;
    };

    /// Takes the marks that follow a character, as far as the font has one glyph for them all.
    uint32_t with_marks(uint32_t character, std::string_view& text) const {
        for (std::string_view rest = text; !rest.empty(); text = rest) {
            const uint32_t mark = take_character(rest);
            const uint32_t both = mark >= first_combining_mark ? _font.compose(character, mark) : 0;
            if (both == 0) {
                break;
            }
            character = both;
        }
        return character;
    }

    /// Moves the pen past a glyph, and returns where that starts.
    double advance(const FontGlyph& glyph) {
        const double start = _pen + (_kerned != nullptr ? _font.kerning_of(*_kerned, glyph) : 0);
        _pen = start + glyph.advance;
        _kerned = &glyph;
        return start;
    }

    [[nodiscard]] double space_width() const {
        const FontGlyph* space = _font.find(' ');
        return space != nullptr && space->advance > 0 ? space->advance
                                                      : _font.header.units_per_em / 4;
    }

    void add_space(uint32_t character) {
        _before = character;
        if (const FontGlyph* glyph = _font.find(character)) {
            advance(*glyph);
            return;
        }

        const double tab = spaces_in_a_tab * space_width();
        _pen = character == '\t' ? (std::floor(_pen / tab + 1e-6) + 1) * tab : _pen + space_width();
        _kerned = nullptr;
    }

    /// Returns false where it does not fit.
    bool add_ink(uint32_t character, const Break& here) {
        const FontGlyph* glyph = _font.find(character);
        if (glyph == nullptr && is_unbreakable_space(character)) {
            add_space(character);
            return true;
        }
        if (glyph == nullptr) {
            _out.missing.push_back(character);
            glyph = _font.glyphs.data();
        } else if (needs_shaping(character)) {
            _out.unshaped = character;
        }

        // A mark takes no room, and stays with its letter.
        double start = _pen;
        if (glyph->advance != 0) {
            if (_inked > 0 &&
                (is_breakable_space(_before) || may_break_between(_before, character))) {
                _last_break = here;
            }
            start = advance(*glyph);
            if (_pen > _wrap && _inked > 0) {
                return false;
            }
            ++_inked;
            _end_of_ink = _pen;
            _before = character;
        }

        if (glyph->shape_words != 0) {
            _out.glyphs.push_back({static_cast<uint32_t>(glyph - _font.glyphs.data()), _out.lines,
                                   static_cast<float>(start)});
        }
        return true;
    }

    const FontArtifact& _font;
    double _wrap;
    TextLayout& _out;

    double _pen = 0;
    double _end_of_ink = 0;
    size_t _inked = 0;
    uint32_t _before = 0;
    const FontGlyph* _kerned = nullptr; ///< The first of the next pair.
    std::optional<Break> _last_break;
};

} // namespace

void lay_out(const FontArtifact& font, std::string_view text, float wrap, uint32_t align,
             TextLayout& out) {
    out.glyphs.clear();
    out.missing.clear();
    out.unshaped = 0;
    out.lines = 0;
    out.width = 0;

    for (bool more = true; more; ++out.lines) {
        const size_t first = out.glyphs.size();
        LineSetter line(font, wrap, out);
        more = line.set(text);

        const auto width = static_cast<float>(line.width());
        out.width = std::max(out.width, width);
        for (LaidGlyph& glyph : std::span(out.glyphs).subspan(first)) {
            glyph.x -= aligned_share(align) * width;
        }
    }

    std::sort(out.missing.begin(), out.missing.end());
    out.missing.erase(std::unique(out.missing.begin(), out.missing.end()), out.missing.end());
}

sconce_text_extent extent_of(const FontHeader& font, const TextLayout& layout,
                             const sconce_text& text) {
    const float scale = scale_of(font, text);
    const float one_line = (font.ascender - font.descender) * scale;
    const float line_height = (one_line + font.line_gap * scale) * text.line_spacing;
    const float height = one_line + static_cast<float>(layout.lines - 1) * line_height;
    const std::array tops{0.0F, height / 2, height, font.ascender * scale};

    return {.lines = layout.lines,
            .left = -aligned_share(text.align) * layout.width * scale,
            .top = tops[text.anchor],
            .width = layout.width * scale,
            .height = height,
            .baseline = tops[text.anchor] - font.ascender * scale,
            .line_height = line_height};
}

float scale_of(const FontHeader& font, const sconce_text& text) {
    const float em = text.font_size == SCONCE_NATURAL_SIZE
                         ? font.default_size / natural_texels_per_unit
                         : text.font_size;
    return em / font.units_per_em;
}

std::pair<const char*, const char*> judge(const sconce_text& text) {
    const auto is_length = [](float value) { return value >= 0 && std::isfinite(value); };
    if (!is_length(text.font_size)) {
        return {"size", "must be finite, and not negative"};
    }
    if (!is_length(text.wrap)) {
        return {"wrap", "must be finite, and not negative"};
    }
    if (!is_length(text.line_spacing)) {
        return {"lineSpacing", "must be finite, and not negative"};
    }
    if (text.align > SCONCE_ALIGN_RIGHT) {
        return {"align", "must be left, center or right"};
    }
    if (text.anchor > SCONCE_ANCHOR_BASELINE) {
        return {"anchor", "must be top, middle, bottom or baseline"};
    }
    if (content_of(text).size() > SCONCE_MAX_TEXT_BYTES) {
        return {"text", "must take at most 16 MiB"};
    }
    return {};
}

std::string_view content_of(const sconce_text& text) {
    if (text.text == nullptr) {
        return {};
    }
    return text.length == SIZE_MAX ? text.text : std::string_view(text.text, text.length);
}

} // namespace sconce::render2d
