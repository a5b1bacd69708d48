/// Where a project lies, and what its `sconce.json` says.
#pragma once

#include <sconce/cpp/context.hpp>

#include <array>
#include <optional>
#include <vector>

namespace sconce::project {

inline constexpr std::string_view manifest_name = "sconce.json";
inline constexpr std::string_view meta_suffix = ".meta";

/// An *inner* path starts from the project's folder, as "assets/hero.png" does. Only those are
/// stored, so a project may be moved or checked out anywhere.
class Folder {
public:
    /// Of the project that `path` is, or lies in.
    static std::optional<Folder> around(const std::string& path);

    /// Absolute, with no links.
    [[nodiscard]] const std::string& root() const { return _root; }
    [[nodiscard]] std::string absolute(std::string_view inner) const;
    /// Starts with ".." for a path outside.
    [[nodiscard]] std::string inner(const std::string& path) const;

    /// For people: from the working directory, if that is how the project was named.
    [[nodiscard]] std::string shown(std::string_view inner) const;
    [[nodiscard]] Problem shown(Problem problem) const;

private:
    [[nodiscard]] std::string shown_prefix() const;

    std::string _root;
    std::string _prefix; ///< The root and a slash.
    bool _named_relatively = false;
};

/// The inner path that `written`, with either slash, names from the file `holder`.
std::string join_inner(std::string_view holder, std::string written);
/// How the file `holder` names `target`.
std::string path_from(std::string_view holder, std::string_view target);
/// The file that a .meta belongs to; any other path as it is.
std::string_view without_meta_suffix(std::string_view path);
/// False where a path to it would be read as another's, or as that of a part.
bool can_be_named(const std::string& path);

/// Hidden files, backups and unfinished downloads are not part of a project.
bool is_ignored(std::string_view name);
/// Whether a file at this inner path would be in the project's inventory.
bool is_surveyed(std::string_view inner);

struct Manifest {
    std::string scene; ///< A reference, or empty.
    Origin scene_origin;
    std::vector<std::string> plugins; ///< Absolute folders.
    std::string title;
    std::array<uint32_t, 2> size{1280, 720}; ///< The picture that the game is made for.
};

Manifest read_manifest(Context context, const Folder& folder);

} // namespace sconce::project
