#pragma once

#include "normal_convention.hpp"

#include <sconce/cpp/context.hpp>
#include <sconce/cpp/texture_artifact.hpp>
#include <sconce/importers.h>

#include <optional>

namespace sconce::texture_import {

/// What a texture's `.meta` asks for, with defaults for the rest.
struct Settings {
    TextureArtifact shape; ///< All but the texels.
    std::optional<NormalY> normal_y;
};

/// For an image of that size. Fails with TEX001 at the first setting that is invalid.
Settings read_settings(Context context, const sconce_source& source, uint32_t width,
                       uint32_t height);

} // namespace sconce::texture_import
