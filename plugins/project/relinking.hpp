/// Keeping the paths in documents true when a file or a folder moves.
#pragma once

#include "folder.hpp"

#include <map>

namespace sconce::project {

/// Of inner paths.
struct Move {
    std::string from;
    std::string to;

    /// Whether it is what moves, its .meta, or lies in it.
    [[nodiscard]] bool takes(std::string_view path) const;
    [[nodiscard]] std::string after(const std::string& path) const;
};

/// How the file `holder` names `target`.
std::string path_from(std::string_view holder, std::string_view target);

/// The texts that `sconce.json` and the JSON documents must have after the move, by the paths that
/// they have before it. Only those that change are given, and only their paths change.
std::map<std::string, std::string> relinked_texts(Context context, const Folder& folder,
                                                  const Move& move);

} // namespace sconce::project
