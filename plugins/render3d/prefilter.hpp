/// What surfaces gather from a picture of their surroundings. This runs on the CPU, so it needs no
/// float targets, and gives the same on every device.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <functional>
#include <span>
#include <vector>

namespace sconce::render3d {

/// Linear light, equirectangular as in `sconce_environment3d`, and twice as wide as it is high.
struct Panorama {
    uint32_t width = 0;
    std::vector<glm::vec3> texels;

    explicit Panorama(uint32_t columns) : width(columns), texels(size_t{columns} * columns / 2) {}

    [[nodiscard]] uint32_t height() const { return width / 2; }
    [[nodiscard]] std::span<glm::vec3> row(size_t y) { return {&texels[y * width], width}; }
    [[nodiscard]] std::span<const glm::vec3> row(size_t y) const {
        return {&texels[y * width], width};
    }
};

/// Fills `out` with four floats for each texel of a run of rows.
using ReadRows = std::function<void(uint32_t first_row, uint32_t row_count, float* out)>;

/// A picture of any shape, at a size that `prefilter` takes. It is read a few rows at a time.
Panorama panorama_of(uint32_t width, uint32_t height, const ReadRows& read);

/// Soft boxes in a grey room, which show white at about 1 from above, and less from each side.
Panorama studio_panorama();

/// What ever rougher surfaces reflect, each half as wide as the last. Level `i` of `n + 1` is for
/// the roughness r at which r (2 - r) = i / n.
std::vector<Panorama> prefilter(Panorama panorama);

/// The table `sconce_reflectance` of `sconce/surface3d.glsl`, row after row.
std::vector<glm::vec2> reflectance_table(uint32_t side);

} // namespace sconce::render3d
