#pragma once

#include "platform.hpp"

#include <chrono>
#include <map>
#include <vector>

namespace sconce::import {

struct WatchedFile {
    /// A folder's number, and a name in it.
    using Place = std::pair<int, std::string>;

    /// A change that may not be over yet.
    struct Save {
        std::chrono::steady_clock::time_point last_sign;
        bool open = false;      ///< Its writer has not closed the file.
        bool finished = false;  ///< The system has said so, and nothing has happened since.
        bool piecemeal = false; ///< Its writer closed the file empty, so closing tells nothing.
    };

    std::string path; ///< Absolute.
    size_t users = 0;
    uint64_t version = 0; ///< Each change of any file gets a number of its own.
    std::optional<Save> save;

    FileStamp stamp;
    std::optional<uint64_t> fingerprint; ///< Kept only while the stamp cannot be relied on.
    std::vector<Place> places;           ///< Its own, and for a link, its target's.
};

/// Tells when files have changed, and when their writers are done.
///
/// Stamps decide whether a file has changed. Events say where to look first and whether a writer is
/// at work; a rotation over all files finds what raises none, as on a network drive.
class WatchedFiles {
public:
    /// The file need not exist. Its `version` is up to date, and it stays until it is released.
    WatchedFile& hold(std::string_view path);
    void release(WatchedFile& file);

    /// Whether any file's `version` or `save` has changed since the last call. Allocates only at
    /// the first call, and when one has.
    bool poll();

private:
    using Files = std::map<std::string, WatchedFile>;

    void look(WatchedFile& file);
    void look_at_all();
    void look_at_next_few();
    WatchedFile::Save& saving(WatchedFile& file);
    void take(const FolderEvents::Event& event);
    void settle();

    void subscribe(WatchedFile& file);
    void move_to(WatchedFile& file, std::vector<WatchedFile::Place> places);

    Files _files;
    Files::iterator _next_in_turn = _files.end();
    std::vector<WatchedFile*> _saving;
    uint64_t _last_version = 0;
    bool _stirred = false;

    /// Started by the first `poll`, so that a program which never reloads does not pay for it.
    std::optional<FolderEvents> _events;
    std::map<int, std::multimap<std::string, WatchedFile*, std::less<>>> _by_folder;
};

} // namespace sconce::import
