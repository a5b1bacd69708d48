/// All that is asked of glslang.
#pragma once

#include "listing.hpp"

namespace sconce::shader_compiler {

enum class Stage : uint8_t { vertex, fragment };

/// The first thing that glslang finds wrong.
struct Fault {
    size_t line = 0; ///< Of the listing's text, from 1; 0 for a fault in linking.
    std::string message;
    std::string function;   ///< One that has no body,
    bool recursive = false; ///< or that calls itself.

    /// The name that the message starts with, or nothing.
    [[nodiscard]] std::string_view quoted_name() const;
};

struct Translation {
    std::vector<uint32_t> spirv;
    std::optional<Fault> fault;
};

/// The same lines with macros expanded, and those that an `#if` skips left empty. [any thread]
Listing preprocess(Listing listing, Stage stage);

/// Gives SPIR-V, or the first fault in the GLSL. Throws where a limit is passed. [any thread]
Translation translate(const Listing& listing, Stage stage);

/// The fault as an error, where its author wrote it.
Problem problem_of(const Fault& fault, const Listing& listing);

/// What keeps two finished stages from compiling and linking, if anything. [any thread]
std::optional<Fault> link_fault(const std::string& vertex, const std::string& fragment);

} // namespace sconce::shader_compiler
