#include "store.hpp"

#include "builtins.hpp"
#include "location.hpp"
#include "sources.hpp"

#include <sconce/cpp/sized.hpp>

#include <fmt/core.h>

namespace sconce::assets {
namespace {

constexpr size_t promised_alignment = 8;

Location location_of(const sconce_asset_request& request) {
    const std::string reference(required_text(request.reference, "reference"));
    if (reference.empty()) {
        fail({.code = "AST004",
              .message = fmt::format("the reference to a {} is empty", request.kind),
              .origin = Origin::from(&request.origin)});
    }

    if (reference.starts_with(builtin_prefix) || reference.starts_with(id_prefix)) {
        return {reference, reference};
    }
    return locate(reference, Origin::from(&request.origin).file);
}

} // namespace

void Store::acquire(const sconce_asset_request* given, sconce_asset* out) {
    const auto request = read_sized(given, "request");
    const std::string kind(required_text(request.kind, "kind"));
    sconce_asset& handle = required(out, "out");

    const Location location = location_of(request);
    const Key key{kind, request.role, location.identity,
                  request.options != nullptr ? request.options : ""};
    if (const auto held = _held.find(key); held != _held.end()) {
        ++_assets[held->second].holds;
        handle = held->second;
        return;
    }

    auto asset = std::make_unique<Asset>(Asset{.key = key, .name = location.name});
    load(request, *asset);
    handle = _assets.adopt(std::move(asset));
    _held[key] = handle;
}

void Store::load(const sconce_asset_request& request, Asset& asset) const {
    if (!std::string_view(request.reference).starts_with(builtin_prefix)) {
        asset.storage = read_from_sources(context(), request, asset.name);
        asset.bytes = asset.storage;
        return;
    }

    const sconce_builtin builtin = find_builtin(context(), request);
    asset.bytes = {static_cast<const uint8_t*>(builtin.bytes), builtin.byte_count};
    if (reinterpret_cast<uintptr_t>(builtin.bytes) % promised_alignment != 0) {
        asset.storage.assign(asset.bytes.begin(), asset.bytes.end());
        asset.bytes = asset.storage;
    }
}

void Store::release(sconce_asset handle) {
    Asset& asset = _assets[handle];
    if (--asset.holds == 0) {
        _held.erase(asset.key);
        _assets.remove(handle);
    }
}

void Store::describe(sconce_asset handle, sconce_asset_info* out) const {
    const Asset& asset = _assets[handle];
    write_sized(out, sconce_asset_info{.name = asset.name.c_str(),
                                       .bytes = asset.bytes.data(),
                                       .byte_count = asset.bytes.size()});
}

} // namespace sconce::assets
