#include "loose_files.hpp"

#include "loose_cookery.hpp"
#include "near_miss.hpp"
#include "source_file.hpp"

#include <sconce/catalogs.h>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>

namespace sconce::import {

LooseFiles::LooseFiles(Context context, Captures& captures)
    : Provider(context), _captures(captures),
      _table{.self = this,
             .read = method<&LooseFiles::read>,
             .suggest = method<&LooseFiles::suggest>,
             .read_watched = method<&LooseFiles::read_watched>,
             .unwatch = method<&LooseFiles::unwatch>,
             .poll = method<&LooseFiles::poll>,
             .state = method<&LooseFiles::state>,
             .locate = method<&LooseFiles::locate>} {
    context.contribute(_table);
}

void LooseFiles::read(const sconce_asset_request* given, sconce_writer out) const {
    answer(read_sized(given, "request"), out, {});
}

void LooseFiles::suggest(const char* path, sconce_writer out) const {
    write(out, find_near_miss(std::string(required_text(path, "path"))));
}

void LooseFiles::read_watched(const sconce_asset_request* given, sconce_writer out,
                              sconce_watch* watch) {
    const auto request = read_sized(given, "request");
    const std::string path(required_text(request.reference, "reference"));
    sconce_watch& handle = required(watch, "watch");
    handle = _watches.add({});

    // Files are noted before they are read, so that a write in between is not missed.
    struct Notes {
        LooseFiles& source;
        Watch& watch;
    } notes{*this, _watches[handle]};
    depend(notes.watch, path);
    depend(notes.watch, path + ".meta");

    const auto note = [](void* self, const void* bytes, size_t size) {
        Notes& to = *static_cast<Notes*>(self);
        return to.source.context().guard([&] {
            to.source.depend(to.watch, {static_cast<const char*>(bytes), size});
        });
    };
    answer(request, out, {&notes, note});
}

void LooseFiles::answer(const sconce_asset_request& request, sconce_writer out,
                        sconce_writer dependencies) const {
    sconce_status status = SCONCE_NOT_FOUND;
    context().each<sconce_catalog>([&](const sconce_catalog& catalog) {
        if (status == SCONCE_NOT_FOUND && catalog.read != nullptr) {
            status = catalog.read(catalog.self, &request, dependencies, out);
        }
    });
    if (status == SCONCE_NOT_FOUND) {
        cook_loose_file(context(), _captures, request, out, dependencies);
    } else {
        check(status);
    }
}

void LooseFiles::locate(const char* id, const char* hint, sconce_writer path,
                        sconce_writer part) const {
    const Located found = locate_id(context(), std::string(required_text(id, "id")),
                                    std::string(required_text(hint, "hint")));
    write(path, found.path);
    write(part, found.part);
}

void LooseFiles::depend(Watch& watch, std::string_view path) {
    if (!path.empty()) {
        WatchedFile& file = _files.hold(path);
        watch.push_back({&file, file.version});
    }
}

void LooseFiles::unwatch(sconce_watch watch) {
    const std::unique_ptr<Watch> gone = _watches.remove(watch);
    for (const Dependency& dependency : *gone) {
        _files.release(*dependency.file);
    }
}

void LooseFiles::poll(uint32_t* stirred) {
    required(stirred, "stirred") = _files.poll() ? 1 : 0;
}

void LooseFiles::state(sconce_watch watch, uint32_t* state, uint64_t* cause) const {
    bool saving = false;
    const WatchedFile* changed = nullptr;
    for (const auto& [file, version] : _watches[watch]) {
        saving = saving || file->save.has_value();

        // Of several changed files, the most widely shared is the one that others will name too.
        if (file->version != version && (changed == nullptr || file->users > changed->users)) {
            changed = file;
        }
    }

    const uint32_t settled = changed != nullptr ? SCONCE_WATCH_CHANGED : SCONCE_WATCH_SAME;
    required(state, "state") = saving ? SCONCE_WATCH_CHANGING : settled;
    required(cause, "cause") = changed != nullptr ? changed->version : 0;
}

} // namespace sconce::import
