#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace sconce::shader_graph {

enum class Language : uint8_t { glsl, wgsl };

/// 0 lanes is a texture.
std::string_view type_name(Language language, uint32_t lanes);

inline bool is_letter_or_digit(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9');
}

/// Replaces each `$word` of `code` with `meaning(word)`.
template <class Meaning>
std::string expand(std::string_view code, const Meaning& meaning) {
    std::string text;
    for (size_t at = 0; (at = code.find('$')) != std::string_view::npos;) {
        size_t end = at + 1;
        while (end < code.size() && (is_letter_or_digit(code[end]) || code[end] == '_')) {
            ++end;
        }
        text += code.substr(0, at);
        text += meaning(code.substr(at + 1, end - at - 1));
        code.remove_prefix(end);
    }
    return text += code;
}

struct Statement {
    uint32_t lanes = 1;
    std::string expression; ///< `$n` is the value of statement `n`, which is an earlier one.
};

/// Gives each statement a variable and a line. Each `$n` of `results` becomes that variable, which
/// still has its value after the last line.
std::string print_statements(std::span<const Statement> statements,
                             std::initializer_list<std::string*> results, Language language);

} // namespace sconce::shader_graph
