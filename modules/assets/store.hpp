#pragma once

#include "bundles.hpp"

#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/sized.hpp>

#include <map>
#include <span>
#include <string>
#include <vector>

namespace sconce::assets {

struct AssetKey {
    std::string identity;
    std::string kind;
    uint32_t role = 0;
    std::string options;
    std::string part; ///< Of a model.

    std::strong_ordering operator<=>(const AssetKey&) const = default;

    /// The options that sources see. May be null.
    [[nodiscard]] const char* cooking_options() const;
};

struct Asset {
    AssetKey key;
    std::string name;
    std::string absolute_name; ///< Empty unless `name` is a path.
    bool goes_by_absolute_name = false;
    std::string id; ///< If it has been asked for by one.

    std::vector<uint8_t> storage;
    std::span<const uint8_t> bytes; ///< In one of these three, or in the plugin of a built-in.
    std::shared_ptr<const Pack> pack;
    std::shared_ptr<const Bundle> bundle;
    std::shared_ptr<const Bundle> last_bundle; ///< Of the last read, for its other parts to share.
    Watches watches;                           ///< Of the last read, even one that failed.
    uint64_t serial = 0;                       ///< Grows in the order of loading.
    size_t holds = 1;

    /// False once the working directory has changed under a relative `name`.
    [[nodiscard]] bool name_is_good() const;
};

/// The artifacts that someone holds, and the references in them that are waiting for a file.
class Store {
public:
    Store(Context context, const Packs& packs)
        : _context(context), _packs(packs), _bundles(context, packs) {}

    void acquire(const sconce_asset_request* given, sconce_asset* out);
    void prefetch(const Strided<sconce_asset_request>& requests) const;
    void release(sconce_asset handle);
    void describe(sconce_asset handle, sconce_asset_info* out) const;
    void await_change(sconce_asset handle, const sconce_origin* origin);
    void split(const char* text, const sconce_origin* origin, sconce_writer whole,
               sconce_writer part) const;

    /// Reads an asset's present bytes from its source. Sets `watches`, even where it fails.
    std::vector<uint8_t> read_again(Asset& asset, Watches& watches);
    /// Gives an asset the name of the file that has its id now. Returns whether that is another.
    bool follow_move(sconce_asset handle);

    [[nodiscard]] const Pool<sconce_asset, Asset>& assets() const { return _assets; }
    /// How many assets have lost their last hold so far.
    [[nodiscard]] uint64_t dropped() const { return _dropped; }

    /// Ends each wait whose file has changed, and gives the assets that were waiting.
    std::vector<sconce_asset> take_woken();
    /// A moment, for `end_waits`.
    uint64_t mark() { return ++_last_serial; }
    /// Ends the waits of an asset's file that began before `moment`.
    void end_waits(const Asset& holder, uint64_t moment);

private:
    struct Wait {
        Watches watches;
        uint64_t serial = 0;
    };
    using Waits = std::map<AssetKey, Wait>;

    [[nodiscard]] std::optional<Located> find_id(const Reference& reference,
                                                 const std::string& holder) const;
    void load(const sconce_asset_request& request, Asset& asset);
    std::span<const uint8_t> read_part(const sconce_asset_request& request, Asset& asset,
                                       const std::string& name, bool retries, Watches& watches);
    void unlist(sconce_asset handle, const AssetKey& key);
    void begin_wait(const Origin& origin, const Asset& wanted);
    [[nodiscard]] std::vector<sconce_asset> held_from(const std::string& identity) const;
    void forget_waits_unless_held(const std::string& identity);

    Context _context;
    const Packs& _packs;
    Bundles _bundles;
    Pool<sconce_asset, Asset> _assets{"asset"};
    std::map<AssetKey, sconce_asset> _held;
    std::map<std::string, Waits> _waits; ///< By the identity of the file with the references.
    uint64_t _last_serial = 0;
    uint64_t _dropped = 0;
};

} // namespace sconce::assets
