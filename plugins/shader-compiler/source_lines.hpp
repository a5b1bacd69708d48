/// GLSL text as lines and words.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sconce::shader_compiler {

struct SourceFile {
    std::string path; ///< As diagnostics give it.
    std::string text;
};

struct SourceLine {
    uint32_t number = 0;
    std::string code;    ///< With a space in place of each comment.
    std::string comment; ///< What follows `//`.
};

/// Takes a byte order mark and any line ending. A line of code that ends in a backslash is joined
/// with the next.
std::vector<SourceLine> split_lines(const SourceFile& file);

/// Runs of letters, digits and underscores, and each other character that is not a space.
std::vector<std::string_view> split_words(std::string_view code);

/// Whether the words of `phrase` stand one after another in `code`.
bool has_phrase(std::string_view code, std::string_view phrase);

bool is_directive(std::string_view code);

/// Whether GLSL, a domain or generated code may have a use for the name.
bool is_reserved(std::string_view name);

bool is_identifier(std::string_view word);
std::string_view trimmed(std::string_view text);

} // namespace sconce::shader_compiler
