#pragma once

#include "expansion.hpp"

namespace sconce::shader_compiler {

struct Stages {
    std::vector<uint32_t> vertex;
    std::vector<uint32_t> fragment;
};

/// Gives the SPIR-V of both stages, or fails where the author wrote the first fault. A shader with
/// a `vertex()` is in both, and each leaves out what only the other reaches.
Stages translate_stages(const Expansion& source);

} // namespace sconce::shader_compiler
