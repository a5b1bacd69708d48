#pragma once

#include "workshop.hpp"

#include <set>

namespace sconce::project {

struct ImportOptions {
    bool full = false;
    /// The inner path of a model, or of a folder of them, whose setting "edits" is removed.
    std::optional<std::string> reset_edits;
    bool quiet = false; ///< What has failed in this process is not tried again until it changes.
    std::string only;   ///< An inner path, or empty.
};

/// What an import has to say that the inventory does not keep.
struct ImportOutcome {
    std::set<const Source*> cooked;
    std::map<const Source*, std::vector<Problem>> unsaved; ///< Why a .meta was not written.
    std::vector<Problem> problems;                         ///< Of no source.
};

/// Gives each asset its .meta, and cooks each form that is needed and is not in the cache. One
/// source's fault stops no other, and nothing is reported. Fails only as a whole, as when it is
/// cancelled; the inventory must then be dropped. The caller holds the folder's lock.
ImportOutcome run_import(const Workshop& shop, const ImportOptions& options);

} // namespace sconce::project
