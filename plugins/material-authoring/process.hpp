/// Which process owns a folder, and whether it still runs.
#pragma once

#include <cstdint>
#include <string>

namespace sconce::authoring {

struct Process {
    std::string host; ///< A digest of the machine's name, which a shared folder should not show.
    int64_t id = 0;

    static Process current();

    /// False where that cannot be known, as for another machine's.
    [[nodiscard]] bool has_ended() const;
};

} // namespace sconce::authoring
