#pragma once

#include <string>

namespace sconce::project {

/// A shared library's file, less the folders in which it has the loader look. A build leaves its
/// own folders there, and CMake an empty one, which means the player's working directory.
/// `library` must be one that this process has loaded, and so a sound ELF file for this machine.
std::string without_search_path(std::string library);

} // namespace sconce::project
