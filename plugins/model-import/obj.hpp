/// Reading Wavefront OBJ and MTL.
#pragma once

#include "model.hpp"
#include "source.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace sconce::model_import {

/// One mesh, and a material for each name that it uses. Without `geometry`, only the materials.
Model read_obj(Source& source, bool geometry);

/// `lines` are what follows each "mtllib". A file or a material that is missing is a warning.
Library read_mtl(const Source& source, std::span<const std::string> lines,
                 std::span<const std::string> names);

inline bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

inline std::string_view trimmed(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) {
        text.remove_prefix(1);
    }
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// Empty at the end of the line, and at a comment.
inline std::string_view take_word(std::string_view& line) {
    const auto* first = std::find_if_not(line.begin(), line.end(), is_blank);
    const auto* end = std::find_if(first, line.end(), is_blank);
    line = {end, line.end()};
    return first != end && *first != '#' ? std::string_view(first, end) : std::string_view();
}

/// Trimmed, and without its line ending.
inline std::string_view take_line(std::string_view& text) {
    const auto* end = std::find_if(text.begin(), text.end(),
                                   [](char letter) { return letter == '\n' || letter == '\r'; });
    const std::string_view line(text.begin(), end);
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(text.size(), 1));
    return trimmed(line);
}

/// Nothing unless the whole word, which is not empty, is a finite number.
inline std::optional<float> number_of(std::string_view word) {
    double number = NAN;
    const char* end = word.data() + word.size();
    const bool whole =
        std::from_chars(word.data() + (word[0] == '+' ? 1 : 0), end, number).ptr == end;
    return whole && std::abs(number) <= std::numeric_limits<float>::max()
               ? std::optional(static_cast<float>(number))
               : std::nullopt;
}

/// Text that is copied from a web page has them, and they would make a statement an unknown one.
inline bool has_no_break_space(std::string_view word) {
    return word.size() > 2 && word.find("\u00A0") != std::string_view::npos;
}

/// Without a byte order mark.
inline std::string_view plain_text(std::string_view text) {
    return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

} // namespace sconce::model_import
