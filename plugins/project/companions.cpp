#include "companions.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/references.hpp>

#include <fmt/core.h>

#include <utility>

namespace sconce::project {
namespace {

std::string without_extension(const std::string& path) {
    return from_path(to_path(path).replace_extension());
}

struct Tie {
    std::string user;
    std::string used;
    bool by_name = false; ///< As "hero.png" finds "hero_n.png" and "hero.png.json".

    /// Where the user would look for it from another place.
    [[nodiscard]] std::string sought_from(const std::string& place) const {
        if (!by_name) {
            return join_inner(place, path_from(user, used));
        }
        return used.starts_with(user)
                   ? place + used.substr(user.size())
                   : without_extension(place) + used.substr(without_extension(user).size());
    }

    [[nodiscard]] bool survives(const Moves& moves) const {
        return sought_from(moves.after(user)) == moves.after(used);
    }
};

/// The files that a source has read or has named by a path alone, and not found by an id.
std::set<std::string> files_found_by(const Inventory& inventory, const Source& source) {
    std::set<std::string> found;
    for (const Product& product : source.products) {
        for (const Dependency& dependency : product.dependencies) {
            if (dependency.type == Dependency::Type::file ||
                dependency.type == Dependency::Type::path) {
                found.insert(join_inner("", dependency.name));
            }
        }
        for (const Use& use : product.contents.uses) {
            const Source* used = inventory.resolve(use.reference, use.holder).source;
            if (used != nullptr && !Reference::parse(use.reference).has_id) {
                found.insert(used->path);
            }
        }
    }
    std::erase_if(found, [&](const std::string& path) {
        const Source* other = inventory.find(path);
        return other == nullptr || other == &source || other->is_group();
    });
    return found;
}

void add_ties(const Relinking& relinking, const Inventory& inventory, const Source& source,
              std::vector<Tie>& ties) {
    std::set<std::string> found = files_found_by(inventory, source);
    if (found.empty() || source.is_group() || relinking.mends(source.path)) {
        return;
    }

    std::set<std::string> named = relinking.files_named_in(source.path + std::string(meta_suffix));
    for (const Product& product : source.products) {
        for (const Dependency& dependency : product.dependencies) {
            const Source* other = dependency.type == Dependency::Type::id
                                      ? inventory.with_id(dependency.name).source
                                      : nullptr;
            if (other != nullptr) {
                named.insert(other->path);
            }
        }
    }

    // A source also depends on what the files that it names have read. Those ties are theirs.
    const bool by_name = source.kind == "texture";
    for (const std::string& path : named) {
        found.erase(path);
        if (const Source* other = inventory.find(path); other != nullptr && !by_name) {
            for (const std::string& theirs : files_found_by(inventory, *other)) {
                found.erase(theirs);
            }
        }
    }

    const std::string stem = without_extension(source.path);
    for (const std::string& path : found) {
        if (!by_name || path.starts_with(stem + '_') || path.starts_with(stem + '.')) {
            ties.push_back({source.path, path, by_name});
        }
    }
}

/// Works out which files follow a move. Only what lies beside a file or below it is that file's to
/// take, and only if no file that stays needs it.
class Following {
public:
    explicit Following(const std::vector<Tie>& ties) : _ties(ties) {
        for (size_t index = 0; index < ties.size(); ++index) {
            _files[ties[index].user].uses.push_back(index);
            File& used = _files[ties[index].used];
            used.users.push_back(index);
            ++used.staying_users;
        }
    }

    Moves from(const Move& move) {
        Moves moves;
        moves.add(move);
        for (auto& [path, file] : _files) {
            if (move.takes(path)) {
                take(file);
            }
        }

        while (!_candidates.empty()) {
            const Tie& tie = _ties[*_candidates.begin()];
            _candidates.erase(_candidates.begin());
            File& used = _files.at(tie.used);
            if (used.staying_users == 0 && moves.takes(tie.user) && !moves.takes(tie.used) &&
                !tie.survives(moves) && tie.used.starts_with(folder_part(tie.user))) {
                moves.add({tie.used, tie.sought_from(moves.after(tie.user))});
                take(used);
            }
        }
        return moves;
    }

private:
    /// Its ties are given by their numbers.
    struct File {
        std::vector<size_t> uses;
        std::vector<size_t> users;
        size_t staying_users = 0;
        bool stays = true; ///< It does not move, and neither does any file that uses it.
    };

    void take(File& file) {
        release(file);
        for (const size_t index : file.uses) {
            _candidates.insert(index);
            release(_files.at(_ties[index].used));
        }
    }

    /// It no longer holds back what it uses.
    void release(File& file) {
        if (!std::exchange(file.stays, false)) {
            return;
        }
        for (const size_t index : file.uses) {
            File& used = _files.at(_ties[index].used);
            if (--used.staying_users == 0) {
                _candidates.insert(used.users.begin(), used.users.end());
            }
        }
    }

    const std::vector<Tie>& _ties;
    std::map<std::string_view, File> _files;
    std::set<size_t> _candidates; ///< Ties that may have come to pull their file along.
};

[[noreturn]] void refuse_to_part(const Folder& folder, const Tie& tie) {
    fail({.code = "AST040",
          .message = fmt::format("'{}' would lose '{}', which it finds by {}", tie.user, tie.used,
                                 tie.by_name ? "its name" : "a path of its own"),
          .fix = tie.by_name
                     ? fmt::format("Move or rename '{}', which takes it along. To part them, first "
                                   "name the map or the frames in that texture's settings.",
                                   tie.user)
                     : fmt::format("Move a folder that holds both, or first write the new path in "
                                   "'{}'.",
                                   tie.user),
          .origin = {.file = folder.absolute(tie.user)}});
}

} // namespace

Moves with_companions(Context context, const Folder& folder, const Inventory& inventory,
                      const Move& move) {
    const Relinking relinking(context, folder);
    std::vector<Tie> ties;
    for (const auto& [path, source] : inventory.sources) {
        add_ties(relinking, inventory, source, ties);
    }

    Moves moves = Following(ties).from(move);
    for (const Tie& tie : ties) {
        if ((moves.takes(tie.user) || moves.takes(tie.used)) && !tie.survives(moves)) {
            refuse_to_part(folder, tie);
        }
    }
    return moves;
}

} // namespace sconce::project
