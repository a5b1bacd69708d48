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

inline double cone_at(double x, double y, const sconce_light2d& light) {
    const double cosine = std::cos(std::atan2(y - light.y, x - light.x) - light.rotation);
    const double outer = std::cos(light.outer_angle / 2.0);
    const double inner = std::cos(light.inner_angle / 2.0);
    const double share = std::clamp((cosine - outer) / (inner - outer), 0.0, 1.0);
    return share * share * (3 - 2 * share);
}

/// All of a light's term but its colour, its cookie and its visibility.
inline double share_at(double x, double y, const Vector& normal, const sconce_light2d& light) {
    if (light.type == SCONCE_LIGHT2D_DIRECTIONAL) {
        const double along =
            normal[0] * std::cos(light.rotation) + normal[1] * std::sin(light.rotation);
        return light.intensity *
               std::max(normal[2] * std::sin(light.elevation) - along * std::cos(light.elevation),
                        0.0);
    }

    const double distance = std::hypot(light.x - x, light.y - y);
    if (distance >= light.range) {
        return 0;
    }
    const double facing =
        (normal[0] * (light.x - x) + normal[1] * (light.y - y) + normal[2] * light.height) /
        std::hypot(distance, light.height);
    return light.intensity * std::pow(1 - distance / light.range, light.falloff) *
           std::max(facing, 0.0) * (light.type == SCONCE_LIGHT2D_SPOT ? cone_at(x, y, light) : 1);
}

/// What a light's cookie and shadows leave of it at a point.
using Mask = std::function<double(const sconce_light2d& light, double x, double y)>;

/// A sprite over black, one texel to a pixel and to a world unit, centred on the world's origin.
inline Picture lit_plainly(const Picture& color, const Picture& normals, double ambient,
                           std::span<const sconce_light2d> lights, const Mask& mask = {}) {
    return Picture::drawn(color.width, color.height, [&](int column, int row) {
        const double x = column + 0.5 - color.width / 2.0;
        const double y = color.height / 2.0 - row - 0.5;
        const Vector normal = normal_of(normals.at(column, row));

        Vector sum{ambient, ambient, ambient};
        for (const sconce_light2d& light : lights) {
            if (std::max(std::abs(light.x - x), std::abs(light.y - y)) > light.range &&
                light.type != SCONCE_LIGHT2D_DIRECTIONAL) {
                continue;
            }
            double share = share_at(x, y, normal, light);
            share *= share > 0 && mask ? mask(light, x, y) : 1;
            for (int lane = 0; lane < 3; ++lane) {
                sum[lane] += share * light.color[lane];
            }
        }

        Rgba pixel{0, 0, 0, 255};
        for (int lane = 0; lane < 3; ++lane) {
            pixel[lane] = encode_srgb(color.linear(column, row, lane) * color.at(column, row)[3] /
                                      255 * sum[lane]);
        }
        return pixel;
    });
}

} // namespace sconce::test
