#include "ornaments.hpp"

#include "props.hpp"

namespace sconce::art {
namespace {

/// The point as the nearest of `count` spokes sees it, with that spoke along +X.
vec2 on_spoke(vec2 point, float count, float shift = 0) {
    const float step = 2 * pi / count;
    const float angle = repeated(glm::atan(point.y, point.x) + shift * step, step);
    return glm::length(point) * vec2(glm::cos(angle), glm::sin(angle));
}

float rosette(vec2 point, float radius) {
    const float petal =
        oval(on_spoke(point, 8) - vec2(0.56F * radius, 0), radius * vec2(0.44, 0.2));
    const float heart = disc(point, 0.24F * radius);
    return glm::max(rounded(petal, 0.2F * radius), 1.3F * rounded(heart, 0.24F * radius));
}

float sun(vec2 point) {
    const float radius = glm::length(point);
    const vec2 straight = on_spoke(point, 12);
    const vec2 wavy = on_spoke(point, 12, 0.5F);
    const float sway = 4 * glm::sin(radius / 9);
    const float rays = glm::max(0.85F * (0.2F * (170 - straight.x) - glm::abs(straight.y)),
                                rounded(0.16F * (152 - wavy.x) - glm::abs(wavy.y + sway), 7));
    if (radius > 80) {
        return glm::max(rays, 0.0F);
    }

    const float rim = glm::max(radius > 72 ? rays : 0, 12 + rounded(8 - glm::abs(radius - 72), 8));
    return glm::max(rim, 10 + 0.14F * rounded(64 - radius, 64) + 0.75F * rosette(point, 60));
}

/// From 0, at the tile's ground, to about 28.
float carved_height(vec2 point) {
    const float radius = glm::length(point);
    const float inside = box(point, vec2(254), 10);
    const vec2 corner = glm::abs(point);

    const float twist = repeated(glm::atan(point.y, point.x) * 48 / pi + (radius - 190) / 9, 2);
    const float rope = rounded(12 - glm::abs(radius - 190), 12) *
                       (0.65F + 0.35F * glm::sqrt(glm::max(1 - twist * twist, 0.0F)));
    const float fillets = rounded(3 - glm::abs(glm::abs(radius - 190) - 16), 3);

    const vec2 along_side(repeated(glm::min(corner.x, corner.y), 18), glm::max(corner.x, corner.y));
    const float beads = rounded(disc(along_side - vec2(0, 225), 7.5F), 7.5F);
    const float frame = 1.4F * rounded(glm::min(inside, 20 - inside), 8);
    const float flower = 1.2F * rosette(corner - 178.0F, 34);
    return glm::max(glm::max(glm::max(sun(point), rope), glm::max(fillets, beads)),
                    glm::max(frame, flower));
}

} // namespace

Surface paint_carving(vec2 point) {
    const float height = carved_height(point);
    const float grain = rough(point, 16);
    const float raised = glm::smoothstep(0.0F, 4.0F, height);
    const vec3 color = glm::mix(vec3(0.62, 0.6, 0.58), vec3(0.76, 0.69, 0.57), raised);

    Surface surface;
    surface.add(box(point, vec2(254), 10), color * (1 + 0.08F * grain + 0.1F * noise(point, 64)),
                height + (1.3F - 0.8F * raised) * grain);
    return surface;
}

Surface paint_enamel(vec2 point) {
    const vec2 cell(repeated(point.x, 32), point.y);
    const float star = 1 - glm::sqrt(glm::abs(cell.x) / 14) - glm::sqrt(glm::abs(cell.y) / 24);

    Surface surface{{0.04, 0.27, 0.5}, 0, 1};
    surface.add(12 * star, {1, 0.95, 0.8}, 0);
    surface.add(disc({glm::abs(cell.x) - 16, glm::abs(cell.y) - 13}, 3), gold, 0);
    surface.add(1.5F - glm::abs(glm::abs(point.y) - 26), gold, 0);
    return surface;
}

Surface paint_pane(vec2 point) {
    const float inside = disc(point, 47);
    return {.color = vec3(1),
            .alpha = glm::clamp(inside + 0.5F, 0.0F, 1.0F) *
                     glm::mix(1.0F, 0.75F, glm::smoothstep(1.5F, 2.5F, inside))};
}

} // namespace sconce::art
