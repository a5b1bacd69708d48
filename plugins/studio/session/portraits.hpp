#pragma once

#include "session/asset_index.hpp"

#include <sconce/cpp/context.hpp>
#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/pixels.hpp>
#include <sconce/textures.h>

namespace sconce::studio {

/// How an asset's picture is made.
enum class Sitter : uint8_t { none, image_file, texture_part, material, mesh, hierarchy, scene };

Sitter sitter_of(const Asset& asset);

/// Makes the pixels of thumbnails, in a worker's context. Those of materials and models are drawn
/// on that context's own headless device.
class Portraits {
public:
    explicit Portraits(Context context);

    /// Straight sRGB, and small; or empty where an icon serves better. Throws where the asset
    /// cannot be shown.
    Bitmap make(Sitter sitter, const std::string& path);

private:
    Bitmap of_texture_part(const std::string& path);

    Context _context;
    Owned<sconce_texture> _last_part; ///< Keeps its sheet loaded for the next.
};

} // namespace sconce::studio
