/// From a decoded image to the texels that its settings ask for.
#pragma once

#include "settings.hpp"

#include <sconce/cpp/texture_artifact.hpp>

namespace sconce::texture_import {

struct Recipe {
    std::string name;
    DecodedImage image;
    Settings settings; ///< Settled for the image.
    SheetLayout layout;
};

struct CookedTexture {
    TextureArtifact shape; ///< Its spans are empty.
    std::vector<uint8_t> texels;
    std::vector<uint8_t> normals;
};

/// With `for_atlas`, only the first level is made, and in four bytes a texel.
CookedTexture cook_texels(Recipe recipe, bool for_atlas);

/// The convention that the settings give, or else the pixels show.
NormalY normal_y_of(const Recipe& recipe);

} // namespace sconce::texture_import
