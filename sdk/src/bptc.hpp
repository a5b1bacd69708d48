/// BC6H and BC7, as the Khronos Data Format Specification has them under "BPTC".
#pragma once

#include <sconce/cpp/block_bits.hpp>

namespace sconce {

/// Gives half floats.
BlockTexels<uint16_t> decode_bc6h(const uint8_t* block, bool is_signed);
BlockTexels<uint8_t> decode_bc7(const uint8_t* block);

} // namespace sconce
