/// Keeping the paths in documents true when a file or a folder moves.
#pragma once

#include "folder.hpp"

#include <sconce/documents.h>

#include <map>
#include <set>

namespace sconce::project {

/// Of inner paths.
struct Move {
    std::string from;
    std::string to;

    /// Whether it is what moves, its .meta, or lies in it.
    [[nodiscard]] bool takes(std::string_view path) const;
    [[nodiscard]] std::string after(const std::string& path) const;
};

/// Moves that are made together. No two take the same file.
class Moves {
public:
    void add(Move move);
    /// In the order of `add`.
    [[nodiscard]] const std::vector<Move>& all() const { return _all; }

    [[nodiscard]] bool takes(std::string_view path) const { return find(path) != nullptr; }
    [[nodiscard]] std::string after(const std::string& path) const;

private:
    [[nodiscard]] const Move* find(std::string_view path) const;

    std::vector<Move> _all;
    std::map<std::string, size_t, std::less<>> _by_origin;
};

class Relinking {
public:
    Relinking(Context context, const Folder& folder);

    /// Whether it is a document whose references are known.
    [[nodiscard]] bool mends(const std::string& file) const { return kind_of(file) != nullptr; }
    /// What the paths in such a document lead to.
    [[nodiscard]] std::set<std::string> files_named_in(const std::string& file) const;

    /// The texts that `sconce.json` and the documents must have after the moves, by the paths that
    /// they have before. Only those that change are given, and only their paths change.
    [[nodiscard]] std::map<std::string, std::string> texts_after(const Moves& moves) const;

private:
    [[nodiscard]] const sconce_document_kind* kind_of(const std::string& file) const;

    const Folder& _folder;
    std::vector<sconce_document_kind> _kinds;
};

} // namespace sconce::project
