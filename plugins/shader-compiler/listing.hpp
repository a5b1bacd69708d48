#pragma once

#include <sconce/cpp/error.hpp>

#include <string_view>
#include <vector>

namespace sconce::shader_compiler {

struct ListedLine {
    std::string code;
    uint32_t file = 0;   ///< An index into `Listing::files`.
    uint32_t number = 0; ///< In that file; 0 for a line that nobody wrote.
};

/// The text of one stage, and where each line of it came from. glslang sees neither file names nor
/// `#line`, so a name cannot pass for code and a skipped `#if` branch cannot shift a number.
struct Listing {
    std::vector<std::string> files; ///< The first is the shader itself.
    std::vector<ListedLine> lines;

    [[nodiscard]] std::string text() const;

    [[nodiscard]] Origin origin() const { return {.file = files.front()}; }
    [[nodiscard]] Origin origin_of(const ListedLine& line) const;
    /// For a line of `text`, from 1.
    [[nodiscard]] Origin origin_at(size_t number) const;
    /// The first line that has both words, or failing that the shader as a whole.
    [[nodiscard]] Origin declaration_of(std::string_view keyword, std::string_view name) const;
};

} // namespace sconce::shader_compiler
