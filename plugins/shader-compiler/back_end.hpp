/// All that is asked of SPIRV-Cross.
#pragma once

#include "listing.hpp"

#include <span>

namespace sconce::shader_compiler {

struct Resource {
    std::string name;
    size_t size = 0; ///< A block's bytes, or the vectors that an input or output takes.
};

/// One stage for one API, and what it uses.
struct EmittedStage {
    std::string text;
    std::vector<Resource> inputs;
    std::vector<Resource> outputs;
    std::vector<Resource> samplers;
    std::vector<Resource> blocks;
};

/// Writes GLSL for a `SCONCE_API_`, without the inputs and resources that the stage does not use.
/// `listing` is what `spirv` was made from.
EmittedStage emit(std::span<const uint32_t> spirv, uint32_t api, const Listing& listing);

/// The stage's declarations with an empty `main()`, which is all that linking looks at.
std::string interface_of(const EmittedStage& stage);

} // namespace sconce::shader_compiler
