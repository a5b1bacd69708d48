/// What a project needs of the operating system, beyond the SDK's files.
#pragma once

#include <sconce/cpp/digest.hpp>

#include <string>
#include <vector>

namespace sconce::project {

struct FolderEntry {
    std::string name;
    bool is_folder = false;
};

/// Sorted by name. Links are followed; pipes and devices are left out. Fails rather than give less.
std::vector<FolderEntry> list_folder(const std::string& path);

/// When the file was made, in nanoseconds; else when it last changed.
int64_t birth_of(const std::string& path);

/// A link that leads nowhere is there too.
bool is_there(const std::string& path);

void remove_file(const std::string& path);

struct LoadedLibrary {
    std::string name; ///< As it is asked for: "libfmt.so.9".
    std::string path;
};

/// The shared libraries that one names, as this process has loaded them and it.
std::vector<LoadedLibrary> libraries_needed_by(const std::string& path);

} // namespace sconce::project
