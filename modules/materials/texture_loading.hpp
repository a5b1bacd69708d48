/// Textures from artifacts.
#pragma once

#include "texture_store.hpp"

namespace sconce::materials {

/// Both give the caller a hold.
sconce_texture load_texture(Context context, TextureStore& store, std::string_view reference,
                            uint32_t role, const Origin& origin);
sconce_texture decode_texture(Context context, TextureStore& store, const std::string& name,
                              std::span<const uint8_t> file, uint32_t role);

} // namespace sconce::materials
