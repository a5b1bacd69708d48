/// Occluders for tests, and their shadows worked out edge by edge.
#pragma once

#include "support/stage.hpp"

#include <complex>
#include <numbers>

namespace sconce::test {

using Place = std::complex<double>;

inline double turn_between(Place a, Place b) {
    return a.real() * b.imag() - a.imag() * b.real();
}

inline double distance_to(Place point, Place start, Place end) {
    const double share = std::clamp(((point - start) / (end - start)).real(), 0.0, 1.0);
    return std::sqrt(std::norm(start + share * (end - start) - point));
}

/// An occluder whose points are in the world.
struct Wall {
    std::vector<Vec2> points;
    uint32_t flags = 0;
    uint32_t cull_mode = SCONCE_CULL_NONE;
    uint32_t layers = 1;

    static Wall box(float left, float bottom, float width, float height) {
        const float right = left + width;
        const float top = bottom + height;
        return {{{left, bottom}, {right, bottom}, {right, top}, {left, top}}};
    }

    /// A star of any kind, wound either way.
    static Wall random(Random& random, float reach, float size) {
        const Place center{random.between(-reach, reach), random.between(-reach, reach)};
        const int count = 4 + random.below(9);
        const double step = (random.below(2) == 0 ? 2 : -2) * std::numbers::pi / count;

        Wall wall{.flags = static_cast<uint32_t>(random.below(4)),
                  .cull_mode = static_cast<uint32_t>(std::max(random.below(5) - 2, 0)),
                  .layers = 1U << random.below(2)};
        for (int index = 0; index < count; ++index) {
            const Place point =
                center + std::polar<double>(random.between(0.2F, 1) * size,
                                            (index + double{random.between(0, 0.8F)}) * step);
            wall.points.push_back(
                {static_cast<float>(point.real()), static_cast<float>(point.imag())});
        }
        return wall;
    }

    [[nodiscard]] sconce_occluder2d occluder() const {
        return {.flags = flags,
                .layers = layers,
                .cull_mode = cull_mode,
                .points = points[0].data(),
                .point_count = points.size()};
    }

    [[nodiscard]] Place at(size_t index) const {
        return {points[index % points.size()][0], points[index % points.size()][1]};
    }

    /// Whether the point is out of this wall's shadow by being inside it, and by `margin`.
    [[nodiscard]] bool spares(Place point, double margin) const {
        double angle = 0;
        for (size_t index = 0; index < points.size() && flags == SCONCE_OCCLUDER2D_NO_SELF_SHADOW;
             ++index) {
            angle += std::arg((at(index + 1) - point) / (at(index) - point));
            if (distance_to(point, at(index), at(index + 1)) < margin) {
                return false;
            }
        }
        return std::abs(angle) > 3;
    }

    /// Whether an edge that casts crosses the ray, or comes within `margin` of it.
    [[nodiscard]] bool stops(Place light, Place point, double margin) const {
        const size_t edges = points.size() - ((flags & SCONCE_OCCLUDER2D_CHAIN) != 0 ? 1 : 0);
        for (size_t index = 0; index < edges; ++index) {
            const Place a = at(index);
            const Place b = at(index + 1);
            const double around = turn_between(a - light, b - light);
            if (cull_mode == (around < 0 ? SCONCE_CULL_CLOCKWISE : SCONCE_CULL_COUNTER_CLOCKWISE)) {
                continue;
            }

            const Place ray = point - light;
            const bool crosses = turn_between(ray, a - light) * turn_between(ray, b - light) <= 0 &&
                                 around * turn_between(a - point, b - point) < 0;
            if (crosses ||
                (margin > 0 && std::min({distance_to(a, light, point), distance_to(b, light, point),
                                         distance_to(point, a, b)}) < margin)) {
                return !spares(point, margin);
            }
        }
        return false;
    }
};

/// 1 or 0. With a `band`, in radians, it is also 0 that near to a shadow's edge.
inline double visibility(std::span<const Wall> walls, const sconce_light2d& light, Place point,
                         double band = 0) {
    const Place source{light.x, light.y};
    const double margin = band * std::sqrt(std::norm(point - source));
    const auto stops = [&](const Wall& wall) {
        return (wall.layers & light.caster_layers) != 0 && wall.stops(source, point, margin);
    };
    return (light.flags & SCONCE_LIGHT2D_SHADOWS) != 0 &&
                   std::any_of(walls.begin(), walls.end(), stops)
               ? 0
               : 1;
}

inline void occlude(const View& view, std::span<const Wall> walls) {
    std::vector<sconce_occluder2d> occluders;
    occluders.reserve(walls.size());
    for (const Wall& wall : walls) {
        occluders.push_back(wall.occluder());
    }
    view.occlude(occluders);
}

/// Lights and walls over a white floor, drawn again and again in one view at a pixel to a unit.
struct Room {
    explicit Room(const Stage& stage, uint32_t side = 128)
        : view(stage.renderer.create_view({side, side})),
          lit(stage.renderer.load_material("builtin:Lit")) {}

