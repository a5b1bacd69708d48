/// What the decoders of 4 x 4 blocks have in common.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

namespace sconce {

/// The 16 texels of a block, in rows from the top.
template <class Lane>
using BlockTexels = std::array<std::array<Lane, 4>, 16>;

/// The bits of a block of 16 bytes, from the lowest. Zeros follow the last.
class BlockBits {
public:
    explicit BlockBits(const uint8_t* block) {
        std::memcpy(&_low, block, 8);
        std::memcpy(&_high, block + 8, 8);
    }

    /// Up to 32 bits.
    uint32_t take(uint32_t count) {
        const auto value = static_cast<uint32_t>(_low & ((uint64_t{1} << count) - 1));
        _low = _low >> count | _high << 1 << (63 - count);
        _high >>= count;
        return value;
    }

private:
    uint64_t _low = 0;
    uint64_t _high = 0;
};

/// Fills the tight rows at `out` with `next()`, called once for each block in reading order.
template <class Next>
void fill_with_blocks(uint8_t* out, size_t width, size_t height, const Next& next) {
    for (size_t top = 0; top < height; top += 4) {
        const size_t rows = std::min<size_t>(height - top, 4);
        for (size_t left = 0; left < width; left += 4) {
            const auto texels = next();
            constexpr size_t texel_bytes = sizeof texels[0];
            for (size_t row = 0; row < rows; ++row) {
                uint8_t* to = out + ((top + row) * width + left) * texel_bytes;
                if (width - left >= 4) {
                    std::memcpy(to, &texels[4 * row], 4 * texel_bytes);
                } else {
                    std::memcpy(to, &texels[4 * row], (width - left) * texel_bytes);
                }
            }
        }
    }
}

} // namespace sconce
