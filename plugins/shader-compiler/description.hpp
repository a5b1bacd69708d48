#pragma once

#include <sconce/cpp/json.hpp>
#include <sconce/cpp/shader_artifact.hpp>

namespace sconce::shader_compiler {

/// The facts about a shader that commands print: its domains, variants and parameters.
Json description_of(const ShaderArtifact& artifact);

} // namespace sconce::shader_compiler
