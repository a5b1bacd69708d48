#include "shapes.hpp"

#include "host_meshes.hpp"

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <numbers>

namespace sconce::render3d {
namespace {

struct Vertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec3 right; ///< The way that u grows.
};

class Shape {
public:
    /// Adds a grid of the vertices that `place(u, v)` gives. Seen from its front, u runs right and
    /// v down.
    template <class Place>
    void add_grid(uint32_t columns, uint32_t rows, Place&& place) {
        const auto first = static_cast<uint32_t>(_positions.size());
        for (uint32_t index = 0; index < (columns + 1) * (rows + 1); ++index) {
            const glm::uvec2 cell(index % (columns + 1), index / (columns + 1));
            const glm::vec2 uv = glm::vec2(cell) / glm::vec2(columns, rows);
            const Vertex vertex = place(uv.x, uv.y);
            _positions.push_back(vertex.position);
            _normals.push_back(vertex.normal);
            _tangents.emplace_back(vertex.right, 1);
            _uvs.push_back(uv);

            if (cell.x < columns && cell.y < rows) {
                const uint32_t top = first + index;
                const uint32_t bottom = top + columns + 1;
                _indices.insert(_indices.end(),
                                {top, bottom, top + 1, top + 1, bottom, bottom + 1});
            }
        }
    }

    /// A unit square, `distance` from the origin along its normal.
    void add_square(glm::vec3 normal, glm::vec3 right, float distance) {
        const glm::vec3 down = glm::cross(right, normal);
        add_grid(1, 1, [&](float u, float v) {
            return Vertex{normal * distance + right * (u - 0.5F) + down * (v - 0.5F), normal,
                          right};
        });
    }

    [[nodiscard]] std::vector<uint8_t> artifact() const {
        return artifact_of({.vertex_count = static_cast<uint32_t>(_positions.size()),
                            .index_count = static_cast<uint32_t>(_indices.size()),
                            .positions = &_positions[0].x,
                            .normals = &_normals[0].x,
                            .tangents = &_tangents[0].x,
                            .uvs = &_uvs[0].x,
                            .indices = _indices.data()});
    }

private:
    std::vector<glm::vec3> _positions;
    std::vector<glm::vec3> _normals;
    std::vector<glm::vec4> _tangents;
    std::vector<glm::vec2> _uvs;
    std::vector<uint32_t> _indices;
};

std::vector<uint8_t> cube() {
    Shape shape;
    for (const float side : {1.0F, -1.0F}) {
        shape.add_square({side, 0, 0}, {0, 0, -side}, 0.5F);
        shape.add_square({0, side, 0}, {1, 0, 0}, 0.5F);
        shape.add_square({0, 0, side}, {side, 0, 0}, 0.5F);
    }
    return shape.artifact();
}

std::vector<uint8_t> plane() {
    Shape shape;
    shape.add_square({0, 1, 0}, {1, 0, 0}, 0);
    return shape.artifact();
}

/// The middle of its picture faces +Z.
std::vector<uint8_t> sphere() {
    constexpr float pi = std::numbers::pi_v<float>;
    Shape shape;
    shape.add_grid(48, 24, [](float u, float v) {
        // The seam and the poles must meet exactly, or pixels would leak through them.
        const float around = ((u < 1 ? u : 0) - 0.5F) * 2 * pi;
        const float radius = std::sin(std::min(v, 1 - v) * pi);
        const glm::vec3 normal(radius * std::sin(around), std::cos(v * pi),
                               radius * std::cos(around));
        return Vertex{normal * 0.5F, normal, {std::cos(around), 0, -std::sin(around)}};
    });
    return shape.artifact();
}

} // namespace

const sconce_builtins& builtin_shapes() {
    static const std::array artifacts = {cube(), plane(), sphere()};
    static const std::array<sconce_builtin, 3> shapes = {
        {{"mesh", "Cube", artifacts[0].data(), artifacts[0].size()},
         {"mesh", "Plane", artifacts[1].data(), artifacts[1].size()},
         {"mesh", "Sphere", artifacts[2].data(), artifacts[2].size()}}};
    static const sconce_builtins table{.count = shapes.size(), .builtins = shapes.data()};
    return table;
}

} // namespace sconce::render3d
