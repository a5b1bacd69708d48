/// Naming, moving and copying the files under `assets/`, each with its .meta.
#pragma once

#include "relinking.hpp"

#include <sconce/cpp/json.hpp>

namespace sconce::project {

/// Fails with AST040.
[[noreturn]] void refuse_change(const std::string& file, std::string message, std::string fix);

/// With no last slash.
std::string parent_of(const std::string& path);

/// A path under a project's assets/, which need not exist.
struct Place {
    Folder folder;
    std::string inner;
    std::string path;

    /// Fails for any other path, and for one that may not be written.
    static Place of(const Json& argument);

    void require_present() const;
    void require_free() const;
};

/// Moves both, or neither.
void rename_with_meta(const std::string& from, const std::string& to);

/// Writes the mended texts and moves, or else takes back all that it has done.
void mend_and_move(const Folder& folder, const std::map<std::string, std::string>& texts,
                   const Moves& moves);

/// Under a hidden name until it is whole, so that no import sees a part of it.
void copy_with_meta(const std::string& from, const std::string& to);

} // namespace sconce::project
