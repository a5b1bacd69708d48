/// Telling whether a file has changed without reading it. Nothing here allocates.
#pragma once

#include <cstdint>
#include <string>

namespace sconce {

/// Of the file that a path leads to, through links. All zeros where there is none.
struct FileStamp {
    bool exists = false;
    uint64_t device = 0;
    uint64_t inode = 0;
    int64_t size = 0;
    int64_t modified = 0; ///< Nanoseconds since 1970.
    int64_t changed = 0;  ///< The same, on the clock that a program cannot set back.

    bool operator==(const FileStamp&) const = default;
};

FileStamp stamp_of(const std::string& path);

/// Whether the file is so new that another write could still get the same times.
bool is_within_a_tick(const FileStamp& stamp);

} // namespace sconce
