#include "scene/marker_index.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cfloat>

namespace sconce::studio::scene {

MarkerIndex::MarkerIndex(std::vector<Ball> balls) : _balls(std::move(balls)) {
    std::erase_if(_balls, [](const Ball& ball) {
        return !std::isfinite(glm::length(ball.centre) + ball.radius);
    });
    _around.resize(_balls.size());
    build(0, _balls.size());
}

void MarkerIndex::build(size_t first, size_t end) {
    if (first == end) {
        return;
    }

    Point least(DBL_MAX);
    Point most(-DBL_MAX);
    for (size_t at = first; at < end; ++at) {
        least = glm::min(least, _balls[at].centre - _balls[at].radius);
        most = glm::max(most, _balls[at].centre + _balls[at].radius);
    }
    const Point extent = most - least;
    const int axis = extent.x >= std::max(extent.y, extent.z) ? 0 : extent.y >= extent.z ? 1 : 2;

    const size_t middle = (first + end) / 2;
    const auto at = [&](size_t index) { return _balls.begin() + static_cast<ptrdiff_t>(index); };
    std::nth_element(at(first), at(middle), at(end), [axis](const Ball& a, const Ball& b) {
        return a.centre[axis] < b.centre[axis];
    });
    _around[middle] = {(least + most) / 2.0, glm::length(extent) / 2};
    build(first, middle);
    build(middle + 1, end);
}

size_t MarkerIndex::find(const Viewpoint& view, double margin, size_t limit,
                         std::vector<size_t>& out) const {
    const auto is_seen = [&](const Ball& ball) {
        // The view is widest at the ball's far side.
        const double span = view.pixel_span(ball.centre - ball.radius * view.back());
        const Point offset = ball.centre - view.target();
        const Pixel reach = (view.size / 2.0 + margin) * span + ball.radius;
        return span > 0 && std::abs(glm::dot(offset, view.right())) <= reach.x &&
               std::abs(glm::dot(offset, view.up())) <= reach.y;
    };

    size_t tested = 0;
    std::vector<std::pair<size_t, size_t>> stretches{{0, _balls.size()}};
    while (!stretches.empty() && out.size() < limit) {
        const auto [first, end] = stretches.back();
        const size_t middle = (first + end) / 2;
        stretches.pop_back();
        tested += first != end ? 1 : 0;
        if (first != end && is_seen(_around[middle])) {
            if (is_seen(_balls[middle])) {
                out.push_back(_balls[middle].item);
            }
            stretches.insert(stretches.end(), {{first, middle}, {middle + 1, end}});
        }
    }
    return tested;
}

} // namespace sconce::studio::scene
