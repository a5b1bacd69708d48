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

/// Hidden files, backups and unfinished downloads are not part of a project.
bool is_ignored(std::string_view name);
/// Whether a file at this inner path would be in the project's inventory.
bool is_surveyed(std::string_view inner);

/// A writer that adds each write to `paths`.
sconce_writer add_each_to(std::vector<std::string>& paths);

struct Manifest {
    std::string scene; ///< A reference, or empty.
    Origin scene_origin;
    std::vector<std::string> plugins; ///< Absolute folders.
    std::string title;
    std::array<uint32_t, 2> size{1280, 720}; ///< The picture that the game is made for.
};

Manifest read_manifest(Context context, const Folder& folder);

} // namespace sconce::project
