#pragma once

#include "texture_loading.hpp"

#include <sconce/cpp/plugin.hpp>

#include <optional>

namespace sconce::materials {

/// Gives textures their new pixels, frames and channels under the handles that they have.
class TextureReloader : public Provider {
public:
    TextureReloader(Context context, TextureStore& store);

private:
    struct Prepared {
        Owned<sconce_texture> texture;
        Sheet next;
    };

    struct PreparedAtlas {
        std::shared_ptr<SharedAtlas> atlas;
        AtlasArtifact next;
        std::vector<std::pair<Owned<sconce_texture>, Texture>> members;
    };

    void prepare(sconce_asset asset, const sconce_asset_info* given);
    void commit();
    void discard();
    static uint32_t busy(void* self);

    void prepare_atlas(std::shared_ptr<SharedAtlas> atlas, const sconce_asset_info& next);
    void warn_of_lost_frames(const Texture& old, const Texture& next) const;

    TextureStore& _store;
    std::optional<Prepared> _prepared;
    std::optional<PreparedAtlas> _prepared_atlas;
    sconce_reloader _table;
};

} // namespace sconce::materials
