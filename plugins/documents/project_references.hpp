#pragma once

#include "document.hpp"
#include "json_edits.hpp"

#include <sconce/commands.h>

namespace sconce::documents {

/// Opens and imports the project that a file lies in, and says whether there is one. That writes
/// .meta files, so one that is open as a document has to look at its file again.
bool open_project_of(Context context, const sconce_invocation& invocation, const std::string& path);

bool has_open_project(Context context);

/// In a value that is to be put at `pointer`, turns each reference to a file of the open project
/// into {"id", "path"}.
void add_ids(Context context, const Document& document, const Pointer& pointer, Json& value);

} // namespace sconce::documents
