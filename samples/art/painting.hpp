/// Art as a function from a point to a surface, and the shapes that it is made of.
#pragma once

#include <glm/glm.hpp>

#include <string>

namespace sconce::art {

using glm::vec2;
using glm::vec3;

constexpr float pi = 3.14159265F;

/// What a picture has at one point. Lengths are in texels, and colours are sRGB from 0 to 1.
struct Surface {
    vec3 color{0};
    float height = 0;
    float alpha = 0;
    float glow = 0; ///< How much of its colour it emits.

    /// Lays a shape on top. `inside` is the distance from its outline, and is negative outside.
    void add(float inside, vec3 its_color, float its_height, float its_glow = 0);
};

enum class Relief : uint8_t { none, cutout, tiled };

struct Art {
    std::string name;
    int width = 0;
    int height = 0;
    Surface (*paint)(vec2 point) = nullptr; ///< From the centre, with Y up.
    Relief relief = Relief::cutout;
    /// Above 0, the relief is kept as a height image in place of normals. This many texels lie
    /// between its black and its white, so it is also the image's `heightStrength`.
    float depth = 0;
};

// Distances inside shapes that are centred on the origin.
float box(vec2 point, vec2 half_size, float corner = 0);
float disc(vec2 point, float radius);
float oval(vec2 point, vec2 radii);
/// A line with round ends, whose radius goes from `radii.x` to `radii.y`.
float stroke(vec2 point, vec2 from, vec2 to, vec2 radii);

/// The point as a shape that is turned anticlockwise by `angle` sees it.
vec2 turned(vec2 point, float angle);
/// The distance to the nearest multiple of `period`, with its sign.
float repeated(float along, float period);

/// The height of an edge that is rounded over `radius`, at a distance inside it.
float rounded(float inside, float radius);

/// From 0 to 1, and always the same for a cell.
float chance(float column, float row = 0);

/// Smooth noise from -0.5 to 0.5 with features of about `size`. It repeats every 512 texels where
/// that is a power of two.
float noise(vec2 point, float size);

/// Noise of that size with finer noise upon it.
float rough(vec2 point, float size);

} // namespace sconce::art
