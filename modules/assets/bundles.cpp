#include "bundles.hpp"

#include <sconce/cpp/names.hpp>

#include <fmt/core.h>

namespace sconce::assets {

std::span<const uint8_t> Bundle::find(const sconce_asset_request& request, const std::string& model,
                                      const std::string& part) const {
    const auto found = parts.find(part);
    if (found != parts.end() && found->second.kind == request.kind) {
        return found->second.bytes;
    }

    std::vector<std::string_view> names;
    for (const auto& [name, other] : parts) {
        if (other.kind == request.kind) {
            names.emplace_back(name);
        }
    }
    const Origin origin = Origin::from(&request.origin);
    fail({.code = "AST009",
          .message = fmt::format("'{}' has no {} '{}'", model, request.kind, part),
          .fix = names.empty() ? "" : suggest_name(part, names),
          .origin = origin,
          .status = SCONCE_NOT_FOUND,
          .severity = origin.file.empty() ? uint32_t{SCONCE_ERROR} : uint32_t{SCONCE_WARNING}});
}

void Bundles::open(const sconce_asset_request& request, const Model& model, const std::string& part,
                   bool retries, std::shared_ptr<const Bundle>& bundle) {
    const sconce_asset_request whole{.kind = model_kind,
                                     .reference = request.reference,
                                     .origin = request.origin,
                                     .options = bundle_of(part)};
    const std::pair<std::string, std::string> key(model.identity, whole.options);

    const auto known = _open.find(key);
    bundle = known != _open.end() ? known->second.lock() : nullptr;
    if (bundle && bundle->watches.state().value == SCONCE_WATCH_SAME &&
        (bundle->whole || !retries)) {
        check(bundle->whole ? SCONCE_OK : SCONCE_FAILED);
        return;
    }

    const auto next = std::make_shared<Bundle>();
    bundle = next;
    if (_open.size() >= 2 * _left_by_sweep) {
        std::erase_if(_open, [](const auto& entry) { return entry.second.expired(); });
        _left_by_sweep = _open.size();
    }
    _open[key] = next;

    std::span<const uint8_t> bytes;
    if (std::optional<Packs::Found> packed = _packs.read(whole, model.absolute_name)) {
        next->pack = std::move(packed->pack);
        bytes = {reinterpret_cast<const uint8_t*>(packed->bytes.data()), packed->bytes.size()};
    } else {
        next->storage = read_from_sources(_context, whole, model.name, next->watches);
        bytes = next->storage;
    }
    next->parts = read_bundle(bytes, model.name, "AST007");
    next->whole = true;
}

} // namespace sconce::assets
