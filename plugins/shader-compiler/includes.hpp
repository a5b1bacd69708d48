#pragma once

#include "source_lines.hpp"

#include <functional>
#include <optional>

namespace sconce::shader_compiler {

/// The most that a shader may take together with all that it includes.
inline constexpr size_t max_source_bytes = size_t{1} << 20;

/// How the name of an include that a plugin offers starts.
inline constexpr std::string_view shared_prefix = "sconce/";

/// Where included files come from. The compiler itself opens none.
struct Includes {
    using Find = std::function<std::optional<SourceFile>(const std::string& name)>;

    Find shared;    ///< Answers a name such as "sconce/sprite.glsl".
    Find neighbour; ///< Answers a path. Empty for a shader that is not on a disk.
    std::vector<std::string> shared_names; ///< To suggest in place of a name that is unknown.
    /// Gives the folder of the project's includes, or nothing outside a project. May be empty.
    std::function<std::string()> project_folder;
};

/// An `Includes::Find` for the file system. Gives nothing where there is no plain file.
std::optional<SourceFile> find_on_disk(const std::string& path);

/// Lets `includes` find files beside `shader` and in its project. `note` is told once of each path
/// that is tried, and no file is read twice, so all passes see the same text.
void add_neighbours(Includes& includes, const std::string& shader,
                    const std::function<void(const std::string&)>& note);

} // namespace sconce::shader_compiler
