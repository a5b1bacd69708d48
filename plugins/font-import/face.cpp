#include "face.hpp"

#include "table.hpp"

#include <sconce/cpp/error.hpp>

#include <fmt/core.h>
#include <freetype/freetype.h>
#include <freetype/ftoutln.h>
#include <freetype/tttables.h>

namespace sconce::font_import {
namespace {

using namespace std::string_view_literals;

constexpr size_t most_curves = 32768;

/// FreeType scales so that a unit of the font is this many of its own, which keeps the fractions of
/// CFF outlines, of scaled components and of TrueType's implied points.
constexpr double subunits = 64;

/// As a share of the em: a quarter of a pixel in text that is 2,000 pixels high.
constexpr double cubic_tolerance = 1.0 / 8000;

/// A symbol font keeps its characters here, and is typed as if they were at 0.
constexpr uint32_t symbol_page = 0xF000;

Point point_of(const FT_Vector* vector) {
    return Point{static_cast<double>(vector->x), static_cast<double>(vector->y)} * (1 / subunits);
}

/// No exception may pass through FreeType.
template <auto Stroke, class... Vectors>
int stroke(Vectors... vectors, void* user) {
    try {
        auto& outline = *static_cast<Outline*>(user);
        (outline.*Stroke)(point_of(vectors)...);
        return outline.curves().size() > most_curves ? FT_Err_Array_Too_Large : FT_Err_Ok;
    } catch (const std::exception&) {
        return FT_Err_Out_Of_Memory;
    }
}

using Vector = const FT_Vector*;
constexpr FT_Outline_Funcs pen{stroke<&Outline::move_to, Vector>,
                               stroke<&Outline::line_to, Vector>,
                               stroke<&Outline::quadratic_to, Vector, Vector>,
                               stroke<&Outline::cubic_to, Vector, Vector, Vector>,
                               0,
                               0};

} // namespace

bool is_web_font(std::string_view bytes) {
    return bytes.starts_with("wOFF") || bytes.starts_with("wOF2");
}

bool is_font(std::string_view bytes) {
    // Other files start with these too, but do not go on with a small number and a table's name.
    const uint32_t tables = Table{bytes}.u16(4);
    const bool has_directory =
        tables > 0 && tables < 256 && bytes.size() > 12 && bytes[12] >= 'A' && bytes[12] <= 'z';
    const std::string_view magic = bytes.substr(0, 4);
    return (has_directory && (magic == "\0\1\0\0"sv || magic == "OTTO" || magic == "true")) ||
           bytes.starts_with("ttcf\0"sv);
}

Face::Face(std::string_view bytes, std::string name) : _name(std::move(name)) {
    if (is_web_font(bytes)) {
        refuse("is a compressed web font", "Use the .ttf or .otf file that it was made from.");
    }
    check_tables(bytes);

    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) {
        throw std::bad_alloc();
    }
    _library.reset(library, FT_Done_FreeType);

    if (const FT_Error error =
            FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes.data()),
                               static_cast<FT_Long>(bytes.size()), 0, &_face)) {
        refuse(fmt::format("is damaged: FreeType cannot open it (error {})", error));
    }
    if (!FT_IS_SCALABLE(_face) ||
        FT_Set_Pixel_Sizes(_face, _face->units_per_EM, _face->units_per_EM) != 0) {
        refuse("has no outlines", "Use a font with outlines, not one of bitmaps.");
    }
    if (_face->charmap == nullptr && FT_Select_Charmap(_face, FT_ENCODING_MS_SYMBOL) != 0) {
        refuse("does not say which Unicode characters its glyphs are for",
               "Export the font again with a Unicode character map.");
    }
}

void Face::refuse(const std::string& fault, std::string fix) const {
    fail({.code = "AST061",
          .message = fmt::format("the font '{}' {}", _name, fault),
          .fix = std::move(fix),
          .origin = {.file = _name}});
}

/// FreeType passes over a table that is cut off, which could lose the kerning without a word.
void Face::check_tables(std::string_view bytes) const {
    const Table file{bytes};
    const Table directory = bytes.starts_with("ttcf") ? file.from(file.u32(12)) : file;
    for (size_t index = 0; index < directory.u16(4); ++index) {
        const Table record = directory.from(12 + 16 * index);
        const bool is_signature = record.bytes.starts_with("DSIG");
        if (record.bytes.size() < 16 ||
            (!is_signature && uint64_t{record.u32(8)} + record.u32(12) > bytes.size())) {
            refuse("is cut short", "Copy or download the file again.");
        }
    }
}

std::string Face::family() const {
    return _face->family_name != nullptr ? _face->family_name : "";
}

std::string Face::style() const {
    return _face->style_name != nullptr ? _face->style_name : "";
}

FontHeader Face::header() const {
    FontHeader header{.units_per_em = static_cast<float>(_face->units_per_EM),
                      .ascender = static_cast<float>(_face->ascender),
                      .descender = -std::abs(static_cast<float>(_face->descender))};
    if (header.ascender <= header.descender) {
        header.ascender = 0.8F * header.units_per_em;
        header.descender = -0.2F * header.units_per_em;
    }
    header.line_gap =
        std::max(static_cast<float>(_face->height) - (header.ascender - header.descender), 0.0F);
    return header;
}

std::vector<Character> Face::characters() const {
    const bool symbols = _face->charmap->encoding == FT_ENCODING_MS_SYMBOL;
    std::vector<Character> characters;
    FT_UInt glyph = 0;
    for (FT_ULong code = FT_Get_First_Char(_face, &glyph); glyph != 0 && code <= 0x10FFFF;
         code = FT_Get_Next_Char(_face, code, &glyph)) {
        characters.push_back({static_cast<uint32_t>(code), glyph});
        if (symbols && code >> 8 == symbol_page >> 8 &&
            FT_Get_Char_Index(_face, code - symbol_page) == 0) {
            characters.push_back({static_cast<uint32_t>(code - symbol_page), glyph});
        }
    }

    std::erase_if(characters, [](Character each) {
        return each.code < 0x20 || (each.code >= 0x7F && each.code < 0xA0);
    });
    std::sort(characters.begin(), characters.end(),
              [](Character a, Character b) { return a.code < b.code; });
    return characters;
}

Face::Glyph Face::load(Character character) const {
    Glyph glyph{.outline = Outline(cubic_tolerance * _face->units_per_EM)};
    FT_Error error = FT_Load_Glyph(_face, character.glyph, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP);
    if (error == 0) {
        glyph.advance = static_cast<float>(static_cast<double>(_face->glyph->advance.x) / subunits);
        error = FT_Outline_Decompose(&_face->glyph->outline, &pen, &glyph.outline);
    }

    if (error != 0) {
        refuse(glyph.outline.curves().size() > most_curves
                   ? fmt::format("has over {} curves in its glyph for U+{:04X}", most_curves,
                                 character.code)
                   : fmt::format("has a damaged glyph for U+{:04X}", character.code),
               "Export the font again, or leave the character out of the setting 'characters'.");
    }
    return glyph;
}

} // namespace sconce::font_import
