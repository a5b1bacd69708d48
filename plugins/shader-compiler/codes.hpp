#pragma once

#include <sconce/cpp/error.hpp>

namespace sconce::shader_compiler {

extern const sconce_codes codes;

std::string usual_fix(std::string_view code);

/// Throws an error. An empty `fix` takes the code's own, so that it reads well without a context.
[[noreturn]] void refuse(const char* code, Origin origin, std::string message,
                         std::string fix = {});

} // namespace sconce::shader_compiler
