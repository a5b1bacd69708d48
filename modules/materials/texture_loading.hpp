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
Sheet read_sheet(Context context, const TextureStore& store, const sconce_asset_info& asset,
                 uint32_t role);

/// Each gives the caller a hold.
sconce_texture load_frame(TextureStore& store, sconce_texture sheet, std::string_view name,
                          const Origin& origin);
sconce_texture load_texture(Context context, TextureStore& store, std::string_view reference,
                            uint32_t role, const Origin& origin);
sconce_texture decode_texture(Context context, TextureStore& store, const std::string& name,
                              std::span<const uint8_t> file, uint32_t role);

} // namespace sconce::materials
