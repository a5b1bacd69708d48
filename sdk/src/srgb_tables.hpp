/// Between bytes and linear values.
#pragma once

#include <sconce/cpp/pixels.hpp>

#include <array>

namespace sconce {

inline uint8_t to_byte(float value) {
    return static_cast<uint8_t>(static_cast<int>(std::clamp(value, 0.0F, 1.0F) * 510 + 1) / 2);
}

inline float from_byte(uint8_t byte) {
    return static_cast<float>(byte) / 255;
}

/// The sRGB curve in both directions. The darkest sRGB step is 20 of the encoding table's.
class SrgbTables {
public:
    SrgbTables() {
        for (size_t byte = 0; byte < _linear.size(); ++byte) {
            _linear[byte] = srgb_to_linear(from_byte(static_cast<uint8_t>(byte)));
            _steps[byte] = static_cast<uint16_t>(_linear[byte] * steps);
        }

        size_t step = 0;
        for (int byte = 0; byte < 256; ++byte) {
            const float upper_edge = srgb_to_linear((static_cast<float>(byte) + 0.5F) / 255);
            for (; step < _encoded.size() && (static_cast<float>(step) + 0.5F) < upper_edge * steps;
                 ++step) {
                _encoded[step] = static_cast<uint8_t>(byte);
            }
        }
    }

    [[nodiscard]] float decode(uint8_t byte) const { return _linear[byte]; }
    [[nodiscard]] uint8_t encode(float linear) const {
        return _encoded[static_cast<int32_t>(std::min(linear, 1.0F) * steps)];
    }

    /// Of four bytes, in linear light.
    [[nodiscard]] uint8_t mean(uint8_t a, uint8_t b, uint8_t c, uint8_t d) const {
        return _encoded[(_steps[a] + _steps[b] + _steps[c] + _steps[d] + 2U) / 4];
    }

private:
    static constexpr float steps = 65535;
    std::array<float, 256> _linear{};
    std::array<uint16_t, 256> _steps{};
    std::array<uint8_t, 65536> _encoded{};
};

inline const SrgbTables& srgb_tables() {
    static const SrgbTables tables;
    return tables;
}

} // namespace sconce
