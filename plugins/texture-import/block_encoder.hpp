/// The only code that knows stb_dxt.
#pragma once

#include <sconce/cpp/pixels.hpp>

namespace sconce::texture_import {

/// One level in a `BC1`, `BC3` or `BC5` format, of either colour space. `BC1` makes texels with
/// alpha below 128 transparent black, and `BC1_OPAQUE` ignores alpha. `BC5` keeps red and green.
std::vector<uint8_t> encode_blocks(const Bitmap& level, uint32_t format);

} // namespace sconce::texture_import
