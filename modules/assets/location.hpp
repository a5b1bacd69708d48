#pragma once

#include <string>
#include <string_view>

namespace sconce::assets {

struct Location {
    std::string name;     ///< What people and sources are given.
    std::string identity; ///< The same for every spelling.
};

/// Joins a path with either slash to the folder of `holder`, the file that it is written in, which
/// may be empty. The path need not exist.
Location locate(std::string_view path, std::string_view holder);

/// The path from the root, by the present working directory, with links left as they are.
std::string absolute_path(std::string_view path);

/// How `holder` would refer to `path`.
std::string reference_to(std::string_view path, std::string_view holder);

} // namespace sconce::assets
