#pragma once

#include "source_lines.hpp"

#include <functional>
#include <optional>

namespace sconce::shader_compiler {

/// The most that a shader may take together with all that it includes.
inline constexpr size_t max_source_bytes = size_t{1} << 20;

/// Where included files come from. The compiler itself opens none.
struct Includes {
    using Find = std::function<std::optional<SourceFile>(const std::string& name)>;

    Find shared;    ///< Answers a name such as "sconce/sprite.glsl".
    Find neighbour; ///< Answers a path. Empty for a shader that is not on a disk.
    std::vector<std::string> shared_names; ///< To suggest in place of a name that is unknown.
};

/// An `Includes::Find` for the file system. Gives nothing where there is no plain file.
std::optional<SourceFile> find_on_disk(const std::string& path);

} // namespace sconce::shader_compiler
