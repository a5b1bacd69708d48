#include "survey.hpp"

#include "meta_file.hpp"
#include "platform.hpp"

#include <algorithm>
#include <list>
#include <set>
#include <utility>

#include <sconce/cpp/uuids.hpp>

namespace sconce::project {
namespace {

/// How many .meta files wait for the disk together.
constexpr size_t metas_per_batch = 32;

Sighting sight(const std::string& path) {
    const FileStamp stamp = stamp_of(path);
    return {.stamp = stamp, .doubtful = is_within_a_tick(stamp)};
}

/// The files under `assets/`.
class Listing {
public:
    struct File {
        std::string path;
        bool has_meta = false;
    };

    explicit Listing(const Folder& folder) : _folder(folder) {
        const FileStamp root = stamp_of(folder.root());
        _walked.emplace(root.device, root.inode);

        // Version control keeps no empty folder, so a project may lack this one.
        const auto is_assets = [](const FolderEntry& entry) { return entry.name == "assets"; };
        const std::vector<FolderEntry> top = list_folder(folder.root());
        if (std::any_of(top.begin(), top.end(), is_assets)) {
            walk("assets");
        } else {
            folders.emplace_back("assets", Sighting{.doubtful = false});
        }
    }

    std::vector<File> files;
    std::vector<std::pair<std::string, Sighting>> folders;
    std::vector<Problem> problems;

private:
    void walk(const std::string& inner) {
        const std::string path = _folder.absolute(inner);
        const Sighting seen = sight(path);

        // A link may lead back to a folder that is being walked, or to one that has been.
        if (seen.stamp.exists && !_walked.emplace(seen.stamp.device, seen.stamp.inode).second) {
            return;
        }
        folders.emplace_back(inner, seen);

        const std::vector<FolderEntry> entries = list_folder(path);
        for (const FolderEntry& entry : entries) {
            take(inner + '/' + entry.name, entry, entries);
        }
    }

    void take(const std::string& inner, const FolderEntry& entry,
              const std::vector<FolderEntry>& neighbours) {
        const auto is_there = [&](std::string_view name) {
            const auto found =
                std::partition_point(neighbours.begin(), neighbours.end(),
                                     [&](const FolderEntry& other) { return other.name < name; });
            return found != neighbours.end() && found->name == name;
        };

        const std::string_view name = entry.name;
        if (is_ignored(name)) {
            // Only an import writes these, and this one has the lock.
            if (name.substr(1).starts_with(meta_tag) && name.ends_with(".tmp")) {
                remove_file(_folder.absolute(inner));
            }
        } else if (entry.is_folder) {
            walk(inner);
        } else if (!name.ends_with(meta_suffix)) {
            files.push_back({inner, is_there(entry.name + ".meta")});
        } else if (!is_there(name.substr(0, name.size() - meta_suffix.size()))) {
            problems.push_back({.code = "AST024",
                                .message = "the file that this .meta belongs to is not beside it",
                                .origin = {.file = _folder.absolute(inner)},
                                .severity = SCONCE_WARNING});
        }
    }

    const Folder& _folder;
    std::set<std::pair<uint64_t, uint64_t>> _walked;
};

/// What the last import knew of who has which id.
class Ownership {
public:
    explicit Ownership(const Inventory& inventory) {
        for (const auto& [path, source] : inventory.sources) {
            if (!source.id.empty()) {
                _owners[source.id] = {path, source.meta.seen.stamp, source.uncontested};
            } else if (source.meta.exists) {
                _unread.insert(path);
            }
        }
    }

    /// Of files whose .meta have one id, the one that is no copy.
    [[nodiscard]] Source* original(const Folder& folder, const std::vector<Source*>& rivals) const {
        const auto owner = _owners.find(rivals.front()->id);
        const auto was_unread = [&](const Source* one) { return _unread.contains(one->path); };
        const bool known =
            owner != _owners.end() &&
            (owner->second.uncontested || std::none_of(rivals.begin(), rivals.end(), was_unread));

        // The very .meta, wherever it has moved; or the one in its place; or the oldest.
        const auto rank = [&](const Source* one) {
            const FileStamp& stamp = one->meta.seen.stamp;
            const bool same_file = known && stamp.inode == owner->second.stamp.inode &&
                                   stamp.modified == owner->second.stamp.modified;
            return std::tuple(!same_file, !(known && one->path == owner->second.path),
                              birth_of(folder.absolute(one->path + ".meta")), one->path.size());
        };
        return *std::min_element(rivals.begin(), rivals.end(), [&](Source* one, Source* other) {
            return rank(one) < rank(other);
        });
    }

private:
    struct Owner {
        std::string path;
        FileStamp stamp;
        bool uncontested = false;
    };

