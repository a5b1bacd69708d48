#pragma once

#include "includes.hpp"
#include "listing.hpp"

#include <sconce/cpp/shader_artifact.hpp>

#include <span>

namespace sconce::shader_compiler {

/// A shader as two stages of plain GLSL. If it moves, the vertex stage has all of its source too,
/// and is preprocessed.
struct Expansion {
    ShaderArtifact artifact; ///< All but the text.
    Listing vertex;
    Listing fragment;
};

/// Replaces includes and pragmas, with `variants` switched on.
Expansion expand(const SourceFile& shader, const Includes& includes,
                 std::span<const std::string> variants);

} // namespace sconce::shader_compiler
