#pragma once

#include <cstdint>
#include <vector>

namespace sconce::render2d {

/// The texture artifact of `builtin:Noise`: smooth grey blotches that tile. Every value is as
/// common as every other, so a threshold of one half hides half.
std::vector<uint8_t> noise_artifact();

} // namespace sconce::render2d