    std::unordered_map<std::string, Owner> _owners;
    std::set<std::string> _unread;
};

/// Groups stay until the import knows their members.
void replace_files(Inventory& inventory, const std::vector<Listing::File>& files) {
    auto before = std::exchange(inventory.sources, {});
    inventory.by_id.clear();
    for (const auto& [path, has_meta] : files) {
        auto node = before.extract(path);
        Source& source = node ? inventory.sources.insert(std::move(node)).position->second
                              : inventory.sources.emplace(path, Source{.path = path}).first->second;
        if (std::exchange(source.meta.exists, has_meta) != has_meta) {
            source.seen.doubtful = true;
            source.meta.seen.doubtful = true;
        }
    }
    std::erase_if(before, [](const auto& entry) { return !entry.second.is_group(); });
    inventory.sources.merge(before);
}

bool is_as_seen(const Sighting& seen, const std::string& path) {
    return !has_error(seen.problems) && seen.holds_for(stamp_of(path));
}

void assign_ids(const Workshop& shop, const Ownership& ownership) {
    std::unordered_map<std::string, std::vector<Source*>> claims;
    bool all_read = true;
    for (auto& [path, source] : shop.inventory.sources) {
        // One whose .meta cannot be read keeps the id that it was known by.
        if (!source.is_group() && !has_error(source.meta.seen.problems) &&
            !source.meta.id.empty() && source.id != source.meta.id) {
            source.id = source.meta.id;
            source.uncontested = false;
            source.products.clear();
        }
        if (source.id.empty() && !source.kind.empty() && !source.is_unreadable()) {
            source.id = new_uuid();
            source.uncontested = true;
        }
        all_read = all_read && (!source.id.empty() || !has_error(source.meta.seen.problems));
        if (!source.id.empty()) {
            claims[source.id].push_back(&source);
        }
    }

    for (const auto& [id, rivals] : claims) {
        const Source* original =
            rivals.size() > 1 ? ownership.original(shop.folder, rivals) : rivals.front();
        for (Source* rival : rivals) {
            rival->uncontested = rival->uncontested || all_read;
            if (rival != original) {
                rival->id = new_uuid();
            }
        }
    }
    shop.inventory.index_ids();
}

void examine_meta(const Workshop& shop, Source& source) {
    const std::string path = shop.folder.absolute(source.path + ".meta");
    Meta meta{.seen = sight(path), .exists = source.meta.exists};
    const bool understood = shop.captures.collect(meta.seen.problems, [&] {
        const MetaFile file = MetaFile::read(path, meta.exists);
        file.summarise(meta);
        meta.seen.digest = file.settings_digest();
        file.warn_of_unknown(shop.context);
    });
    if (!understood) {
        source.meta.seen = std::move(meta.seen);
        return;
    }

    // An id lives in the .meta alone, so it goes with it, whatever the cache remembers.
    if (meta.id.empty() && !source.meta.id.empty()) {
        source.id.clear();
        source.products.clear();
    }
    source.meta = std::move(meta);
}

/// A .meta that someone has saved since it was read is theirs to keep.
void check_unchanged(const Source& source, const std::string& path, const MetaFile& basis) {
    const bool same =
        stamp_of(path) == source.meta.seen.stamp &&
        (!source.meta.seen.doubtful || MetaFile::read(path, source.meta.exists).text == basis.text);
    if (!same) {
        fail({.code = "AST021",
              .message = "the file has changed during the import, so it is left as it is",
              .fix = "Import again.",
              .origin = {.file = path}});
    }
}

void write_batch(const Workshop& shop, std::span<MetaEdit> edits) {
    struct Staged {
        MetaEdit& edit;
        std::string path;
        MetaFile basis;
        std::optional<NewFile> file;
    };

    std::list<Staged> staged;
    for (MetaEdit& edit : edits) {
        if (!edit.problems.empty()) {
            continue;
        }
        Staged& one = staged.emplace_back(edit, shop.folder.absolute(edit.source->path + ".meta"));
        shop.captures.collect(edit.problems, [&] {
            one.basis = MetaFile::read(one.path, edit.source->meta.exists);
            one.file.emplace(one.path, "AST021", meta_tag);
            one.file->write(one.basis.updated(edit.source->id, edit.change));
            one.file->start_sync();
        });
    }

    // All are synced before any is renamed, since a rename gives the journal more to write.
    const auto each_sound = [&](auto step) {
        for (Staged& one : staged) {
            if (one.edit.problems.empty()) {
                shop.captures.collect(one.edit.problems, [&] { step(one, *one.edit.source); });
            }
        }
    };
    each_sound([](Staged& one, Source& /*source*/) { one.file->sync(); });
    each_sound([&](Staged& one, Source& source) {
        // The document model saves under this lock too.
        const FolderLock lock(one.path.substr(0, one.path.rfind('/')), "AST022");
        check_unchanged(source, one.path, one.basis);
        one.file->commit();
        source.meta.exists = true;
        examine_meta(shop, source);
    });
}

} // namespace

Survey survey(const Workshop& shop, const std::function<bool(const Source&)>& again) {
    Listing listing(shop.folder);
    const Ownership ownership(shop.inventory);
    replace_files(shop.inventory, listing.files);
    shop.inventory.folders = std::move(listing.folders);

    const Digest& importers = shop.kitchen.importers_digest();
    const bool all = std::exchange(shop.inventory.importers, importers) != importers;
    std::vector<uint8_t> changed(listing.files.size());
    shop.crew.run(listing.files.size(), [&](size_t index) {
        Source& source = *shop.inventory.find(listing.files[index].path);
        const std::string path = shop.folder.absolute(source.path);
        const bool forced = again(source);
        if (forced || !is_as_seen(source.meta.seen, path + ".meta")) {
            examine_meta(shop, source);
        }
        if (forced || all || !is_as_seen(source.seen, path)) {
            const Digest before = std::exchange(source.seen, sight(path)).digest;
            shop.captures.collect(source.seen.problems, [&] { shop.kitchen.identify(source); });
            changed[index] = forced || source.seen.digest != before ? 1 : 0;
        }
    });
    assign_ids(shop, ownership);

    Survey result{.problems = std::move(listing.problems)};
    for (size_t index = 0; index < changed.size(); ++index) {
        if (changed[index] != 0) {
            result.changed.push_back(shop.inventory.find(listing.files[index].path));
        }
    }
    return result;
}

void write_metas(const Workshop& shop, std::span<MetaEdit> edits) {
    if (edits.empty()) {
        return;
    }
    shop.crew.run((edits.size() + metas_per_batch - 1) / metas_per_batch, [&](size_t batch) {
        const std::span<MetaEdit> rest = edits.subspan(batch * metas_per_batch);
        write_batch(shop, rest.first(std::min(rest.size(), metas_per_batch)));
    });

    std::set<std::string> folders;
    for (const MetaEdit& edit : edits) {
        folders.insert(edit.source->path.substr(0, edit.source->path.rfind('/')));
    }
    for (const std::string& folder : folders) {
        sync_folder(shop.folder.absolute(folder));
    }
    shop.inventory.index_ids();
}

void settle_doubts(const Workshop& shop) {
    std::vector<Source*> doubted;
    for (auto& [path, source] : shop.inventory.sources) {
        const Sighting& seen = source.meta.seen;
        if (seen.doubtful && seen.stamp.exists && !is_within_a_tick(seen.stamp)) {
            doubted.push_back(&source);
        }
    }
    shop.crew.run(doubted.size(), [&](size_t index) { examine_meta(shop, *doubted[index]); });
}

} // namespace sconce::project
