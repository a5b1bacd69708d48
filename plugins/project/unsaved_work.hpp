/// Asking other plugins which files they have edited and not saved.
#pragma once

#include <sconce/cpp/context.hpp>

#include <vector>

namespace sconce::project {

/// As their editors spell them, in any project or none.
std::vector<std::string> unsaved_paths(Context context);

/// A writer that adds each write to `paths`.
sconce_writer add_each_to(std::vector<std::string>& paths);

} // namespace sconce::project
