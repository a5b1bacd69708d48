#include "location.hpp"

#include <sconce/cpp/files.hpp>

#include <algorithm>

namespace sconce::assets {
namespace {

namespace fs = std::filesystem;

fs::path with_forward_slashes(std::string_view path) {
    std::string text(path);
    std::replace(text.begin(), text.end(), '\\', '/');
    return to_path(text);
}

/// Follows the links among the folders. A link to a file stays an asset of its own, since its
/// settings and companions are those beside the link.
fs::path through_links(const fs::path& path) {
    std::error_code error;
    const fs::path folder = fs::weakly_canonical(fs::absolute(path, error).parent_path(), error);
    return (error ? path : folder / path.filename()).lexically_normal();
}

} // namespace

Location locate(std::string_view path, std::string_view holder) {
    const fs::path joined = with_forward_slashes(holder).parent_path() / with_forward_slashes(path);
    const fs::path identity = through_links(joined);

    // After a link to a folder, ".." does not lead back, so tidying would name another file.
    const fs::path tidied = joined.lexically_normal();
    const bool same_file = tidied == joined || through_links(tidied) == identity;
    return {from_path(same_file ? tidied : identity), from_path(identity)};
}

std::string absolute_path(std::string_view path) {
    std::error_code error;
    const fs::path absolute = fs::absolute(to_path(path), error);
    return error ? std::string(path) : from_path(absolute);
}

std::string reference_to(std::string_view path, std::string_view holder) {
    const fs::path folder = with_forward_slashes(holder).parent_path().lexically_normal();
    const fs::path relative = to_path(path).lexically_relative(folder);
    return relative.empty() ? std::string(path) : from_path(relative);
}

} // namespace sconce::assets
