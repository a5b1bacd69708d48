#pragma once

#include <string>

namespace sconce::project {

/// Starts a project in `folder`, from the template "lit" or "empty". It replaces no file.
void write_template(const std::string& folder, std::string_view name);

} // namespace sconce::project
