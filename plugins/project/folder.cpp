#include "folder.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/json.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/utf8.hpp>

#include <algorithm>

namespace sconce::project {
namespace {

namespace fs = std::filesystem;

constexpr size_t max_manifest_bytes = size_t{1} << 20;
constexpr std::string_view manifest_members[] = {"format", "scene", "plugins", "title", "size"};
/// Of editors, merge tools and browsers. Such a file has an asset's content, or a part of it.
constexpr std::string_view leftover_extensions[] = {".autosave", ".bak",  ".crdownload", ".old",
                                                    ".orig",     ".part", ".tmp"};

/// Tidying a path is slow, and most need none.
bool is_tidy(std::string_view path) {
    return !path.starts_with('.') && path.find("/.") == std::string_view::npos &&
           path.find("//") == std::string_view::npos;
}

fs::path normal_absolute(const std::string& path) {
    std::error_code ignored;
    return fs::absolute(to_path(path), ignored).lexically_normal();
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
    for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
}

/// The folder's name, less any bytes that are not UTF-8.
std::string title_of(const Folder& folder) {
    const std::string name = from_path(to_path(folder.root()).filename());
    std::string title;
    for (std::string_view rest = name; !rest.empty();) {
        const char* start = rest.data();
        if (take_character(rest) != replacement_character) {
            title.append(start, rest.data());
        }
    }
    return title;
}

} // namespace

std::optional<Folder> Folder::around(const std::string& path) {
    std::error_code error;
    for (fs::path place = normal_absolute(path); !place.empty(); place = place.parent_path()) {
        if (fs::is_regular_file(place / manifest_name, error)) {
            Folder folder;
            folder._root = from_path(fs::canonical(place, error));
            folder._prefix = from_path(to_path(folder._root) / "");
            folder._named_relatively = to_path(path).is_relative();
            return error ? std::nullopt : std::optional(folder);
        }
        if (!place.has_relative_path()) {
            break;
        }
    }
    return std::nullopt;
}

std::string Folder::absolute(std::string_view inner) const {
    return inner.starts_with('/') ? std::string(inner) : std::string(_prefix).append(inner);
}

std::string Folder::inner(const std::string& path) const {
    if (path.starts_with(_prefix) && is_tidy(std::string_view(path).substr(_prefix.size()))) {
        return path.substr(_prefix.size());
    }

    // Links may lead to the root. Those within it are kept, since they are how files are listed.
    const fs::path whole = normal_absolute(path);
    if (!from_path(whole).starts_with(_prefix)) {
        fs::path start;
        for (const fs::path& part : whole) {
            std::error_code ignored;
            start /= part;
            if (fs::equivalent(start, to_path(_root), ignored)) {
                return from_path(whole.lexically_relative(start));
            }
        }
    }
    return from_path(whole.lexically_relative(to_path(_root)));
}

std::string Folder::shown_prefix() const {
    std::error_code error;
    const fs::path working = fs::current_path(error);
    if (!_named_relatively || error) {
        return _prefix;
    }
    const fs::path relative = to_path(_root).lexically_relative(working);
    return relative == "." ? "" : from_path(relative / "");
}

std::string Folder::shown(std::string_view inner) const {
    return shown_prefix().append(inner);
}

Problem Folder::shown(Problem problem) const {
    if (const std::string prefix = shown_prefix(); prefix != _prefix && _prefix != "/") {
        for (std::string* text : {&problem.message, &problem.fix, &problem.origin.file}) {
            replace_all(*text, _prefix, prefix);
        }
    }
    return problem;
}

std::string join_inner(std::string_view holder, std::string written) {
    std::replace(written.begin(), written.end(), '\\', '/');
    if (written.starts_with('/')) {
        return written;
    }
    written.insert(0, holder.substr(0, holder.rfind('/') + 1));
    return is_tidy(written) ? written : from_path(to_path(written).lexically_normal());
}

std::string path_from(std::string_view holder, std::string_view target) {
    const std::filesystem::path base = to_path(holder).parent_path();
    return base.empty() ? std::string(target) : from_path(to_path(target).lexically_relative(base));
}

std::string_view without_meta_suffix(std::string_view path) {
    return path.substr(0, path.size() - (path.ends_with(meta_suffix) ? meta_suffix.size() : 0));
}

bool can_be_named(const std::string& path) {
    return path.find('\\') == std::string::npos &&
           (path.find('#') == std::string::npos || !Reference::parse(path).has_part);
}

bool is_ignored(std::string_view name) {
    return name.starts_with('.') || name.ends_with('~') ||
           (name.starts_with('#') && name.ends_with('#')) ||
           std::any_of(std::begin(leftover_extensions), std::end(leftover_extensions),
                       [&](std::string_view extension) { return has_extension(name, extension); });
}

bool is_surveyed(std::string_view inner) {
    if (!inner.starts_with("assets/") || !is_tidy(inner)) {
        return false;
    }
    for (size_t start = 0; start < inner.size();) {
        const size_t end = std::min(inner.find('/', start), inner.size());
        if (is_ignored(inner.substr(start, end - start))) {
            return false;
        }
        start = end + 1;
    }
    return true;
}

Manifest read_manifest(Context context, const Folder& folder) {
    const std::string path = folder.shown(manifest_name);
    const Json root =
        Json::parse(read_file(path, max_manifest_bytes, "AST020"), {.file = path}, "AST020");
    root.check_format(1);
    root.warn_of_unknown(context, manifest_members, "AST023");

    Manifest manifest;
    if (const Json* scene = root.find("scene"); scene != nullptr && !scene->is(Json::Type::null)) {
        manifest.scene = scene->reference();
        manifest.scene_origin = scene->origin();
    }
    if (const Json* plugins = root.find("plugins")) {
        for (const Json& plugin : plugins->items()) {
            manifest.plugins.push_back(folder.absolute(join_inner("", plugin.string())));
        }
    }

    const Json* title = root.find("title");
    manifest.title = title != nullptr ? title->string() : title_of(folder);
    if (const Json* size = root.find("size")) {
        if (size->items().size() != 2) {
            size->refuse("'size' is a width and a height", "Write it as [1280, 720].");
        }
        for (size_t side = 0; side < 2; ++side) {
            manifest.size[side] = static_cast<uint32_t>(size->items()[side].integer(1, 16384));
        }
    }
    return manifest;
}

} // namespace sconce::project
