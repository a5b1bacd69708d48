/// Textures from artifacts.
#pragma once

#include "texture_store.hpp"

namespace sconce::materials {

/// A texture that is not in the store yet, and the maps that its file gives it.
struct Sheet {
    Texture texture;
    Maps maps;
};

/// A map that fails is reported, and the texture goes without. The texels stay in `asset`.
Sheet read_sheet(Context context, TextureStore& store, const sconce_asset_info& asset,
                 uint32_t role);

AtlasArtifact read_atlas(const sconce_asset_info& asset);
/// Fills a member's storage from its pieces. False if the atlas has no such member of its size.
bool unpack(const AtlasArtifact& atlas, Texture& member);

Problem missing_map(std::string_view reference);
/// Warns that a map for lighting is left out, and why.
void warn_of_flat_map(Context context, std::string_view channel, Problem cause,
                      const Origin& origin);

/// While it lives, textures that are about to be loaded have been cooked side by side.
class Prefetch {
public:
    struct Wanted {
        std::string reference;
        uint32_t role = 0;
    };

    /// `file` holds the references.
    Prefetch(Context context, std::span<const Wanted> textures, const std::string& file,
             bool opaque);
    Prefetch(const Prefetch&) = delete;
    Prefetch& operator=(const Prefetch&) = delete;
    ~Prefetch() { _assets.prefetch(_assets.self, nullptr, 0, 0); }

private:
    const sconce_assets& _assets;
};

/// Each gives the caller a hold.
sconce_texture load_frame(TextureStore& store, sconce_texture sheet, std::string_view name,
                          const Origin& origin);
/// `opaque` is for the map of an opaque 3D surface, which shows the colour of transparent texels.
sconce_texture load_texture(Context context, TextureStore& store, std::string_view reference,
                            uint32_t role, const Origin& origin, bool opaque = false);
sconce_texture decode_texture(Context context, TextureStore& store, const std::string& name,
                              std::span<const uint8_t> file, uint32_t role);

} // namespace sconce::materials
