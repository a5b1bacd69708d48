/// Floats of 16 bits, as `SCONCE_FORMAT_RGBA16F` holds them.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace sconce {

/// The nearest finite half. NaN gives 0.
inline uint16_t to_half(float value) {
    if (std::isnan(value)) {
        return 0;
    }

    // This moves the exponent's bias from 127 to 15, for subnormal halves too.
    const float scaled = std::min(std::abs(value), 65504.0F) * 0x1p-112F;
    uint32_t bits = 0;
    std::memcpy(&bits, &scaled, sizeof bits);
    return static_cast<uint16_t>(((bits + 0x1000) >> 13) | (value < 0 ? 0x8000 : 0));
}

/// Infinities and NaNs come out as finite values past 65504.
inline float from_half(uint16_t half) {
    const uint32_t bits = (uint32_t{half} & 0x8000) << 16 | (uint32_t{half} & 0x7FFF) << 13;
    float scaled = 0;
    std::memcpy(&scaled, &bits, sizeof scaled);
    return scaled * 0x1p112F;
}

} // namespace sconce
