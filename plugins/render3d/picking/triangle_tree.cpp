#include "triangle_tree.hpp"

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sconce::render3d::picking {
namespace {

constexpr size_t run = 8;
constexpr int cell_bits = 10;
constexpr uint32_t cells = 1U << cell_bits;

/// Puts two zeros between each bit and the next.
constexpr std::array<uint32_t, cells> spread = [] {
    std::array<uint32_t, cells> table{};
    for (uint32_t cell = 1; cell < cells; ++cell) {
        table[cell] = table[cell >> 1] << 3 | (cell & 1);
    }
    return table;
}();

/// Each has a triangle's cell above its number.
std::vector<uint64_t> morton_keys(const Triangles& triangles) {
    const Box box = Box::of(triangles.batch.bounds);
    const glm::vec3 size = box.high - box.low;
    const float scale = cells / std::max({size.x, size.y, size.z, FLT_MIN * cells});

    std::vector<uint64_t> keys(triangles.count());
    for (uint32_t triangle = 0; triangle < keys.size(); ++triangle) {
        const glm::vec3 centre = (triangles.corner(triangle, 0) + triangles.corner(triangle, 1) +
                                  triangles.corner(triangle, 2)) /
                                 3.0F;
        uint64_t code = 0;
        for (int axis = 0; axis < 3; ++axis) {
            const float place = (centre[axis] - box.low[axis]) * scale;
            code |= spread[place > 0 ? static_cast<uint32_t>(std::min(place, cells - 1.0F)) : 0]
                    << axis;
        }
        keys[triangle] = code << 32 | triangle;
    }
    return keys;
}

void sort_by_cell(std::vector<uint64_t>& keys) {
    std::vector<uint64_t> sorted(keys.size());
    for (int shift = 32; shift < 32 + 3 * cell_bits; shift += cell_bits) {
        std::array<uint32_t, cells> starts{};
        for (const uint64_t key : keys) {
            ++starts[key >> shift & (cells - 1)];
        }
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const uint64_t key : keys) {
            sorted[starts[key >> shift & (cells - 1)]++] = key;
        }
        keys.swap(sorted);
    }
}

} // namespace

double Ray::entry(const Box& box) const {
    double enters = 0;
    double leaves = reach;
    for (int axis = 0; axis < 3; ++axis) {
        const double slack = 1e-6 * std::max(std::abs(box.low[axis]), std::abs(box.high[axis]));
        const double low = box.low[axis] - slack - origin[axis];
        const double high = box.high[axis] + slack - origin[axis];
        if (direction[axis] != 0) {
            enters = std::max(enters, (direction[axis] > 0 ? low : high) / direction[axis]);
            leaves = std::min(leaves, (direction[axis] > 0 ? high : low) / direction[axis]);
        } else if (low > 0 || high < 0) {
            return INFINITY;
        }
    }
    return enters <= leaves * (1 + 1e-12) ? std::min(enters, leaves) : INFINITY;
}

/// It works in the world, since a mesh that is scaled flat has no way back to its own space.
class TriangleTree::Search {
public:
    Search(const TriangleTree& tree, const Triangles& triangles, const Transform& world, Ray ray,
           bool backs)
        : _tree(tree), _triangles(triangles), _world(world), _ray(ray), _backs(backs),
          _front(glm::determinant(glm::dmat3(world)) < 0 ? -1 : 1) {}

    /// Looks at a run of one level's boxes, the nearest first.
    void descend(size_t level, size_t first) {
        const std::vector<Box>& boxes = _tree._levels[level];
        std::array<double, run> entries{};
        entries.fill(INFINITY);
        for (size_t index = first; index < std::min(first + run, boxes.size()); ++index) {
            entries[index - first] = _ray.entry(boxes[index].moved(_world));
        }

        for (double* next = nullptr;
             *(next = std::min_element(entries.begin(), entries.end())) <= _ray.reach;
             *next = INFINITY) {
            const size_t below = (first + (next - entries.data())) * run;
            if (level > 0) {
                descend(level - 1, below);
                continue;
            }
            for (size_t place = below; place < std::min(below + run, _tree._order.size());
                 ++place) {
                try_triangle(_tree._order[place]);
            }
        }
    }

    std::optional<Crossing> nearest;

private:
    /// An edge's volume depends on its two ends alone, so no ray slips between two triangles.
    void try_triangle(uint32_t triangle) {
        const glm::dvec3 a = apply(_world, _triangles.corner(triangle, 0)) - _ray.origin;
        const glm::dvec3 b = apply(_world, _triangles.corner(triangle, 1)) - _ray.origin;
        const glm::dvec3 c = apply(_world, _triangles.corner(triangle, 2)) - _ray.origin;
        const glm::dvec3 volumes{glm::dot(_ray.direction, glm::cross(b, c)),
                                 glm::dot(_ray.direction, glm::cross(c, a)),
                                 glm::dot(_ray.direction, glm::cross(a, b))};
        const double sum = volumes.x + volumes.y + volumes.z;
        const glm::dvec3 shares = volumes / sum;
        if (sum == 0 || !(shares.x >= 0 && shares.y >= 0 && shares.z >= 0) ||
            (!_backs && sum * _front > 0)) {
            return;
        }

        const double distance =
            glm::dot(_ray.direction, shares.x * a + shares.y * b + shares.z * c);
        const glm::dvec3 normal = glm::cross(b - a, c - a) * _front;
        const bool wins = distance < _ray.reach ||
                          (distance == _ray.reach && (!nearest || triangle < nearest->triangle));
        if (distance >= 0 && wins && normal != glm::dvec3(0)) {
            nearest = {triangle, distance, shares, normal};
            _ray.reach = distance;
        }
    }

    const TriangleTree& _tree;
    const Triangles& _triangles;
    const Transform& _world;
    Ray _ray;
    bool _backs;
    double _front; ///< -1 where the world mirrors, which turns the winding.
};

TriangleTree::TriangleTree(const Triangles& triangles) {
    std::vector<uint64_t> keys = morton_keys(triangles);
    sort_by_cell(keys);
    _order.assign(keys.begin(), keys.end());

    for (size_t count = _order.size(); count > 1 || _levels.empty();) {
        count = (count + run - 1) / run;
        _levels.emplace_back(count);
    }
    refit(triangles);
}

void TriangleTree::refit(const Triangles& triangles) {
    for (size_t index = 0; index < _levels[0].size(); ++index) {
        Box box;
        for (size_t place = index * run; place < std::min((index + 1) * run, _order.size());
             ++place) {
            for (uint32_t which = 0; which < 3; ++which) {
                box.add(triangles.corner(_order[place], which));
            }
        }
        _levels[0][index] = box;
    }

    for (size_t level = 1; level < _levels.size(); ++level) {
        std::fill(_levels[level].begin(), _levels[level].end(), Box());
        for (size_t index = 0; index < _levels[level - 1].size(); ++index) {
            _levels[level][index / run].add(_levels[level - 1][index]);
        }
    }
}

std::optional<Crossing> TriangleTree::cross(const Triangles& triangles, const Transform& world,
                                            Ray ray, bool backs) const {
    Search search(*this, triangles, world, ray, backs);
    search.descend(_levels.size() - 1, 0);
    return search.nearest;
}

} // namespace sconce::render3d::picking
