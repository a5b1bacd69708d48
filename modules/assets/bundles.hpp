/// The bundles that a model's sub-assets lie in. Each is read once, while any of its parts is held.
#pragma once

#include "packs.hpp"
#include "sources.hpp"

#include <sconce/cpp/bundle.hpp>

namespace sconce::assets {

struct Bundle {
    std::vector<uint8_t> storage;
    std::shared_ptr<const Pack> pack;
    std::map<std::string, BundlePart, std::less<>> parts; ///< In `storage` or in `pack`.
    Watches watches;
    bool whole = false; ///< False where reading it has failed.

    /// Fails where the model has no such part, or it is of another kind.
    [[nodiscard]] std::span<const uint8_t> find(const sconce_asset_request& request,
                                                const std::string& model,
                                                const std::string& part) const;
};

class Bundles {
public:
    Bundles(Context context, const Packs& packs) : _context(context), _packs(packs) {}

    struct Model {
        const std::string& identity;
        const std::string& name;
        const std::string& absolute_name;
    };

    /// Sets `bundle`, even where it fails. Unless `retries`, a failure whose files have not changed
    /// is not reported again.
    void open(const sconce_asset_request& request, const Model& model, const std::string& part,
              bool retries, std::shared_ptr<const Bundle>& bundle);

private:
    Context _context;
    const Packs& _packs;
    std::map<std::pair<std::string, std::string>, std::weak_ptr<const Bundle>> _open;
    /// Expired entries stay until `_open` has doubled, so that sweeping takes linear time in all.
    size_t _left_by_sweep = 0;
};

} // namespace sconce::assets
