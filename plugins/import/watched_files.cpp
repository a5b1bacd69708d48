#include "watched_files.hpp"

#include <sconce/cpp/files.hpp>

#include <algorithm>
#include <utility>

namespace sconce::import {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr size_t files_per_poll = 16;

/// How long a file must stay as it is before its save counts as over.
Clock::duration quiet_time(const WatchedFile::Save& save, const FileStamp& stamp) {
    if (save.open) {
        return 2s;
    }
    // An absent or empty file is more often a step in a save than its end.
    if (save.piecemeal || stamp.size == 0) {
        return 250ms;
    }
    return save.finished ? 0ms : 3ms;
}

/// The same for the usual spellings of a file, so that those who share it see one change.
std::string absolute_spelling(std::string_view given) {
    std::error_code error;
    const fs::path path = fs::absolute(to_path(given), error);
    if (std::find(path.begin(), path.end(), "..") == path.end()) {
        return from_path(path.lexically_normal());
    }

    // After a link to a folder, ".." does not lead back.
    const fs::path folder = fs::weakly_canonical(path.parent_path(), error);
    return from_path(error ? path : folder / path.filename());
}

} // namespace

WatchedFile& WatchedFiles::hold(std::string_view path) {
    const auto [entry, added] = _files.try_emplace(absolute_spelling(path));
    WatchedFile& file = entry->second;
    ++file.users;
    if (!added) {
        look(file);
        return file;
    }

    file.path = entry->first;
    subscribe(file);
    file.stamp = stamp_of(file.path);
    if (is_within_a_tick(file.stamp)) {
        file.fingerprint = fingerprint_of(file.path);
    }
    return file;
}

void WatchedFiles::release(WatchedFile& file) {
    if (--file.users > 0) {
        return;
    }

    move_to(file, {});
    std::erase(_saving, &file);
    const auto entry = _files.find(file.path);
    if (_next_in_turn == entry) {
        ++_next_in_turn;
    }
    _files.erase(entry);
}

bool WatchedFiles::poll() {
    if (!_events) {
        _events.emplace();
        for (auto& [path, file] : _files) {
            subscribe(file);
        }
        look_at_all();
    }

    // Events come last, so that a write which a stamp has shown is known to be open or closed.
    look_at_next_few();
    for (WatchedFile* file : _saving) {
        look(*file);
    }
    while (const std::optional<FolderEvents::Event> event = _events->next()) {
        take(*event);
    }

    settle();
    return std::exchange(_stirred, false);
}

void WatchedFiles::look(WatchedFile& file) {
    const FileStamp stamp = stamp_of(file.path);
    const bool fresh = is_within_a_tick(stamp);
    const bool in_doubt = stamp == file.stamp && file.fingerprint;
    const uint64_t fingerprint = fresh || in_doubt ? fingerprint_of(file.path) : 0;

    if (stamp != file.stamp || (in_doubt && file.fingerprint != fingerprint)) {
        file.version = ++_last_version;
        saving(file).finished = false;
    }

    // A link may lead elsewhere now, or a folder that was missing may be there.
    const bool another_file = stamp.inode != file.stamp.inode || stamp.device != file.stamp.device;
    if (another_file || (stamp != file.stamp && file.places.empty())) {
        subscribe(file);
    }
    file.stamp = stamp;
    file.fingerprint = fresh ? std::optional(fingerprint) : std::nullopt;
}

/// For when there are no events to go by. What is found is taken to be finished.
void WatchedFiles::look_at_all() {
    for (auto& [path, file] : _files) {
        look(file);
        if (file.save) {
            file.save->open = false;
            file.save->finished = true;
        }
    }
}

void WatchedFiles::look_at_next_few() {
    for (size_t left = std::min(files_per_poll, _files.size()); left > 0; --left) {
        if (_next_in_turn == _files.end()) {
            _next_in_turn = _files.begin();
        }
        look(_next_in_turn->second);
        ++_next_in_turn;
    }
}

WatchedFile::Save& WatchedFiles::saving(WatchedFile& file) {
    if (!file.save) {
        _saving.push_back(&file);
    }
    _stirred = true;

    WatchedFile::Save save = file.save.value_or(WatchedFile::Save{});
    save.last_sign = Clock::now();
    return file.save.emplace(save);
}

void WatchedFiles::take(const FolderEvents::Event& event) {
    using Kind = FolderEvents::Kind;
    if (event.kind == Kind::lost) {
        look_at_all();
        return;
    }

    const auto folder = _by_folder.find(event.folder);
    if (folder == _by_folder.end()) {
        return;
    }

    // Looking at a file may change the places of files.
    std::vector<WatchedFile*> files;
    for (auto [entry, end] = folder->second.equal_range(event.name); entry != end; ++entry) {
        files.push_back(entry->second);
    }

    for (WatchedFile* file : files) {
        if (event.kind == Kind::writing) {
            saving(*file).open = true;
            continue;
        }

        look(*file);
        if (file->save && event.kind != Kind::touched) {
            file->save->open = false;
            file->save->finished = true;
            file->save->piecemeal |=
                event.kind == Kind::written && file->stamp.exists && file->stamp.size == 0;
        }
    }
}

void WatchedFiles::settle() {
    const Clock::time_point now = Clock::now();
    std::erase_if(_saving, [&](WatchedFile* file) {
        if (file->save && now - file->save->last_sign < quiet_time(*file->save, file->stamp)) {
            return false;
        }
        file->save.reset();
        _stirred = true;
        return true;
    });
}

void WatchedFiles::subscribe(WatchedFile& file) {
    if (!_events) {
        return;
    }

    std::vector<fs::path> paths{to_path(file.path)};
    std::error_code error;
    if (fs::is_symlink(paths.front(), error)) {
        paths.push_back(fs::canonical(paths.front(), error));
    }

    std::vector<WatchedFile::Place> places;
    for (const fs::path& path : paths) {
        const int folder = _events->add(from_path(path.parent_path()));
        if (folder != FolderEvents::no_folder) {
            places.emplace_back(folder, from_path(path.filename()));
        }
    }
    move_to(file, std::move(places));
}

void WatchedFiles::move_to(WatchedFile& file, std::vector<WatchedFile::Place> places) {
    // The new come first, so that a folder which stays is never dropped with its events.
    for (const auto& [folder, name] : places) {
        _by_folder[folder].emplace(name, &file);
    }

    for (const auto& [folder, name] : std::exchange(file.places, std::move(places))) {
        auto& names = _by_folder[folder];
        const auto [first, end] = names.equal_range(name);
        names.erase(
            std::find_if(first, end, [&](const auto& each) { return each.second == &file; }));
        if (names.empty() && _events) {
            _by_folder.erase(folder);
            _events->remove(folder);
        }
    }
}

} // namespace sconce::import