    Picture draw() {
        view.begin(camera);
        view.set_environment(environment);
        view.light(lights);
        occlude(view, walls);
        view.draw(
            {.texture = floor, .x = camera.x, .y = camera.y, .width = side(), .height = side()},
            {.material = lit});
        view.end();
        stats = view.stats();
        return picture_of(view);
    }

    [[nodiscard]] float side() const { return static_cast<float>(view.size().width); }
    [[nodiscard]] Place place_of(int column, int row) const {
        return {column + 0.5 + camera.x - side() / 2, camera.y + side() / 2 - (row + 0.5)};
    }

    View view;
    Material lit;
    sconce_texture floor{};
    sconce_camera camera = pixel_camera;
    sconce_environment2d environment{.ambient_intensity = 0};
    std::vector<sconce_light2d> lights;
    std::vector<Wall> walls;
    sconce_stats stats;
};

/// It lights all of a room fully, so a pixel is its visibility.
constexpr sconce_light2d flood(float x, float y) {
    return {.x = x,
            .y = y,
            .height = 1e6F,
            .range = 400,
            .falloff = 0,
            .flags = SCONCE_LIGHT2D_SHADOWS};
}

inline sconce_light2d random_light(Random& random, float reach) {
    const float outer = random.between(0.5F, 3.14F);
    return {.type = random.below(3) == 0 ? SCONCE_LIGHT2D_SPOT + 0U : SCONCE_LIGHT2D_POINT,
            .id = static_cast<uint64_t>(random.below(4)),
            .x = random.between(-reach, reach),
            .y = random.between(-reach, reach),
            .height = random.between(5, 40),
            .color = {random.between(0, 1), random.between(0, 1), random.between(0, 1)},
            .range = random.between(40, 140),
            .falloff = random.between(1, 3),
            .flags = random.below(5) > 0 ? SCONCE_LIGHT2D_SHADOWS : 0,
            .rotation = random.between(-7, 7),
            .inner_angle = outer * random.between(0, 0.8F),
            .outer_angle = outer,
            .caster_layers = 1U + static_cast<uint32_t>(random.below(3))};
}

/// Walls that are out of their own shadow are kept apart, since only the nearest spares a point.
inline void furnish(Room& room, Random& random, int lights, size_t walls) {
    for (int count = 0; count < lights; ++count) {
        room.lights.push_back(random_light(random, 80));
    }
    while (room.walls.size() < walls) {
        Wall wall = Wall::random(random, 80, 14);
        const auto near = [&](const Wall& other) {
            return other.flags == wall.flags && std::abs(other.at(0) - wall.at(0)) < 56;
        };
        if (wall.flags != SCONCE_OCCLUDER2D_NO_SELF_SHADOW ||
            std::none_of(room.walls.begin(), room.walls.end(), near)) {
            room.walls.push_back(std::move(wall));
        }
    }
}

} // namespace sconce::test
