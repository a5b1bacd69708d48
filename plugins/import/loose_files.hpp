#pragma once

#include "watched_files.hpp"

#include <sconce/cpp/captures.hpp>
#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/plugin.hpp>
#include <sconce/importers.h>
#include <sconce/tasks.h>

#include <chrono>
#include <mutex>

namespace sconce::import {

/// The asset source that runs importers on files where they lie, unless a catalog has them.
class LooseFiles : public Provider {
public:
    LooseFiles(Context context, Captures& captures);

private:
    struct Dependency {
        WatchedFile* file = nullptr;
        uint64_t version = 0; ///< That was read.
    };
    using Watch = std::vector<Dependency>;

    /// The path, kind, role and options of a request.
    using Form = std::tuple<std::string, std::string, uint32_t, std::string>;

    /// What `prefetch` has read.
    struct Ready {
        sconce_asset_request request; ///< Good only during that call.
        Watch watch;
        std::vector<uint8_t> bytes;
        std::vector<Problem> warnings;
        bool whole = false;
    };

    /// Takes the paths of the files that a read depends on, from any thread.
    struct Notes {
        LooseFiles& source;
        Watch& watch;

        /// Notes the file and its .meta first.
        sconce_writer start(const std::string& path);
    };

    static Form form_of(const sconce_asset_request& request);

    void read(const sconce_asset_request* given, sconce_writer out) const;
    void suggest(const char* path, sconce_writer out);
    void read_watched(const sconce_asset_request* given, sconce_writer out, sconce_watch* watch);
    void unwatch(sconce_watch watch);
    void poll(uint32_t* stirred);
    void state(sconce_watch watch, uint32_t* state, uint64_t* cause) const;
    void locate(const char* id, const char* hint, sconce_writer path, sconce_writer part) const;
    void prefetch(const sconce_asset_request* requests, size_t count, size_t stride);

    /// Returns whether a catalog has the file.
    bool ask_catalogs(const sconce_asset_request& request, sconce_writer out,
                      sconce_writer dependencies) const;
    void cook_side_by_side(const sconce_tasks& tasks, std::span<Ready* const> files);
    void release(const Watch& watch);
    void answer(const sconce_asset_request& request, sconce_writer out,
                sconce_writer dependencies) const;
    void depend(Watch& watch, std::string_view path);

    Captures& _captures;
    WatchedFiles _files;
    std::mutex _noting;
    std::map<Form, Ready> _ready;
    Pool<sconce_watch, Watch> _watches{"watch"};
    std::chrono::steady_clock::time_point _last_suggestion;
    size_t _suggestions = 0; ///< Since the last pause in asking.
    sconce_asset_source _table;
};

} // namespace sconce::import
