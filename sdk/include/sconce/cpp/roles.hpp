/// What the roles of textures are called, and what they ask of texels.
#pragma once

#include <sconce/formats.h>

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace sconce {

/// By `SCONCE_ROLE_`.
inline constexpr std::array<std::string_view, 8> role_names = {
    "color", "normal", "emission-rgb", "data", "height", "emission-mask", "mask", "cookie-mask"};
inline constexpr uint32_t last_role = role_names.size() - 1;

/// Whether the role's texels are light, and so may be sRGB. All others are numbers.
constexpr bool is_color_role(uint32_t role) {
    return role == SCONCE_ROLE_COLOR || role == SCONCE_ROLE_EMISSION;
}

constexpr bool is_one_channel_role(uint32_t role) {
    return role >= SCONCE_ROLE_HEIGHT && role <= SCONCE_ROLE_COOKIE;
}

/// Where a one-channel role takes its value from. The first four are lanes.
enum class GreySource : uint8_t {
    red,
    green,
    blue,
    alpha,
    brightness,
    covered_brightness, ///< Times alpha, which suits a grey picture and a white one with alpha.
};

/// Turns four-byte texels into the opaque grey that one-channel roles store.
inline void make_grey(std::span<uint8_t> pixels, GreySource source) {
    for (size_t at = 0; at + 4 <= pixels.size(); at += 4) {
        uint8_t* texel = &pixels[at];
        // The weights of Rec. 709, in 256ths.
        uint32_t value = (54U * texel[0] + 183U * texel[1] + 19U * texel[2] + 128) >> 8;
        if (source == GreySource::covered_brightness) {
            value = (value * texel[3] + 127) / 255;
        } else if (source != GreySource::brightness) {
            value = texel[static_cast<size_t>(source)];
        }
        texel[0] = texel[1] = texel[2] = static_cast<uint8_t>(value);
        texel[3] = UINT8_MAX;
    }
}

} // namespace sconce
