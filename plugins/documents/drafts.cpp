#include "drafts.hpp"

#include "document.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>

namespace sconce::documents {
namespace {

std::string absolute_path(std::string_view path) {
    std::error_code ignored;
    return from_path(std::filesystem::absolute(to_path(path), ignored));
}

} // namespace

void Drafts::Watch::depend_on(std::string_view file) {
    const std::string absolute = absolute_path(file);
    dependencies.emplace(absolute, stamp_of(absolute));
}

Drafts::Trial::Trial(Drafts& drafts, const std::string& identity, const std::string& text)
    : _slot(drafts._drafts[identity].text), _displaced(std::exchange(_slot, &text)) {}

Drafts::Trial::~Trial() {
    _slot = _displaced;
}

Drafts::Drafts(Context context)
    : Provider(context), _table{.self = this,
                                .read = method<&Drafts::read>,
                                .read_watched = method<&Drafts::read_watched>,
                                .unwatch = method<&Drafts::unwatch>,
                                .poll = method<&Drafts::poll>,
                                .state = method<&Drafts::state>} {
    context.contribute(_table);
    context.contribute(_for_projects);
}

void Drafts::list(sconce_writer paths) const {
    for (const auto& [identity, draft] : _drafts) {
        if (draft.text != nullptr) {
            write(paths, identity);
        }
    }
}

void Drafts::text(const char* identity, sconce_writer out) const {
    const std::string* found = draft_of(std::string(required_text(identity, "path"))).text;
    if (found == nullptr) {
        throw Failure(SCONCE_NOT_FOUND);
    }
    write(out, *found);
}

void Drafts::set(const std::string& identity, const std::string* text) {
    if (text != nullptr || draft_of(identity).text != nullptr) {
        _drafts[identity] = {text, ++_version};
        _stirred = true;
    }
}

Drafts::Draft Drafts::draft_of(const std::string& identity) const {
    const auto found = _drafts.find(identity);
    return found != _drafts.end() ? found->second : Draft{};
}

void Drafts::read(const sconce_asset_request* given, sconce_writer out) {
    Watch unheld;
    cook(read_sized(given, "request"), out, unheld);
}

void Drafts::read_watched(const sconce_asset_request* given, sconce_writer out,
                          sconce_watch* watch) {
    const auto request = read_sized(given, "request");
    sconce_watch& handle = required(watch, "watch");
    handle = _watches.add({.path = absolute_path(required_text(request.reference, "reference")),
                           .version = _version});
    cook(request, out, _watches[handle]);
}

void Drafts::cook(const sconce_asset_request& request, sconce_writer out, Watch& watch) const {
    const std::string path(required_text(request.reference, "reference"));
    const std::string identity = _drafts.empty() ? "" : identity_of(path);
    const std::string* text = draft_of(identity).text;
    const std::string* meta = draft_of(identity + ".meta").text;
    if (text == nullptr && meta == nullptr) {
        throw Failure(SCONCE_NOT_FOUND);
    }

    const auto depend = [](void* self, const void* bytes, size_t size) -> sconce_status {
        try {
            static_cast<Watch*>(self)->depend_on({static_cast<const char*>(bytes), size});
            return SCONCE_OK;
        } catch (const std::exception&) {
            return SCONCE_FAILED;
        }
    };

    // Of the file and its .meta, at most one comes from the disk.
    std::optional<std::string> saved;
    if (text == nullptr || meta == nullptr) {
        const std::string other = text == nullptr ? path : path + ".meta";
        watch.depend_on(other);
        saved = contents_of(other);
        (text == nullptr ? text : meta) = saved ? &*saved : nullptr;
    }
    if (text == nullptr) {
        throw Failure(SCONCE_NOT_FOUND);
    }

    const sconce_source source{.role = request.role,
                               .path = path.c_str(),
                               .bytes = text->data(),
                               .byte_count = text->size(),
                               .meta = meta != nullptr ? meta->c_str() : nullptr,
                               .on_disk = 1,
                               .options = request.options,
                               .dependencies = {&watch, depend}};
    const auto& imports = context().require<sconce_imports>();
    const sconce_status status = imports.cook(imports.self, request.kind, &source, out);

    // The next source would answer with what is saved.
    check(status == SCONCE_NOT_FOUND ? SCONCE_INVALID : status);
}

void Drafts::unwatch(sconce_watch watch) {
    _watches.remove(watch);
}

void Drafts::poll(uint32_t* stirred) {
    if (!_drafts.empty()) {
        _watches.each([&](sconce_watch, Watch& watch) {
            for (const auto& [path, stamp] : watch.dependencies) {
                if (!watch.disk_changed && stamp_of(path) != stamp) {
                    watch.disk_changed = true;
                    _stirred = true;
                }
            }
        });
    }
    required(stirred, "stirred") = std::exchange(_stirred, false) ? 1 : 0;
}

void Drafts::state(sconce_watch handle, uint32_t* state, uint64_t* cause) const {
    Watch& watch = _watches[handle];
    uint64_t latest = 0;
    if (watch.version < _version) {
        if (watch.identity.empty()) {
            watch.identity = identity_of(watch.path);
        }
        latest =
            std::max(draft_of(watch.identity).version, draft_of(watch.identity + ".meta").version);
    }

    // Other sources count their causes from 1.
    const bool edited = latest > watch.version;
    required(state, "state") =
        edited || watch.disk_changed ? SCONCE_WATCH_CHANGED : SCONCE_WATCH_SAME;
    required(cause, "cause") = edited ? ~latest : 0;
}

} // namespace sconce::documents
