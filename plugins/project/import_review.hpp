/// What an import has to tell its user.
#pragma once

#include "import_run.hpp"

namespace sconce::project {

/// Adds the sources to `counts`, and gives their problems, or none for `options.quiet`. A reference
/// that does not resolve has the severity `unresolved`. Fails where `options.only` is no asset.
std::vector<Problem> review_import(const Workshop& shop, const ImportOptions& options,
                                   const ImportOutcome& outcome, uint32_t unresolved,
                                   sconce_import_counts& counts);

} // namespace sconce::project
