/// The GLSL that stands for a shader's pragmas.
#pragma once

#include "declarations.hpp"

namespace sconce::shader_compiler {

/// How one stage comes by its parameters.
struct Loading {
    bool overrides = false;   ///< @instance parameters are globals, which a node's values may set.
    bool only_expand = false; ///< None of the author's code is in the stage.
    bool early = false;       ///< A global's initialiser, which runs before main(), may read one.
};

/// What stands ahead of all else: the macros of variants and channels, the hints, and what a
/// domain is promised.
std::vector<ListedLine> head_lines(const Declarations& declarations,
                                   std::span<const std::string> variants);

/// The block of numbers, the globals and the samplers.
std::vector<ListedLine> parameter_lines(const Declarations& declarations, Loading loading);

/// The definition of `sconce_load_parameters()`, which follows all else.
std::vector<ListedLine> loader_lines(const Declarations& declarations, Loading loading);

} // namespace sconce::shader_compiler
