#pragma once

#include <string>

namespace sconce::project {

/// Starts a project in `folder`, from the template "lit" or "empty". It replaces no file.
void write_template(const std::string& folder, std::string_view name);

/// What a new scene, shader or graph starts as. Fails for any other kind of file.
std::string first_text(const std::string& path, std::string_view domain);

} // namespace sconce::project
