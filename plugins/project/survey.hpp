/// Keeping the inventory and the files under `assets/` in step.
#pragma once

#include "meta_file.hpp"
#include "workshop.hpp"

namespace sconce::project {

struct Survey {
    std::vector<const Source*> changed; ///< New, or with other bytes.
    std::vector<Problem> problems;      ///< Those that belong to no source.
};

/// Reads only the files whose stamps have changed, or that `again` picks. Each asset then has an
/// id.
Survey survey(const Workshop& shop, const std::function<bool(const Source&)>& again);

struct MetaEdit {
    Source* source = nullptr;
    MetaChange change;
    std::vector<Problem> problems;
};

/// Writes those that have no problems yet, whole and onto the disk, and takes them into the
/// inventory.
void write_metas(const Workshop& shop, std::span<MetaEdit> edits);

/// Reads again each .meta whose stamp can be trusted by now, which spares the next import.
void settle_doubts(const Workshop& shop);

} // namespace sconce::project
