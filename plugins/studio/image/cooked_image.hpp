/// An image's texels as its importer cooks them, in forms that a panel can show.
#pragma once

#include "image/magnifier.hpp"

#include <sconce/cpp/json.hpp>
#include <sconce/cpp/texture_artifact.hpp>

namespace sconce::studio {

/// All that a worker needs to cook an image. It reads only the image's own files.
struct ImageSnapshot {
    std::string path;
    std::string meta;                  ///< The text that the document had.
    Json trial = Json::object();       ///< Settings that take the place of its own.
    uint32_t role = SCONCE_ROLE_COLOR; ///< Where `meta` gives none.
};

struct CookedImage {
    TextureArtifact
        shape;       ///< Its spans are empty, and its channels are those that were discovered.
    Texels imported; ///< The first level, with blocks decoded and floats as sRGB bytes.
    Texels normals;  ///< Generated from a height, or empty.
    std::vector<uint8_t> halves; ///< The first level as it is stored, where that is in floats.
};

/// The pages of an atlas, and where one member, or each, lies on them.
struct AtlasPages {
    std::vector<Texels> pages;
    std::vector<AtlasArtifact::Piece> pieces;
};

// These are for a worker's context.
Texels decode_source(Context context, const std::string& path);
CookedImage cook_image(Context context, const ImageSnapshot& snapshot);
/// An object with the value of each setting, defaults included.
Json settings_in_effect(Context context, const ImageSnapshot& snapshot);
/// An image that has no file of its own, such as a model's.
CookedImage load_image(Context context, const std::string& reference);
/// With `whole`, the reference is to an atlas. Else it is to a texture, and one that is in no atlas
/// gives no pages.
AtlasPages load_atlas(Context context, const std::string& reference, bool whole);

/// A frame of `sheet`, upright on its whole canvas. `cutout` is in the texels of `layout`.
Texels cut_frame(const Texels& sheet, const SheetLayout& layout, const Cutout& cutout,
                 uint32_t role);

/// Null where there is none.
const TextureFrame* find_frame(const SheetLayout& layout, std::string_view name);

} // namespace sconce::studio
