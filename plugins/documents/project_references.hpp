#pragma once

#include "document.hpp"
#include "json_edits.hpp"

#include <sconce/cpp/projects.hpp>

namespace sconce::documents {

bool has_open_project(Context context);

/// In a value that is to be put at `pointer`, turns each reference to a file of the open project
/// into {"id", "path"}.
void add_ids(Context context, const Document& document, const Pointer& pointer, Json& value);

} // namespace sconce::documents
