#include <sconce/cpp/error.hpp>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/write_root.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

namespace sconce {
namespace {

namespace fs = std::filesystem;

/// Linux gives up after as many, and nothing can then be written.
constexpr int most_links = 40;
/// No system takes a longer path.
constexpr size_t longest_path = 32767;

/// Where `path` leads from `place`. Unlike `weakly_canonical`, it follows a link whose target is
/// absent, and one that comes after "absent/..".
fs::path follow(fs::path place, const fs::path& path, int& links) {
    for (const fs::path& part : path) {
        if (part == "..") {
            place = place.parent_path();
        } else if (!part.empty() && part != ".") {
            place /= part;

            std::error_code no_link;
            const fs::path target = fs::read_symlink(place, no_link);
            if (!no_link && ++links <= most_links) {
                place = follow(place.parent_path(), target, links);
            }
        }
    }
    return place;
}

bool is_within(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
           folder.end();
}

} // namespace

bool may_write(const std::string& path) {
    const char* given = std::getenv(write_root_variable);
    if (given == nullptr || *given == '\0') {
        return true;
    }
    if (path.size() > longest_path) {
        return false;
    }

    int links = 0;
    const fs::path here = fs::current_path();
    const fs::path root = follow(here, to_path(given), links);

    // A rename replaces a link and `fopen` follows it, so both of its ends must be inside.
    links = 0;
    const fs::path name = to_path(path).filename();
    const fs::path folder = follow(here, to_path(path).parent_path(), links);
    const fs::path end = follow(folder, name, links);
    return is_within(end, root) && is_within((folder / name).lexically_normal(), root);
}

void check_write_root(const std::string& path, const char* code) {
    if (!may_write(path)) {
        fail({.code = code,
              .message = fmt::format("the path does not lie in '{}', and nothing is written "
                                     "outside that folder",
                                     std::getenv(write_root_variable)),
              .fix = "Give a path inside it, with no symbolic link that leads out.",
              .origin = {.file = path.substr(0, longest_path)},
              .status = SCONCE_FAILED});
    }
}

} // namespace sconce
