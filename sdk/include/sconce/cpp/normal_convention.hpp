#pragma once

#include <sconce/cpp/resampling.hpp>

namespace sconce {

enum class NormalY : uint8_t { up, down };

/// Which way a normal map's green points. The slopes of a surface have no curl, and reading green
/// the wrong way gives them one. Only strong evidence counts, so a map that cannot tell (flat,
/// leaning, or curved along one axis only) gives `otherwise`.
NormalY infer_normal_y(Rows<const uint8_t> map, NormalY otherwise = NormalY::up);

} // namespace sconce
