#pragma once

#include <sconce/cpp/error.hpp>

#include <optional>
#include <string_view>
#include <vector>

namespace sconce::shader_compiler {

struct ListedLine {
    std::string code;
    uint32_t file = 0;   ///< An index into `Listing::files`.
    uint32_t number = 0; ///< In that file; 0 for a line that nobody wrote.
};

struct ListedFile {
    std::string path;
    bool shared = false; ///< A plugin offers it, so the shader's author did not write it.
    Origin included_at;  ///< The author's line that first brought it in.
};

/// The text of one stage, and where each line of it came from. glslang sees neither file names nor
/// `#line`, so a name cannot pass for code and a skipped `#if` branch cannot shift a number.
struct Listing {
    std::vector<ListedFile> files; ///< The first is the shader itself.
    std::vector<ListedLine> lines;
    Origin domain; ///< Where the shader names its domain.

    [[nodiscard]] std::string text() const;

    [[nodiscard]] Origin origin() const { return {.file = files.front().path}; }
    [[nodiscard]] Origin origin_of(const ListedLine& line) const;
    /// For a line of `text`, from 1.
    [[nodiscard]] Origin origin_at(size_t number) const;
    /// The first line that has both words, or failing that the shader as a whole.
    [[nodiscard]] Origin declaration_of(std::string_view keyword, std::string_view name) const;
    /// The first of the author's lines that has `phrase`.
    [[nodiscard]] std::optional<Origin> mention_of(std::string_view phrase) const;
};

} // namespace sconce::shader_compiler
