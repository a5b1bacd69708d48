/// The sum of light, worked out plainly.
#pragma once

#include "support/picture.hpp"

#include <sconce/lights2d.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace sconce::test {

using Vector = std::array<double, 3>;

/// The normal in a texel whose green points up.
inline Vector normal_of(const Rgba& texel) {
    const Vector raw{texel[0] / 127.5 - 1, texel[1] / 127.5 - 1, texel[2] / 127.5 - 1};
    const double length = std::hypot(raw[0], raw[1], raw[2]);
    return {raw[0] / length, raw[1] / length, raw[2] / length};
}

inline double light_at(double x, double y, const Vector& normal,
                       std::span<const sconce_light2d> lights, int lane) {
    double sum = 0;
    for (const sconce_light2d& light : lights) {
        const double distance = std::hypot(light.x - x, light.y - y);
        const double facing =
            (normal[0] * (light.x - x) + normal[1] * (light.y - y) + normal[2] * light.height) /
            std::hypot(distance, light.height);
        if (distance < light.range) {
            sum += double{light.color[lane]} * light.intensity *
                   std::pow(1 - distance / light.range, light.falloff) * std::max(facing, 0.0);
        }
    }
    return sum;
}

/// A sprite over black, one texel to a pixel and to a world unit, centred on the world's origin.
inline Picture lit_plainly(const Picture& color, const Picture& normals, double ambient,
                           std::span<const sconce_light2d> lights) {
    return Picture::drawn(color.width, color.height, [&](int column, int row) {
        const double x = column + 0.5 - color.width / 2.0;
        const double y = color.height / 2.0 - row - 0.5;
        Rgba pixel{0, 0, 0, 255};
        for (int lane = 0; lane < 3; ++lane) {
            const double albedo = color.linear(column, row, lane) * color.at(column, row)[3] / 255;
            pixel[lane] =
                encode_srgb(albedo * (ambient + light_at(x, y, normal_of(normals.at(column, row)),
                                                         lights, lane)));
        }
        return pixel;
    });
}

} // namespace sconce::test
