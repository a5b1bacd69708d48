#include "polygons.hpp"

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <algorithm>

namespace sconce::model_import {
namespace {

/// Tests of a point against a triangle, for each corner. It keeps the time linear in a file's size.
constexpr size_t effort_per_corner = 16384;

double turn(glm::dvec2 from, glm::dvec2 by, glm::dvec2 to) {
    return (by.x - from.x) * (to.y - by.y) - (by.y - from.y) * (to.x - by.x);
}

/// Seen along the axis that it faces most, so that it is anticlockwise.
std::vector<glm::dvec2> flattened(std::span<const glm::vec3> corners) {
    const glm::dvec3 area = area_vector(corners);
    int axis = std::abs(area.x) > std::abs(area.y) ? 0 : 1;
    axis = std::abs(area[axis]) > std::abs(area.z) ? axis : 2;

    std::vector<glm::dvec2> points;
    points.reserve(corners.size());
    for (const glm::vec3& corner : corners) {
        const double up = corner[(axis + 2) % 3];
        points.emplace_back(corner[(axis + 1) % 3], area[axis] < 0 ? -up : up);
    }
    return points;
}

class Clipper {
public:
    explicit Clipper(std::vector<glm::dvec2> points)
        : _points(std::move(points)), _next(_points.size()) {
        const size_t count = _points.size();
        for (uint32_t corner = 0; corner < count; ++corner) {
            _next[corner] = static_cast<uint32_t>((corner + 1) % count);
            if (turn(_points[(corner + count - 1) % count], _points[corner],
                     _points[_next[corner]]) <= 0) {
                _hollow.push_back(corner);
            }
        }
    }

    void clip_all(std::vector<uint32_t>& out) {
        size_t left = _points.size();
        size_t effort = 0;
        uint32_t before = 0;
        for (size_t tried = 0; left > 3 && tried < left && !_hollow.empty() &&
                               effort < effort_per_corner * _points.size();) {
            const uint32_t tip = _next[before];
            effort += _hollow.size();
            if (is_ear(before, tip, _next[tip])) {
                out.insert(out.end(), {before, tip, _next[tip]});
                _next[before] = _next[tip];
                std::erase(_hollow, tip);
                --left;
                tried = 0;
            } else {
                ++tried;
            }
            before = _next[before];
        }

        for (uint32_t tip = _next[before]; left > 2; --left, tip = _next[tip]) {
            out.insert(out.end(), {before, tip, _next[tip]});
        }
    }

private:
    [[nodiscard]] bool is_ear(uint32_t before, uint32_t tip, uint32_t after) const {
        const glm::dvec2 first = _points[before];
        const glm::dvec2 second = _points[tip];
        const glm::dvec2 third = _points[after];
        return turn(first, second, third) > 0 &&
               std::none_of(_hollow.begin(), _hollow.end(), [&](uint32_t corner) {
                   const glm::dvec2 point = _points[corner];
                   return point != first && point != second && point != third &&
                          turn(first, second, point) >= 0 && turn(second, third, point) >= 0 &&
                          turn(third, first, point) >= 0;
               });
    }

    std::vector<glm::dvec2> _points;
    std::vector<uint32_t> _next;
    std::vector<uint32_t> _hollow; ///< Only a corner that was not convex can lie in an ear.
};

} // namespace

glm::dvec3 area_vector(std::span<const glm::vec3> corners) {
    glm::dvec3 sum(0);
    const glm::dvec3 origin = corners[0];
    for (size_t last = 2; last < corners.size(); ++last) {
        sum +=
            glm::cross(glm::dvec3(corners[last - 1]) - origin, glm::dvec3(corners[last]) - origin);
    }
    return sum;
}

void triangulate(std::span<const glm::vec3> corners, std::vector<uint32_t>& out) {
    if (corners.size() == 3) {
        out.insert(out.end(), {0, 1, 2});
    } else if (corners.size() == 4) {
        // The diagonal is inside unless the two halves face opposite ways.
        const glm::vec3 diagonal = corners[2] - corners[0];
        const bool inside = glm::dot(glm::cross(corners[1] - corners[0], diagonal),
                                     glm::cross(diagonal, corners[3] - corners[0])) >= 0;
        for (const uint32_t corner : {0, 1, 2, 0, 2, 3}) {
            out.push_back(inside ? corner : (corner + 1) % 4);
        }
    } else {
        Clipper(flattened(corners)).clip_all(out);
    }
}

} // namespace sconce::model_import
