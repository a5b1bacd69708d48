#pragma once

#include "expansion.hpp"
#include "outline.hpp"

namespace sconce::shader_compiler {

/// Gives each stage's SPIR-V, or fails where the author wrote the first fault. A shader with a
/// `vertex()` is in both stages, and each leaves out what only the other reaches.
class Stages {
public:
    explicit Stages(const Expansion& source);

    /// All that the vertex stage is made from.
    [[nodiscard]] std::string vertex_source() const;

    [[nodiscard]] std::vector<uint32_t> translate_vertex() const;
    [[nodiscard]] std::vector<uint32_t> translate_fragment() const;

private:
    const Expansion& _source;
    std::vector<Definition> _vertex; ///< Of a shader that moves: what its main() leads to.
};

} // namespace sconce::shader_compiler
