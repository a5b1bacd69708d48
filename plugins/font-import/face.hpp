#pragma once

#include "outline.hpp"

#include <sconce/cpp/font_artifact.hpp>

#include <memory>
#include <string>
#include <string_view>

struct FT_LibraryRec_;
struct FT_FaceRec_;

namespace sconce::font_import {

/// Whether the bytes start as a TrueType or OpenType font does, or a collection of them.
bool is_font(std::string_view bytes);
bool is_web_font(std::string_view bytes);

struct Character {
    uint32_t code = 0;
    uint32_t glyph = 0;
};

/// A font file as FreeType reads it, with no hinting. It shares nothing with another, so each
/// thread may have its own.
class Face {
public:
    struct Glyph {
        float advance = 0;
        Outline outline;
    };

    /// `bytes` must outlive it. `name` is for diagnostics.
    Face(std::string_view bytes, std::string name);

    [[nodiscard]] std::string family() const;
    [[nodiscard]] std::string style() const;
    /// With the em and the vertical metrics filled in.
    [[nodiscard]] FontHeader header() const;
    /// All that the font has a glyph for, in order, but for control characters.
    [[nodiscard]] std::vector<Character> characters() const;
    [[nodiscard]] Glyph load(Character character) const;

private:
    [[noreturn]] void refuse(const std::string& fault, std::string fix = {}) const;
    void check_tables(std::string_view bytes) const;

    std::string _name;
    std::shared_ptr<FT_LibraryRec_> _library;
    FT_FaceRec_* _face = nullptr; ///< The library owns it.
};

} // namespace sconce::font_import
