#include "station.hpp"

#include <sconce/cpp/bundle.hpp>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>

namespace sconce::project {
namespace {

using Type = Dependency::Type;

constexpr int max_depth = 8;

} // namespace

Station::Station(const Kitchen& kitchen, const Source& source, Product& product, int depth,
                 Draft draft)
    : Provider(kitchen.context()), _kitchen(kitchen), _source(source), _product(product),
      _depth(depth), _path(kitchen.folder().absolute(source.path)),
      _bytes(draft.bytes ? std::move(*draft.bytes)
                         : read_file(_path, SCONCE_MAX_IMAGE_BYTES, "AST010")),
      _meta(draft.meta ? MetaFile{.text = std::move(draft.meta)}
                       : MetaFile::read(_path + ".meta", source.meta.exists)),
      _table{.self = this,
             .find = find,
             .artifact = method<&Station::artifact>,
             .refer = method<&Station::refer>,
             .sub_asset = method<&Station::sub_asset>,
             .join = method<&Station::join>,
             .offer = method<&Station::offer>,
             .remember = method<&Station::remember>} {}

sconce_source Station::view(const Form& form) {
    const auto note = [](void* self, const void* bytes, size_t size) {
        auto& station = *static_cast<Station*>(self);
        return station.context().guard([&] {
            station.depend_on_file({static_cast<const char*>(bytes), size});
        });
    };
    return {.role = form.role,
            .path = _path.c_str(),
            .bytes = _bytes.data(),
            .byte_count = _bytes.size(),
            .meta = _meta.text ? _meta.text->c_str() : nullptr,
            .on_disk = 1,
            .options = form.options.empty() ? nullptr : form.options.c_str(),
            .dependencies = {this, note},
            .id = _source.id.c_str(),
            .cookery = &_table};
}

Digest Station::key(const Form& form) const {
    return _kitchen.key_of(_source, form, digest_of(_bytes), _meta.settings_digest());
}

void Station::depend_on_source(const Source& source) {
    depend(Type::file, source.path);
    depend(Type::file, source.path + ".meta");
}

void Station::depend(Type type, const std::string& name) {
    if (_asked.emplace(type, name).second) {
        _product.dependencies.push_back({type, name, _kitchen.answer(type, name)});
    }
}

/// After a link to a folder, ".." does not lead back, so a path with one is kept as it is.
void Station::depend_on_file(const std::string& path) {
    const Folder& folder = _kitchen.folder();
    const std::string prefix = folder.absolute("");
    const bool kept = path.starts_with(prefix) && path.find("/../") != std::string::npos;
    depend(Type::file, kept ? path.substr(prefix.size()) : folder.inner(path));
}

const Source* Station::look_up(const Reference& reference) {
    if (reference.has_id) {
        depend(Type::id, reference.id);
        return _kitchen.inventory().with_id(reference.id).source;
    }
    const std::string path = join_inner(_source.path, reference.path);
    depend(Type::path, path);
    return _kitchen.inventory().find(path);
}

void Station::answer_find(const char* text, sconce_writer path, sconce_writer lasting,
                          bool& found) {
    Reference reference = Reference::parse(required_text(text, "reference"));
    const Source* source = look_up(reference);
    const std::string inner =
        source != nullptr ? source->path : join_inner(_source.path, reference.path);
    found =
        source != nullptr || (!reference.has_id && _kitchen.answer(Type::path, inner) != Digest{});
    if (!found) {
        return;
    }

    if (const std::string part = _kitchen.inventory().with_id(reference.id).part; !part.empty()) {
        reference.part = part;
        reference.has_part = true;
    }
    if (source != nullptr && !source->id.empty()) {
        reference.id = reference.has_id ? reference.id : source->id;
        reference.has_id = true;
        reference.path = path_from(_source.path, source->path);
    }
    write(path, _kitchen.folder().absolute(inner));
    write(lasting, reference.text());
}

sconce_status Station::find(void* self, const char* text, sconce_writer path,
                            sconce_writer lasting) {
    auto& station = *static_cast<Station*>(self);
    bool found = false;
    const sconce_status status =
        station.context().guard([&] { station.answer_find(text, path, lasting, found); });
    return status == SCONCE_OK && !found ? SCONCE_NOT_FOUND : status;
}

void Station::artifact(const sconce_asset_request* given, sconce_writer out) {
    const Use use = use_of(given);
    const Reference reference = Reference::parse(use.reference);
    if (reference.is_builtin()) {
        depend(Type::builtin, with_kind(use.kind, reference.path));
        const std::string_view* bytes = _kitchen.builtin(use.kind, reference.path);
        write(out, bytes != nullptr ? *bytes : throw Failure(SCONCE_NOT_FOUND));
        return;
    }

    const Source* source = look_up(reference);
    if (source == nullptr || source->is_group() || _depth >= max_depth) {
        throw Failure(SCONCE_NOT_FOUND);
    }
    depend_on_source(*source);
    if (source->kind != use.kind) {
        throw Failure(SCONCE_INVALID);
    }

    const auto borrowed = _kitchen.borrow(*source, source->form_for(use.form), _depth + 1);
    for (const Dependency& dependency : borrowed->dependencies) {
        if (_asked.emplace(dependency.type, dependency.name).second) {
            _product.dependencies.push_back(dependency);
        }
    }
    if (!borrowed->bytes) {
        // The fault may have been the machine's, so this answer is one that never stands.
        _product.dependencies.push_back({Type::file, source->path, Digest{.low = 1}});
        throw Failure(SCONCE_FAILED);
    }
    write(out, *borrowed->bytes);
}

Use Station::use_of(const sconce_asset_request* given) const {
    const auto request = read_sized(given, "request");
    Use use{.kind = std::string(required_text(request.kind, "kind")),
            .form = {request.role, request.options != nullptr ? request.options : ""},
            .reference = std::string(required_text(request.reference, "reference")),
            .holder = _source.path,
            .origin = Origin::from(&request.origin)};
    use.origin.file =
        use.origin.file.empty() ? _source.path : _kitchen.folder().inner(use.origin.file);
    return use;
}

void Station::refer(const sconce_asset_request* given) {
    Use use = use_of(given);
    if (use.kind == "texture" && is_model(_source.path) &&
        !use.reference.starts_with(builtin_prefix)) {
        use.form.options = for_a_model;
    }
    if (_referred.emplace(use.kind, use.form, use.reference).second) {
        _product.contents.uses.push_back(std::move(use));
    }
}

void Station::sub_asset(const char* kind, const char* name, const char* key) {
    _product.contents.parts.push_back({.kind = std::string(required_text(kind, "kind")),
                                       .name = std::string(required_text(name, "name")),
                                       .key = key != nullptr ? key : ""});
}

void Station::join(const char* kind, const char* name, sconce_writer out) {
    const GroupName group{std::string(required_text(kind, "kind")),
                          std::string(required_text(name, "name"))};
    const std::string reference =
        Reference{.id = group.id(), .path = path_from(_source.path, group.path()), .has_id = true}
            .text();
    const sconce_asset_request request{.kind = kind, .reference = reference.c_str()};
    refer(&request);
    _product.contents.groups.push_back(group);
    write(out, reference);
}

void Station::remember(const char* json) {
    _product.contents.memory = Json::parse(required_text(json, "json"), {}, "PLG010").dump();
}

void Station::offer(const char* kind, const char* reference) {
    _product.contents.offers.push_back(
        with_kind(required_text(kind, "kind"), required_text(reference, "reference")));
}

} // namespace sconce::project
