/// Finds the markers that are in view without a look at the others.
#pragma once

#include "scene/viewpoint.hpp"

#include <vector>

namespace sconce::studio::scene {

class MarkerIndex {
public:
    struct Ball {
        Point centre{0};
        double radius = 0;
        size_t item = 0;
    };

    MarkerIndex() = default;
    explicit MarkerIndex(std::vector<Ball> balls);

    /// Adds the item of each ball that comes within `margin` pixels of the view, up to `limit`.
    /// Returns how many balls it has tested.
    size_t find(const Viewpoint& view, double margin, size_t limit, std::vector<size_t>& out) const;

private:
    /// The middle ball of a stretch parts it in two, and has the ball around the whole stretch.
    void build(size_t first, size_t end);

    std::vector<Ball> _balls;
    std::vector<Ball> _around;
};

} // namespace sconce::studio::scene
