#include "scenery.hpp"

namespace sconce::art {
namespace {

constexpr vec3 leaf_dark(0.14, 0.33, 0.22);
constexpr vec3 leaf_light(0.50, 0.72, 0.30);

void add_mushroom(Surface& surface, vec2 point, float lean, float height, float radius) {
    const vec2 head = turned(point - vec2(lean * height, height), -0.8F * lean);
    const float rise = glm::clamp(point.y / height, 0.0F, 1.0F);
    const float stalk =
        glm::min(radius * (0.26F - 0.1F * rise) - glm::abs(point.x - lean * height * rise * rise),
                 height - point.y);
    surface.add(stalk, {0.7, 0.86, 0.84}, rounded(stalk, 4), 0.3F * rise * rise);
    surface.add(oval(head, radius * vec2(0.92, 0.2)), {0.6, 1, 0.95}, 3, 1);

    const float cap = glm::min(oval(head, radius * vec2(1, 0.72)),
                               head.y - 0.12F * radius + 0.12F * head.x * head.x / radius);
    surface.add(cap, {0.1, 0.62, 0.8},
                4 + 0.6F * rounded(oval(head, radius * vec2(1, 0.72)), radius), 0.55F);
    for (const vec2 spot :
         {vec2(-0.5, 0.3), vec2(0.05, 0.5), vec2(0.55, 0.27), vec2(-0.05, 0.22)}) {
        surface.add(glm::min(cap, disc(head - spot * radius, 0.1F * radius)), {0.75, 1, 1},
                    surface.height, 1);
    }
}

/// Peaks from 0 to about 1, which repeat every 1024 texels.
float ridge(float x, float row) {
    const vec2 at(x / 2, row);
    return 1 - 2.2F * glm::abs(noise(at, 64)) + 0.3F * noise(at, 16) + 0.09F * noise(at, 4);
}

void add_tower(Surface& surface, vec2 point, float own, vec3 color) {
    const float half = 9 + 13 * chance(own, 1);
    const float top = 20 + 130 * chance(own, 2) * chance(own, 5);
    const float spire = half * (1.4F + 2 * chance(own, 3));
    const float across = glm::abs(point.x);

    const float roof = (half + 3) * (1 - (point.y - top) / spire) - across;
    const float inside =
        glm::max(glm::min(half - across, top + 1 - point.y), glm::min(roof, point.y - top));
    const float moonlit = glm::smoothstep(3.0F, 1.0F, inside) * glm::step(0.0F, point.x);
    surface.add(inside, color * (1 + 0.5F * moonlit), 0);

    const vec2 cell = glm::round(vec2(point.x / 11, (point.y - top) / 17));
    const bool lit =
        cell.y < 0 && glm::abs(cell.x) * 11 < half - 4 && chance(cell.x + 31 * own, cell.y) > 0.72F;
    if (lit) {
        surface.add(box(vec2(point.x, point.y - top) - cell * vec2(11, 17), {1.6, 3}, 1.5F),
                    {1, 0.76, 0.4}, 0);
    }
}

} // namespace

Surface paint_grass(vec2 point) {
    const float rise = point.y + 20;
    Surface surface;
    for (int layer = 0; layer < 3; ++layer) {
        for (int near = -4; near <= 4; ++near) {
            const float root = 4 * (glm::round(point.x / 4) + static_cast<float>(near));
            const float own = chance(glm::mod(root, 512.0F), static_cast<float>(layer));
            const float lush = glm::smoothstep(-0.15F, 0.4F, noise({root, 3}, 32));
            const float length = 5 + (4 + 30 * lush * lush) * own;
            const float along = glm::clamp(rise / length, 0.0F, 1.0F);
            const float bend = 0.9F * (chance(own * 999) - 0.5F) * length * along * along;

            const float inside =
                glm::min(2.4F * (1 - along * along) - 0.4F - glm::abs(point.x - root - bend),
                         glm::min(length - rise, rise + 3 * own));
            const float light = 0.25F + 0.5F * along + 0.12F * static_cast<float>(layer);
            surface.add(inside, glm::mix(leaf_dark, leaf_light, light),
                        rounded(inside, 2) - 0.5F * rise);
        }
    }
    return surface;
}

Surface paint_ivy(vec2 point) {
    const float below = 96 - point.y;
    Surface surface;
    for (const vec2 strand : {vec2(-34, 70), vec2(32, 96), vec2(-14, 176), vec2(11, 128)}) {
        const auto stem = [&](float down) { return strand.x + 5 * glm::sin(down / 17 + strand.y); };
        surface.add(glm::min(1 - glm::abs(point.x - stem(below)), strand.y - below),
                    {0.25, 0.24, 0.14}, 0);

        for (int near = 2; near >= -2; --near) {
            const float index = glm::round(below / 8) + static_cast<float>(near);
            const float down = 8 * index;
            if (index < 1 || down > strand.y) {
                continue;
            }
            const float own = chance(index, strand.x);
            const float side = 2 * glm::mod(index, 2.0F) - 1;
            const float size = 8.5F - 4 * down / strand.y + 1.5F * own;
            const vec2 leaf = turned({point.x - stem(down) - 0.7F * side * size, down - below},
                                     side * (0.3F + 0.6F * own));

            const float inside =
                oval(leaf, {0.75F * size + 0.3F * glm::clamp(leaf.y, -size, size), size});
            surface.color *= 1 - 0.4F * glm::smoothstep(-3.0F, 0.0F, inside);
            surface.add(inside, glm::mix(leaf_dark, leaf_light, 0.2F + 0.6F * own),
                        2 + 0.5F * rounded(inside, 4) + 0.4F * glm::abs(leaf.x) - 0.3F * leaf.y);
        }
    }
    return surface;
}

Surface paint_mushrooms(vec2 point) {
    Surface surface;
    add_mushroom(surface, point + vec2(4, 40), 0.08F, 54, 27);
    add_mushroom(surface, point + vec2(-18, 40), 0.45F, 31, 18);
    add_mushroom(surface, point + vec2(24, 40), -0.5F, 23, 14);
    add_mushroom(surface, point + vec2(-6, 40), 0.2F, 12, 9);
    return surface;
}

Surface paint_moon(vec2 point) {
    const float inside = disc(point, 76);
    const vec2 on_ball = point * 130.0F / (76 + rounded(inside, 76));
    float shade = 1 - 0.22F * glm::smoothstep(-0.05F, 0.25F, rough(on_ball + 200.0F, 64));
    for (int crater = 0; crater < 26; ++crater) {
        const auto own = static_cast<float>(crater);
        const vec2 from = on_ball - 220.0F * (vec2(chance(own, 1), chance(own, 2)) - 0.5F);
        const float radius = 4 + 12 * chance(own, 3) * chance(own, 4);
        shade -= 0.09F * glm::smoothstep(0.0F, 2.0F, disc(from, radius)) * (1 + from.x / radius);
    }

    Surface surface;
    surface.add(inside, glm::mix(vec3(0.25, 0.4, 0.75), vec3(0.97, 0.98, 1), shade), 0);
    return surface;
}

Surface paint_mountains(vec2 point) {
    Surface surface;
    for (const float row : {0.0F, 128.0F}) {
        const float crest = 30 - 0.5F * row + 110 * ridge(point.x, row);
        const float below = crest - point.y;
        const float slant = point.x + 0.6F * below * rough(point / 2.0F, 32);
        const float moonlit =
            glm::smoothstep(0.0F, 0.1F, ridge(slant - 20, row) - ridge(slant + 20, row));

        const vec3 rock =
            glm::mix(vec3(0.2, 0.27, 0.46), vec3(0.3, 0.39, 0.6), moonlit) * (1 - row / 700);
        surface.add(0.8F * below,
                    glm::mix(rock, vec3(0.3, 0.44, 0.64), glm::smoothstep(0.0F, 170.0F, below)), 0);
    }
    return surface;
}

Surface paint_town(vec2 point) {
    Surface surface;
    for (int row = 0; row < 2; ++row) {
        const auto depth = static_cast<float>(row);
        const vec3 color = glm::mix(vec3(0.19, 0.28, 0.47), vec3(0.08, 0.12, 0.25), depth);
        for (int near = -1; near <= 1; ++near) {
            const float index = glm::round(point.x / 32) + static_cast<float>(near);
            const float own = glm::mod(index, 32.0F) + 40 * depth;
            add_tower(surface, point - vec2(32 * index + 14 * chance(own), -40 - 40 * depth), own,
                      color);
        }
    }
    surface.color = glm::mix(surface.color, vec3(0.15, 0.28, 0.42),
                             0.8F * glm::smoothstep(-20.0F, -150.0F, point.y));
    return surface;
}

Surface paint_hall(vec2 point) {
    const float warm = 0.5F + 0.5F * glm::sin(point.x * pi / 256);
    const vec3 dusk = glm::mix(vec3(0.55, 0.75, 1), vec3(1, 0.74, 0.45), warm);
    const float bay = repeated(point.x, 32);

    // The floor has long reflections of the windows.
    const float shine = glm::smoothstep(13.0F, 3.0F, glm::abs(bay)) * glm::exp(point.y / 45);
    Surface surface{glm::mix(vec3(0.16, 0.18, 0.3), dusk, point.y < 0 ? 0.8F * shine : 0.1F), 0, 1};
    const float window = glm::min(stroke({bay, point.y}, {0, -9}, {0, 44}, vec2(10)), point.y - 2);
    surface.add(glm::min(window, glm::abs(bay) - 0.6F), glm::mix(dusk, vec3(1), 0.25F), 0);
    surface.add(point.y - 96, {0.8, 0.85, 1}, 0);
    return surface;
}

} // namespace sconce::art
