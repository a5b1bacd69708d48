#pragma once

#include "includes.hpp"

#include <sconce/cpp/shader_artifact.hpp>

namespace sconce::shader_compiler {

/// Prepares a shader for every API, or throws an `Error` at its author's file and line. Needs no
/// context, and gives the same text each time. [any thread]
ShaderArtifact compile(const SourceFile& shader, const Includes& includes);

} // namespace sconce::shader_compiler
