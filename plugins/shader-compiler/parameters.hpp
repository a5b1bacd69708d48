#pragma once

#include "source_lines.hpp"

#include <sconce/cpp/error.hpp>
#include <sconce/cpp/shader_artifact.hpp>

namespace sconce::shader_compiler {

/// Reads `uniform TYPE Name; // @annotations`. The offset is left at 0.
ShaderParameter read_parameter(const SourceLine& line, const Origin& origin);

} // namespace sconce::shader_compiler
