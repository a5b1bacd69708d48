#pragma once

#include <sconce/assets.h>
#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/plugin.hpp>

#include <map>
#include <span>
#include <string>
#include <tuple>
#include <vector>

namespace sconce::assets {

/// The artifacts that someone holds.
class Store : public Provider {
public:
    using Provider::Provider;

    void acquire(const sconce_asset_request* given, sconce_asset* out);
    void release(sconce_asset handle);
    void describe(sconce_asset handle, sconce_asset_info* out) const;

private:
    /// Kind, role, identity and options.
    using Key = std::tuple<std::string, uint32_t, std::string, std::string>;

    struct Asset {
        Key key;
        std::string name;
        std::vector<uint8_t> storage;
        std::span<const uint8_t> bytes; ///< In `storage`, or in the plugin of a built-in.
        size_t holds = 1;
    };

    void load(const sconce_asset_request& request, Asset& asset) const;

    Pool<sconce_asset, Asset> _assets{"asset"};
    std::map<Key, sconce_asset> _held;
};

} // namespace sconce::assets
