/// Basis Universal's UASTC blocks, as the Khronos Data Format Specification has them.
#pragma once

#include <cstdint>
#include <span>

namespace sconce::texture_import {

/// Fills `pixels` with RGBA8, from 16 bytes for each 4 x 4. An invalid block is magenta.
void decode_uastc(std::span<const uint8_t> blocks, uint32_t width, uint32_t height,
                  std::span<uint8_t> pixels);

} // namespace sconce::texture_import
