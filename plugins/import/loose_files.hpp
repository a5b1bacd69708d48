#pragma once

#include "watched_files.hpp"

#include <sconce/cpp/captures.hpp>
#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/plugin.hpp>
#include <sconce/importers.h>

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

    void read(const sconce_asset_request* given, sconce_writer out) const;
    void suggest(const char* path, sconce_writer out) const;
    void read_watched(const sconce_asset_request* given, sconce_writer out, sconce_watch* watch);
    void unwatch(sconce_watch watch);
    void poll(uint32_t* stirred);
    void state(sconce_watch watch, uint32_t* state, uint64_t* cause) const;
    void locate(const char* id, const char* hint, sconce_writer path, sconce_writer part) const;

    void answer(const sconce_asset_request& request, sconce_writer out,
                sconce_writer dependencies) const;
    void depend(Watch& watch, std::string_view path);

    Captures& _captures;
    WatchedFiles _files;
    Pool<sconce_watch, Watch> _watches{"watch"};
    sconce_asset_source _table;
};

} // namespace sconce::import
