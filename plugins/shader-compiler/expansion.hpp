#pragma once

#include "includes.hpp"
#include "listing.hpp"

#include <sconce/cpp/shader_artifact.hpp>

namespace sconce::shader_compiler {

/// A shader as two stages of plain GLSL.
struct Expansion {
    ShaderArtifact artifact; ///< All but the text.
    Listing vertex;
    Listing fragment;
};

/// Replaces includes and pragmas. Both are read on every side of an `#if`, which is left to
/// glslang.
Expansion expand(const SourceFile& shader, const Includes& includes);

} // namespace sconce::shader_compiler
