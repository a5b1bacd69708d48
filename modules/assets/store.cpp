#include "store.hpp"

#include "builtins.hpp"
#include "location.hpp"

#include <sconce/cpp/contents.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

namespace sconce::assets {
namespace {

constexpr size_t promised_alignment = 8;

bool is_path(std::string_view reference) {
    return !reference.starts_with(builtin_prefix) && !reference.starts_with(id_prefix);
}

/// `holder` is as for `locate`.
Location locate_any(const std::string& reference, const std::string& holder) {
    return is_path(reference) ? locate(reference, holder) : Location{reference, reference};
}

Location location_of(const sconce_asset_request& request) {
    const std::string reference(required_text(request.reference, "reference"));
    if (reference.empty()) {
        fail({.code = "AST004",
              .message = fmt::format("the reference to a {} is empty", request.kind),
              .origin = Origin::from(&request.origin)});
    }
    return locate_any(reference, Origin::from(&request.origin).file);
}

} // namespace

const char* AssetKey::cooking_options() const {
    return options.empty() || options.starts_with('#') ? nullptr : options.c_str();
}

bool Asset::name_is_good() const {
    return absolute_name.empty() || absolute_path(name) == absolute_name;
}

void Store::acquire(const sconce_asset_request* given, sconce_asset* out) {
    auto request = read_sized(given, "request");
    const std::string kind(required_text(request.kind, "kind"));
    sconce_asset& handle = required(out, "out");

    const Reference reference = Reference::parse(required_text(request.reference, "reference"));
    const std::optional<Located> by_id = find_id(reference, Origin::from(&request.origin).file);

    // Only a model's parts have artifacts. A sheet's frames are picked by whoever reads it.
    std::string part;
    if (is_model(by_id ? by_id->path : reference.path) && !reference.is_builtin()) {
        part = by_id && !by_id->part.empty() ? by_id->part : reference.part;
        request.reference = reference.has_id ? request.reference : reference.path.c_str();
    }

    const Location location = by_id ? locate(by_id->path, {}) : location_of(request);
    const AssetKey key{location.identity, kind, request.role,
                       request.options != nullptr ? request.options : "", part};
    if (const auto held = _held.find(key); held != _held.end()) {
        Asset& asset = _assets[held->second];
        ++asset.holds;
        asset.id = by_id ? reference.id : asset.id;
        handle = held->second;
        return;
    }

    auto asset = std::make_unique<Asset>(Asset{
        .key = key,
        .name = location.name,
        .absolute_name = by_id || is_path(request.reference) ? absolute_path(location.name) : "",
        .id = reference.id,
        .serial = mark()});
    request.options = key.cooking_options();
    try {
        load(request, *asset);
    } catch (...) {
        begin_wait(Origin::from(&request.origin), *asset);
        throw;
    }

    forget_waits_unless_held(key.identity);
    handle = _assets.adopt(std::move(asset));
    _held[key] = handle;
}

void Store::prefetch(const Strided<sconce_asset_request>& requests) const {
    // What is asked for by id is in a project or a pack, and a model's parts are cooked together.
    std::map<AssetKey, std::string> names;
    for (size_t index = 0; index < requests.size(); ++index) {
        const sconce_asset_request request = requests[index];
        const std::string text(required_text(request.reference, "reference"));
        if (text.empty() || !is_path(text) || is_model(Reference::parse(text).path)) {
            continue;
        }

        Location location = location_of(request);
        AssetKey key{std::move(location.identity), std::string(required_text(request.kind, "kind")),
                     request.role, request.options != nullptr ? request.options : ""};
        if (!_held.contains(key)) {
            names.emplace(std::move(key), std::move(location.name));
        }
    }

    std::vector<sconce_asset_request> joined;
    joined.reserve(names.size());
    for (const auto& [key, name] : names) {
        joined.push_back({.role = key.role,
                          .kind = key.kind.c_str(),
                          .reference = name.c_str(),
                          .options = key.cooking_options()});
    }
    _context.each<sconce_asset_source>([&](const sconce_asset_source& source) {
        if (source.prefetch != nullptr) {
            check(source.prefetch(source.self, joined.data(), joined.size(), sizeof joined[0]));
        }
    });
}

std::optional<Located> Store::find_id(const Reference& reference, const std::string& holder) const {
    if (!reference.has_id) {
        return std::nullopt;
    }
    if (std::optional<Located> packed = _packs.locate(reference.id, holder)) {
        return packed;
    }
    return locate_in_sources(_context, reference.id,
                             reference.path.empty() ? "" : locate(reference.path, holder).name);
}

void Store::split(const char* text, const sconce_origin* origin, sconce_writer whole,
                  sconce_writer part) const {
    Reference reference = Reference::parse(required_text(text, "reference"));
    const std::string holder = Origin::from(origin).file;
    if (const std::optional<Located> found = find_id(reference, holder)) {
        reference.path =
            reference_to(absolute_path(found->path), absolute_path(holder.empty() ? "." : holder));
        reference.part = found->part.empty() ? reference.part : found->part;
    }
    write(whole, reference.whole());
    write(part, reference.part);
}

bool Store::follow_move(sconce_asset handle) {
    Asset& asset = _assets[handle];
    const std::optional<Located> found =
        asset.id.empty() ? std::nullopt : locate_in_sources(_context, asset.id, {});
    if (!found) {
        return false;
    }

    Location location = locate(found->path, {});
    const bool renamed =
        !asset.key.part.empty() && !found->part.empty() && found->part != asset.key.part;
    if (location.identity == asset.key.identity && !renamed) {
        return false;
    }
    unlist(handle, asset.key);
    asset.key.part = renamed ? found->part : asset.key.part;
    asset.key.identity = std::move(location.identity);
    asset.name = std::move(location.name);
    asset.absolute_name = absolute_path(asset.name);
    _held.try_emplace(asset.key, handle);
    return true;
}

/// An asset that has followed its file may share its key with one that was there first.
void Store::unlist(sconce_asset handle, const AssetKey& key) {
    if (const auto held = _held.find(key); held != _held.end() && held->second.id == handle.id) {
        _held.erase(held);
    }
}

std::span<const uint8_t> Store::read_part(const sconce_asset_request& request, Asset& asset,
                                          const std::string& name, bool retries, Watches& watches) {
    const sconce_status status = _context.guard([&] {
        _bundles.open(request, {asset.key.identity, name, asset.absolute_name}, asset.key.part,
                      retries, asset.last_bundle);
    });
    watches = asset.last_bundle ? asset.last_bundle->watches : Watches();
    check(status);
    return asset.last_bundle->find(request, name, asset.key.part);
}

std::vector<uint8_t> Store::read_again(Asset& asset, Watches& watches) {
    const std::string& name = asset.name_is_good() ? asset.name : asset.absolute_name;
    const sconce_asset_request request{.role = asset.key.role,
                                       .kind = asset.key.kind.c_str(),
                                       .reference = name.c_str(),
                                       .options = asset.key.cooking_options()};
    if (asset.key.part.empty()) {
        return read_from_sources(_context, request, name, watches);
    }
    const std::span<const uint8_t> bytes = read_part(request, asset, name, false, watches);
    return {bytes.begin(), bytes.end()};
}

void Store::load(const sconce_asset_request& request, Asset& asset) {
    if (!asset.key.part.empty()) {
        asset.bytes = read_part(request, asset, asset.name, true, asset.watches);
        asset.bundle = asset.last_bundle;
        return;
    }

    if (std::optional<Packs::Found> packed = _packs.read(request, asset.absolute_name)) {
        asset.pack = std::move(packed->pack);
        asset.bytes = {reinterpret_cast<const uint8_t*>(packed->bytes.data()),
                       packed->bytes.size()};
        return;
    }

    if (!std::string_view(request.reference).starts_with(builtin_prefix)) {
        asset.storage = read_from_sources(_context, request, asset.name, asset.watches);
        asset.bytes = asset.storage;
        return;
    }

    const sconce_builtin builtin = find_builtin(_context, request);
    if (!asset.key.options.empty()) {
        fail({.code = "AST006",
              .message = fmt::format("'{}' is prepared in one form only, and cannot take '{}'",
                                     asset.name, asset.key.options),
              .origin = Origin::from(&request.origin),
              .status = SCONCE_UNSUPPORTED});
    }

    asset.bytes = contents_as_bytes(builtin);
    if (reinterpret_cast<uintptr_t>(builtin.bytes) % promised_alignment != 0) {
        asset.storage.assign(asset.bytes.begin(), asset.bytes.end());
        asset.bytes = asset.storage;
    }
}

void Store::release(sconce_asset handle) {
    if (--_assets[handle].holds == 0) {
        const std::unique_ptr<Asset> gone = _assets.remove(handle);
        unlist(handle, gone->key);
        forget_waits_unless_held(gone->key.identity);
        ++_dropped;
    }
}

void Store::describe(sconce_asset handle, sconce_asset_info* out) const {
    const Asset& asset = _assets[handle];
    const std::string& name = asset.goes_by_absolute_name ? asset.absolute_name : asset.name;
    write_sized(out, sconce_asset_info{.name = name.c_str(),
                                       .bytes = asset.bytes.data(),
                                       .byte_count = asset.bytes.size()});
}

void Store::await_change(sconce_asset handle, const sconce_origin* origin) {
    begin_wait(Origin::from(origin), _assets[handle]);
}

void Store::begin_wait(const Origin& origin, const Asset& wanted) {
    if (origin.file.empty() || wanted.watches.empty()) {
        return;
    }

    Waits& waits = _waits[locate_any(origin.file, {}).identity];
    waits[wanted.key] = {wanted.watches, mark()};

    // A scene that waits for a material also waits for the shader that the material lacks.
    const auto further = _waits.find(wanted.key.identity);
    if (further != _waits.end() && &further->second != &waits) {
        for (const auto& [key, wait] : further->second) {
            waits[key] = {wait.watches, mark()};
        }
    }
}

std::vector<sconce_asset> Store::take_woken() {
    const auto changed = [](const Waits::value_type& entry) {
        return entry.second.watches.state().value == SCONCE_WATCH_CHANGED;
    };

    std::vector<sconce_asset> woken;
    for (auto& [identity, waits] : _waits) {
        if (std::erase_if(waits, changed) > 0) {
            const std::vector<sconce_asset> holders = held_from(identity);
            woken.insert(woken.end(), holders.begin(), holders.end());
        }
    }
    return woken;
}

void Store::end_waits(const Asset& holder, uint64_t moment) {
    if (const auto waits = _waits.find(holder.key.identity); waits != _waits.end()) {
        std::erase_if(waits->second,
                      [&](const auto& entry) { return entry.second.serial < moment; });
    }
}

std::vector<sconce_asset> Store::held_from(const std::string& identity) const {
    std::vector<sconce_asset> found;
    for (auto entry = _held.lower_bound({.identity = identity});
         entry != _held.end() && entry->first.identity == identity; ++entry) {
        found.push_back(entry->second);
    }
    return found;
}

void Store::forget_waits_unless_held(const std::string& identity) {
    if (_waits.contains(identity) && held_from(identity).empty()) {
        _waits.erase(identity);
    }
}

} // namespace sconce::assets
