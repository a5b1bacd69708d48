#pragma once

#include "includes.hpp"
#include "vertex_cache.hpp"

#include <sconce/cpp/shader_artifact.hpp>

#include <span>

namespace sconce::shader_compiler {

/// Prepares a shader for every API, or throws an `Error` at its author's file and line. Needs no
/// context, and gives the same text each time. Of `variants`, those that the shader declares are
/// switched on. A cache changes only the time that it takes. [any thread]
ShaderArtifact compile(const SourceFile& shader, const Includes& includes,
                       std::span<const std::string> variants = {}, VertexCache* cache = nullptr);

} // namespace sconce::shader_compiler
