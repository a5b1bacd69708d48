#pragma once

#include "project.hpp"

namespace sconce::project {

/// Fails where the file `output` would lie among the project's own.
void refuse_to_replace_a_source(const Folder& folder, const std::string& output);

/// Imports, and writes the pack only if all is sound. Returns how many assets it has.
/// It loads scenes, so `project` must be the one that answers for its files.
size_t export_pack(Project& project, const std::string& path, sconce_progress progress);

} // namespace sconce::project
