#pragma once

#include "source_lines.hpp"

#include <sconce/cpp/error.hpp>
#include <sconce/cpp/shader_artifact.hpp>

namespace sconce::shader_compiler {

/// Reads `uniform TYPE Name; // @annotations`. The offset is left at 0.
ShaderParameter read_parameter(const SourceLine& line, const Origin& origin);

/// Fails if a comment that has a line of the material block to itself begins with an annotation.
void check_lone_comment(std::string_view comment, const Origin& origin);

} // namespace sconce::shader_compiler
