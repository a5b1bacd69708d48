#include "text_layout.hpp"

#include <sconce/cpp/utf8.hpp>

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::render2d;

namespace {

/// Each glyph is 10 wide but the marks, and "AV" is kerned by -3.
class TinyFont {
public:
    TinyFont() {
        for (const char32_t character : std::u32string_view(U"\0 -1AVabce\u00E9\u0301。中", 14)) {
            _glyphs.push_back({.character = character,
                               .advance = character == 0x301 ? 0.0F : 10.0F,
                               .shape_words = character != ' ' ? 1U : 0U,
                               .kerning_row = character == 'A',
                               .kerning_column = character == 'V'});
        }
        font = {.header = {.units_per_em = 20,
                           .ascender = 16,
                           .descender = -4,
                           .line_gap = 5,
                           .kerning_columns = 2},
                .glyphs = _glyphs,
                .compositions = _compositions,
                .kerning = _kerning};
    }

    /// As "a0 b10 / c0": each glyph with its X, and '/' between lines. '?' is the box.
    std::string set(std::string_view text, float wrap = 0, uint32_t align = SCONCE_ALIGN_LEFT) {
        lay_out(font, text, wrap, align, layout);
        std::string shown;
        for (uint32_t line = 0; line < layout.lines; ++line) {
            shown += line > 0 ? "/ " : "";
            for (const LaidGlyph& laid : layout.glyphs) {
                shown += laid.line == line ? describe(laid) : "";
            }
        }
        return shown.substr(0, shown.size() - 1);
    }

    FontArtifact font;
    TextLayout layout;

private:
    [[nodiscard]] std::string describe(const LaidGlyph& laid) const {
        const uint32_t character = _glyphs[laid.glyph].character;
        const char letter = character == 0    ? '?'
                            : character < 128 ? static_cast<char>(character)
                                              : '*';
        return letter + std::to_string(static_cast<int>(laid.x)) + " ";
    }

    std::vector<FontGlyph> _glyphs;
    std::array<FontComposition, 1> _compositions{{{'e', 0x301, 0xE9}}};
    std::array<int16_t, 4> _kerning{0, 0, 0, -3};
};

std::u32string decoded(std::string_view text) {
    std::u32string characters;
    while (!text.empty()) {
        characters += static_cast<char32_t>(take_character(text));
    }
    return characters;
}

} // namespace

TEST_CASE("UTF-8 is read as Unicode recommends, however it is damaged") {
    CHECK(decoded("aé中😀\xF4\x8F\xBF\xBF") == U"aé中😀\U0010FFFF");
    CHECK(decoded("\xC0\xAF\xE0\x80\xBF") == std::u32string(5, 0xFFFD));
    CHECK(decoded("\xED\xA0\x80\xF4\x90") == std::u32string(5, 0xFFFD));
    CHECK(decoded("\xE4\xB8x\xF0\x9F\x98") == U"\uFFFDx\uFFFD");
}

TEST_CASE_METHOD(TinyFont, "glyphs advance, and pairs are kerned within a line") {
    CHECK(set("AVA V") == "A0 V7 A17 V37");
    CHECK(layout.width == 47);
    CHECK(set("A\nV") == "A0 / V0");
}

TEST_CASE_METHOD(TinyFont, "every kind of line ending is one break") {
    const std::string ending = GENERATE("\n", "\r\n", "\r", "\u2028", "\xC2\x85");

    CHECK(set("a" + ending + "b" + ending + ending + "c") == "a0 / b0 / / c0");
    CHECK(set("a" + ending) == "a0 /");
}

TEST_CASE_METHOD(TinyFont, "a tab goes to the next multiple of four spaces") {
    CHECK(set("a\tb\t\tc") == "a0 b40 c120");
    CHECK(set("abca\tb") == "a0 b10 c20 a30 b80");
}

TEST_CASE_METHOD(TinyFont, "each line is aligned by its own width") {
    CHECK(set("ab\nc", 0, SCONCE_ALIGN_CENTER) == "a-10 b0 / c-5");
    CHECK(set("ab\nc", 0, SCONCE_ALIGN_RIGHT) == "a-20 b-10 / c-10");
    CHECK(set("ab   c", 35, SCONCE_ALIGN_RIGHT) == "a-20 b-10 / c-10");
}

TEST_CASE_METHOD(TinyFont, "lines wrap between words, and within one that is too long") {
    CHECK(set("ab ab ab", 50) == "a0 b10 a30 b40 / a0 b10");
    CHECK(set("ab ab ab", 49) == "a0 b10 / a0 b10 / a0 b10");
    CHECK(set("a abcab", 30) == "a0 / a0 b10 c20 / a0 b10");
    CHECK(set("ab", 1) == "a0 / b0");
    CHECK(set("ab     \nc", 20) == "a0 b10 / c0");
    CHECK(layout.width == 20);
    CHECK(set("  ab", 30) == "a20 / b0");
}

TEST_CASE_METHOD(TinyFont, "hyphens, special spaces and ideographs say where lines may wrap") {
    CHECK(set("ab-ab", 40) == "a0 b10 -20 / a0 b10");
    CHECK(set("a -11", 40) == "a0 / -0 110 120");
    CHECK(set("a b\u00A0c", 40) == "a0 / b0 c20");
    CHECK(set("a\u200Bbc", 20) == "a0 / b0 c10");
    CHECK(set("中中中。", 30) == "*0 *10 / *0 *10");
}

TEST_CASE_METHOD(TinyFont, "text as editors save it is laid out as clean text is") {
    CHECK(set("\uFEFFA\u200DV\uFE0F\u00AD") == set("AV"));
    CHECK(set("e\u0301a") == "*0 a10");
    CHECK(set("a\u0301b", 10) == "a0 *10 / b0");
    CHECK(layout.missing.empty());
}

TEST_CASE_METHOD(TinyFont, "what the font lacks is a box, and is listed once") {
    CHECK(set("zaz\xFFy") == "?0 a10 ?20 ?30 ?40");
    CHECK(layout.missing == std::vector<uint32_t>{'y', 'z', 0xFFFD});
}

TEST_CASE_METHOD(TinyFont, "an extent follows the font's metrics and the anchor") {
    const auto [anchor, top] = GENERATE(table<uint32_t, float>({{SCONCE_ANCHOR_TOP, 0},
                                                                {SCONCE_ANCHOR_MIDDLE, 7},
                                                                {SCONCE_ANCHOR_BOTTOM, 14},
                                                                {SCONCE_ANCHOR_BASELINE, 3.2F}}));
    set("abc\na");

    const sconce_text_extent extent = extent_of(
        font.header, layout,
        {.align = SCONCE_ALIGN_CENTER, .font_size = 4, .line_spacing = 2, .anchor = anchor});

    CHECK(extent.lines == 2);
    CHECK(extent.left == Approx(-3));
    CHECK(extent.width == Approx(6));
    CHECK(extent.line_height == Approx(10));
    CHECK(extent.height == Approx(14));
    CHECK(extent.top == Approx(top));
    CHECK(extent.baseline == Approx(top - 3.2).margin(1e-6));
}
