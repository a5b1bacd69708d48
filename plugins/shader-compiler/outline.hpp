/// GLSL as a list of what stands outside all braces.
#pragma once

#include "listing.hpp"

#include <set>
#include <span>

namespace sconce::shader_compiler {

struct Definition {
    enum class Kind : uint8_t {
        function,
        prototype,
        variable,  ///< An input, an output, or one with an initialiser.
        other,     ///< A struct, a block or a uniform: nothing that one stage alone can have.
        unfinished ///< The source ends inside its braces.
    };

    Kind kind = Kind::other;
    std::vector<ListedLine> lines; ///< It has them to itself: a shared line is split.
    std::vector<std::string> words;
    std::vector<std::string> names; ///< What it declares. A function's name ends in `(`.
    size_t name_at = 0;             ///< Among `words`, for a function or a prototype.
};

/// Passes over directives, so it is exact only for preprocessed lines.
std::vector<Definition> outline(std::span<const ListedLine> lines);

/// Whether it is a variable whose initialiser runs ahead of `main()`.
bool is_computed_global(const Definition& definition);

/// The names that `definition` may refer to, spelt as in `Definition::names`.
std::set<std::string> names_used_by(const Definition& definition);

} // namespace sconce::shader_compiler
