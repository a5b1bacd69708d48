#include "near_miss.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/names.hpp>

#include <algorithm>
#include <vector>

namespace sconce::import {
namespace {

namespace fs = std::filesystem;

/// Sorted, so that a tie goes the same way on every file system.
std::vector<fs::path> entries_of(const fs::path& folder, fs::file_type type) {
    std::vector<fs::path> names;
    std::error_code error;
    std::error_code ignored;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end;
         !error && entry != end; entry.increment(error)) {
        if (entry->status(ignored).type() == type && entry->path().extension() != ".meta") {
            names.push_back(entry->path().filename());
        }
    }
    std::sort(names.begin(), names.end());
    return names;
}

fs::path nearest_entry(const fs::path& name, const std::vector<fs::path>& entries) {
    // An extension alone makes short names look alike, so the stems must be close by themselves.
    const std::string wanted_stem = from_path(name.stem());
    std::vector<std::string> close;
    for (const fs::path& entry : entries) {
        const std::string stem = from_path(entry.stem());
        if (!nearest_name(wanted_stem, std::array{std::string_view(stem)}).empty()) {
            close.push_back(from_path(entry));
        }
    }

    const std::vector<std::string_view> candidates(close.begin(), close.end());
    return to_path(nearest_name(from_path(name), candidates));
}

} // namespace

std::string find_near_miss(const std::string& path) {
    const fs::path wanted = to_path(path);
    fs::path folder;
    for (const fs::path& part : wanted.parent_path()) {
        std::error_code ignored;
        const fs::path found =
            fs::is_directory(folder / part, ignored)
                ? part
                : nearest_entry(part, entries_of(folder, fs::file_type::directory));
        if (found.empty()) {
            return {};
        }
        folder /= found;
    }

    const fs::path file =
        nearest_entry(wanted.filename(), entries_of(folder, fs::file_type::regular));
    return file.empty() ? std::string() : from_path(folder / file);
}

} // namespace sconce::import
