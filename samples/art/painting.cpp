#include "painting.hpp"

namespace sconce::art {

void Surface::add(float inside, vec3 its_color, float its_height, float its_glow) {
    const float coverage = glm::clamp(inside + 0.5F, 0.0F, 1.0F);
    alpha += (1 - alpha) * coverage;

    const float share = alpha > 0 ? coverage / alpha : 0;
    color = glm::mix(color, its_color, share);
    height = glm::mix(height, its_height, share);
    glow = glm::mix(glow, its_glow, share);
}

float box(vec2 point, vec2 half_size, float corner) {
    const vec2 beyond = glm::abs(point) - half_size + corner;
    return corner - glm::length(glm::max(beyond, 0.0F)) -
           glm::min(glm::max(beyond.x, beyond.y), 0.0F);
}

float disc(vec2 point, float radius) {
    return radius - glm::length(point);
}

float oval(vec2 point, vec2 radii) {
    const float scaled = glm::length(point / radii) + 1e-6F;
    return (1 - scaled) * scaled / (glm::length(point / (radii * radii)) + 1e-6F / radii.x);
}

float stroke(vec2 point, vec2 from, vec2 to, vec2 radii) {
    const vec2 line = to - from;
    const float along = glm::clamp(glm::dot(point - from, line) / glm::dot(line, line), 0.0F, 1.0F);
    return disc(point - from - along * line, glm::mix(radii.x, radii.y, along));
}

vec2 turned(vec2 point, float angle) {
    const vec2 axis(glm::cos(angle), glm::sin(angle));
    return {glm::dot(point, axis), point.y * axis.x - point.x * axis.y};
}

float repeated(float along, float period) {
    return along - period * glm::round(along / period);
}

float rounded(float inside, float radius) {
    const float depth = glm::clamp(inside, 0.0F, radius);
    return glm::sqrt(depth * (2 * radius - depth));
}

float chance(float column, float row) {
    uint32_t bits = static_cast<uint32_t>(static_cast<int>(column)) * 374761393U +
                    static_cast<uint32_t>(static_cast<int>(row)) * 668265263U + 12345U;
    bits = (bits ^ bits >> 13) * 1274126177U;
    return static_cast<float>((bits ^ bits >> 16) & 0xFFFFU) / 0xFFFF;
}

float noise(vec2 point, float size) {
    const vec2 blend = glm::smoothstep(0.0F, 1.0F, glm::fract(point / size));
    const vec2 low = glm::mod(glm::floor(point / size), 512 / size);
    const vec2 high = glm::mod(low + 1.0F, 512 / size);

    const float below = glm::mix(chance(low.x, low.y), chance(high.x, low.y), blend.x);
    const float above = glm::mix(chance(low.x, high.y), chance(high.x, high.y), blend.x);
    return glm::mix(below, above, blend.y) - 0.5F;
}

float rough(vec2 point, float size) {
    // Each layer is sheared against the last, which hides their lattices and keeps their period.
    const vec2 sheared(point.x + point.y, point.x - point.y);
    return noise(point, size) + 0.5F * noise(sheared, size / 2) +
           0.25F * noise(point + 37.0F, size / 4) + 0.125F * noise(sheared + 71.0F, size / 8);
}

} // namespace sconce::art
