#pragma once

#include "sources.hpp"

#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/plugin.hpp>
#include <sconce/packs.h>

namespace sconce::assets {

class Pack;

/// The mounted packs, and the `packs` table.
class Packs : public Provider {
public:
    struct Found {
        std::shared_ptr<const Pack> pack;
        std::string_view bytes; ///< In the pack's mapping.
    };

    explicit Packs(Context context);

    /// Of several packs that have the id, the one that has `holder` comes first.
    [[nodiscard]] std::optional<Located> locate(const std::string& id,
                                                const std::string& holder) const;
    /// Nothing where no pack has the absolute `path`. Fails where one has, but cannot answer.
    [[nodiscard]] std::optional<Found> read(const sconce_asset_request& request,
                                            const std::string& path) const;

private:
    void mount(const char* path, const char* folder, sconce_pack* out);
    void unmount(sconce_pack pack);
    void main_scene(sconce_pack pack, sconce_writer path) const;
    void describe(sconce_pack pack, sconce_writer out) const;
    void recognise(const char* path, uint32_t* is_pack) const;

    Pool<sconce_pack, std::shared_ptr<const Pack>> _handles{"pack"};
    std::vector<std::shared_ptr<const Pack>> _newest_first;
    sconce_packs _table;
};

} // namespace sconce::assets
