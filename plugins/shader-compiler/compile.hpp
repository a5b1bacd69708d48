#pragma once

#include "includes.hpp"

#include <sconce/cpp/shader_artifact.hpp>

#include <span>

namespace sconce::shader_compiler {

/// Prepares a shader for every API, or throws an `Error` at its author's file and line. Needs no
/// context, and gives the same text each time. Of `variants`, those that the shader declares are
/// switched on. [any thread]
ShaderArtifact compile(const SourceFile& shader, const Includes& includes,
                       std::span<const std::string> variants = {});

} // namespace sconce::shader_compiler
