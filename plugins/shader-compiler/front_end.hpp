/// All that is asked of glslang.
#pragma once

#include "listing.hpp"

namespace sconce::shader_compiler {

enum class Stage : uint8_t { vertex, fragment };

/// Fails with the first error, where its author wrote it. [any thread]
std::vector<uint32_t> to_spirv(const Listing& listing, Stage stage);

/// What keeps two finished stages from compiling and linking; empty where they do. [any thread]
std::string link_fault(const std::string& vertex, const std::string& fragment);

} // namespace sconce::shader_compiler
