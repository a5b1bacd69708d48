#pragma once

#include <sconce/cpp/pixels.hpp>
#include <sconce/cpp/sheet_layout.hpp>

namespace sconce::texture_import {

/// The normal map, with green up, of heights in the red channel. A slope is `strength` times the
/// central difference of height (0 to 1) per texel. Each frame is a surface of its own, and `wrap`
/// says what lies past its edges.
Bitmap normals_from_height(const Bitmap& heights, std::span<const TextureFrame> frames,
                           float strength, uint32_t wrap);

} // namespace sconce::texture_import
