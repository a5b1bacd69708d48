#include "loose_files.hpp"

#include "loose_cookery.hpp"
#include "near_miss.hpp"
#include "source_file.hpp"

#include <sconce/catalogs.h>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/large_buffers.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>

#include <algorithm>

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
             .locate = method<&LooseFiles::locate>,
             .prefetch = method<&LooseFiles::prefetch>} {
    context.contribute(_table);
}

void LooseFiles::read(const sconce_asset_request* given, sconce_writer out) const {
    answer(read_sized(given, "request"), out, {});
}

/// Each search lists a folder, and one scene may miss thousands of files.
void LooseFiles::suggest(const char* path, sconce_writer out) {
    constexpr size_t most_searches = 100;
    constexpr std::chrono::seconds pause{1};

    if (std::chrono::steady_clock::now() - _last_suggestion > pause) {
        _suggestions = 0;
    }
    if (++_suggestions <= most_searches) {
        write(out, find_near_miss(std::string(required_text(path, "path"))));
    }
    _last_suggestion = std::chrono::steady_clock::now();
}

void LooseFiles::read_watched(const sconce_asset_request* given, sconce_writer out,
                              sconce_watch* watch) {
    const auto request = read_sized(given, "request");
    const std::string path(required_text(request.reference, "reference"));
    sconce_watch& handle = required(watch, "watch");
    handle = _watches.add({});

    if (const auto found = _ready.find(form_of(request));
        found != _ready.end() && found->second.whole) {
        Ready ready = std::move(_ready.extract(found).mapped());
        _watches[handle] = std::move(ready.watch);
        for (const Problem& warning : ready.warnings) {
            context().report(warning);
        }
        write(out, std::span<const uint8_t>(ready.bytes));
        return;
    }

    Notes notes{*this, _watches[handle]};
    answer(request, out, notes.start(path));
}

/// Files are noted before they are read, so that a write in between is not missed.
sconce_writer LooseFiles::Notes::start(const std::string& path) {
    const auto note = [](void* self, const void* bytes, size_t size) {
        Notes& to = *static_cast<Notes*>(self);
        return to.source.context().guard([&] {
            to.source.depend(to.watch, {static_cast<const char*>(bytes), size});
        });
    };
    source.depend(watch, path);
    source.depend(watch, path + ".meta");
    return {this, note};
}

LooseFiles::Form LooseFiles::form_of(const sconce_asset_request& request) {
    return {std::string(required_text(request.reference, "reference")),
            std::string(required_text(request.kind, "kind")), request.role,
            request.options != nullptr ? request.options : ""};
}

/// A read that fails here is done again when it is asked for, and reports where it is used.
void LooseFiles::prefetch(const sconce_asset_request* requests, size_t count, size_t stride) {
    for (const auto& [form, ready] : std::exchange(_ready, {})) {
        release(ready.watch);
    }
    const Strided<sconce_asset_request> wanted(requests, count, stride, "requests");
    const auto* tasks = context().find<sconce_tasks>();
    if (count < 2 || tasks == nullptr) {
        return;
    }

    std::vector<Ready*> loose;
    for (size_t index = 0; index < count; ++index) {
        const auto [entry, is_new] =
            _ready.try_emplace(form_of(wanted[index]), Ready{wanted[index]});
        Ready& ready = entry->second;
        Notes notes{*this, ready.watch};
        const auto ask = [&] {
            ready.whole = ask_catalogs(ready.request, append_to_large(ready.bytes),
                                       notes.start(ready.request.reference));
        };
        if (is_new && _captures.collect(ready.warnings, ask) && !ready.whole) {
            loose.push_back(&ready);
        }
    }

    // The longest first, so that the threads end together.
    const auto size_of = [](const Ready* ready) {
        std::error_code ignored;
        return std::filesystem::file_size(to_path(ready->request.reference), ignored);
    };
    std::multimap<uintmax_t, Ready*, std::greater<>> by_size;
    for (Ready* ready : loose) {
        by_size.emplace(size_of(ready), ready);
    }
    std::transform(by_size.begin(), by_size.end(), loose.begin(),
                   [](const auto& entry) { return entry.second; });
    cook_side_by_side(*tasks, loose);
}

void LooseFiles::cook_side_by_side(const sconce_tasks& tasks, std::span<Ready* const> files) {
    auto cook = [&](uint32_t index) {
        Ready& ready = *files[index];
        ready.whole = _captures.collect(ready.warnings, [&] {
            Notes notes{*this, ready.watch};
            cook_loose_file(context(), _captures, ready.request, append_to_large(ready.bytes),
                            notes.start(ready.request.reference));
        });
    };
    const auto piece = [](void* job, uint32_t index) {
        (*static_cast<decltype(cook)*>(job))(index);
    };
    check(tasks.run(tasks.self, piece, &cook, static_cast<uint32_t>(files.size())));
}

bool LooseFiles::ask_catalogs(const sconce_asset_request& request, sconce_writer out,
                              sconce_writer dependencies) const {
    sconce_status status = SCONCE_NOT_FOUND;
    context().each<sconce_catalog>([&](const sconce_catalog& catalog) {
        if (status == SCONCE_NOT_FOUND && catalog.read != nullptr) {
            status = catalog.read(catalog.self, &request, dependencies, out);
        }
    });
    if (status != SCONCE_NOT_FOUND) {
        check(status);
    }
    return status == SCONCE_OK;
}

void LooseFiles::answer(const sconce_asset_request& request, sconce_writer out,
                        sconce_writer dependencies) const {
    if (!ask_catalogs(request, out, dependencies)) {
        cook_loose_file(context(), _captures, request, out, dependencies);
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
        const std::lock_guard lock(_noting);
        WatchedFile& file = _files.hold(path);
        watch.push_back({&file, file.version});
    }
}

void LooseFiles::unwatch(sconce_watch watch) {
    release(*_watches.remove(watch));
}

void LooseFiles::release(const Watch& watch) {
    for (const Dependency& dependency : watch) {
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
