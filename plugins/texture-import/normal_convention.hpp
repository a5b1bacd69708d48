#pragma once

#include <sconce/cpp/pixels.hpp>

namespace sconce::texture_import {

enum class NormalY : uint8_t { up, down };

/// Which way a normal map's green points. The slopes of a surface have no curl, and reading green
/// the wrong way gives them one. The answer is `down` only on strong evidence, so a map that
/// cannot tell (flat, leaning, or curved along one axis only) is `up`.
NormalY infer_normal_y(const Bitmap& map);

} // namespace sconce::texture_import
