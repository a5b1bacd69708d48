#include "fittings.hpp"

#include "props.hpp"

namespace sconce::art {
namespace {

/// `along` runs with the grain, and `own` sets the plank apart from its neighbours.
void add_plank(Surface& surface, float inside, vec2 along, float own, float base) {
    const float grain = rough({along.x / 6 + 90 * own, along.y * 1.5F}, 8);
    const float shade = (0.8F + 0.3F * own + 0.3F * grain) *
                        glm::mix(0.6F, 1.0F, glm::smoothstep(0.0F, 2.5F, inside));

    surface.color *= 1 - 0.5F * glm::smoothstep(-4.0F, 0.0F, inside);
    surface.add(inside, vec3(0.68, 0.47, 0.27) * shade, base + rounded(inside, 2) + 0.6F * grain);
}

} // namespace

void add_lantern(Surface& surface, vec2 point, float size, float base) {
    const vec2 at = vec2(glm::abs(point.x), point.y) / size;
    const auto metal = [&](float inside, vec3 color, float radius) {
        add_metal(surface, point, inside * size, color, radius * size, base + 2);
    };

    const float side = 15 + 0.14F * at.y;
    const float glass = glm::min(side - at.x, 17 - glm::abs(at.y));
    const float heat = glm::smoothstep(-13.0F, 5.0F, oval(at + vec2(0, 3), {6, 10}));
    surface.add(glass * size, glm::mix(vec3(0.95, 0.62, 0.14), vec3(1, 0.95, 0.62), heat), base,
                0.5F + 0.5F * heat);

    const float bars = glm::max(1.8F - glm::abs(at.x - side), 1 - glm::abs(at.x - 0.48F * side));
    metal(glm::min(bars, 17 - glm::abs(at.y)), iron, 1.5F);
    metal(2 - glm::abs(disc(at - vec2(0, 36), 4.5F)), gold * 0.8F, 2);
    const float roof = 3 + 17 * glm::pow(glm::clamp((32 - at.y) / 14, 0.0F, 1.0F), 1.7F);
    metal(glm::min(0.7F * (roof - at.x), 7 - glm::abs(at.y - 25)), iron * 1.2F, 6);
    metal(box(at - vec2(0, 17), {22, 2.2}, 2), gold * 0.8F, 2);
    metal(oval(at + vec2(0, 21), {9, 6}), iron * 1.2F, 5);
    metal(box(at + vec2(0, 18), {16, 2.2}, 2), gold * 0.8F, 2);
}

Surface paint_lamp(vec2 point) {
    const vec2 mirrored(glm::abs(point.x), point.y);
    Surface surface;
    add_metal(surface, point, 1.8F - glm::abs(disc(mirrored - vec2(12, 30), 8)), iron * 1.2F, 2);
    add_metal(surface, point, 1.5F - glm::abs(disc(mirrored - vec2(8, 15), 5)), iron * 1.2F, 2);
    add_metal(surface, point, stroke(point, {0, -100}, {0, 44}, {5, 3.2}), iron * 1.2F, 5);
    add_metal(surface, point, stroke(point, {0, -104}, {0, -72}, {10, 6}), iron * 1.2F, 9);
    add_metal(surface, point, box(point + vec2(0, 107), {16, 5}, 3), iron * 1.3F, 4, 4);
    for (const float level : {-68.0F, -98.0F, 4.0F}) {
        add_metal(surface, point, box(point - vec2(0, level), {7 - level / 22, 2.5}, 2.5F),
                  gold * 0.8F, 3, 4);
    }
    add_lantern(surface, point - vec2(0, 66), 1.05F);
    return surface;
}

Surface paint_lantern(vec2 point) {
    Surface surface;
    if (point.y > -26) {
        add_metal(surface, point,
                  1.3F - glm::abs(box({point.x, repeated(point.y, 16)}, {3.5, 6}, 3.5F)),
                  iron * 1.5F, 1.5F);
        add_metal(surface, point, box({point.x, repeated(point.y + 8, 16)}, {1.4, 6}, 1.4F),
                  iron * 1.7F, 1.5F, 1);
    }
    add_lantern(surface, point + vec2(0, 64), 1);
    return surface;
}

Surface paint_crate(vec2 point) {
    const vec2 corner = glm::abs(point);
    Surface surface;
    surface.add(box(point, vec2(39), 3), {0.12, 0.08, 0.05}, 0);
    add_plank(surface,
              box({repeated(point.x, 15), point.y}, {7, 36}) - glm::max(corner.x - 36, 0.0F) * 9,
              {point.y, point.x}, 0.5F * chance(glm::round(point.x / 15)), 0);

    const vec2 brace = turned(point, pi / 4);
    add_plank(surface, glm::min(box(brace, {50, 6}), box(point, vec2(36))), brace, 0.8F, 2);
    add_plank(surface, box({corner.x - 34, point.y}, {6, 39}), {point.y, point.x}, 0.7F, 4);
    add_plank(surface, box({point.x, corner.y - 34}, {39, 6}), point, 0.9F, 4);
    add_metal(surface, point, box(corner - 32.0F, vec2(8), 3), iron * 1.5F, 2, 5);
    add_metal(surface, point, disc(corner - 32.0F, 2.8F), gold * 0.8F, 3, 7);
    return surface;
}

Surface paint_lift(vec2 point) {
    const vec2 mirrored(glm::abs(point.x), point.y);
    Surface surface;
    add_metal(surface, point, oval(point - vec2(0, 4), {62, 25}), iron * 1.3F, 10);
    const float seal = box(turned({repeated(point.x, 26), point.y + 8}, pi / 4), vec2(4.5), 1);
    surface.add(glm::min(seal, 40 - mirrored.x), {0.4, 0.95, 1}, surface.height, 1);

    add_plank(surface, box(point - vec2(0, 13), {95, 11}, 3), point, 0.7F, 8);
    for (const float place : {30.0F, 86.0F}) {
        add_metal(surface, point, box(mirrored - vec2(place, 12), {6, 12}, 2), iron * 1.5F, 2, 10);
        add_metal(surface, point, disc(mirrored - vec2(place, 12), 3), gold * 0.8F, 3, 12);
    }
    return surface;
}

Surface paint_panel(vec2 point) {
    const float inside = box(point, vec2(31), 24);
    const float rim = glm::clamp(2 - inside, 0.0F, 1.0F);
    return {.color = glm::mix(vec3(0.04, 0.05, 0.11), vec3(0.72, 0.58, 0.34), rim),
            .alpha = glm::clamp(inside + 0.5F, 0.0F, 1.0F) * glm::mix(0.88F, 1.0F, rim)};
}

} // namespace sconce::art
