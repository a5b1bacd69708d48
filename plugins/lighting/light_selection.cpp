#include "light_selection.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace sconce::lighting {
namespace {

ScreenCircle circle_of(const sconce_light2d& light, const sconce_open_view& view) {
    const double* matrix = view.to_screen;
    return {matrix[0] * light.x + matrix[2] * light.y + matrix[4] - view.viewport.x,
            matrix[1] * light.x + matrix[3] * light.y + matrix[5] - view.viewport.y,
            double{light.range} * view.zoom};
}

/// About how much light falls in the viewport; 0 for none. It is the same wherever a light lies
/// within the viewport, so a camera that pans does not reshuffle equal lights.
double influence_of(const sconce_light2d& light, const ScreenCircle& circle, sconce_rect viewport) {
    const double across = circle.x - std::clamp<double>(circle.x, 0, viewport.width);
    const double down = circle.y - std::clamp<double>(circle.y, 0, viewport.height);
    const double inside = circle.radius - std::sqrt(across * across + down * down);
    if (inside <= 0 || light.layers == 0) {
        return 0;
    }

    const double area = std::min(inside * inside, double{1} * viewport.width * viewport.height);
    return area * light.intensity * std::max({light.color[0], light.color[1], light.color[2]});
}

bool kept_before(const SeenLight& a, const SeenLight& b) {
    return std::tie(b.light->priority, b.influence, a.light->id, a.light) <
           std::tie(a.light->priority, a.influence, b.light->id, b.light);
}

} // namespace

size_t select_lights(std::span<const sconce_light2d> lights, const sconce_open_view& view,
                     size_t budget, std::vector<SeenLight>& out) {
    out.clear();
    for (const sconce_light2d& light : lights) {
        const ScreenCircle circle = circle_of(light, view);
        if (const double influence = influence_of(light, circle, view.viewport); influence > 0) {
            out.push_back({&light, circle, influence});
        }
    }
    if (out.size() <= budget) {
        return 0;
    }

    const size_t excluded = out.size() - budget;
    std::nth_element(out.begin(), out.begin() + static_cast<ptrdiff_t>(budget), out.end(),
                     kept_before);
    out.resize(budget);
    std::sort(out.begin(), out.end(),
              [](const SeenLight& a, const SeenLight& b) { return a.light < b.light; });
    return excluded;
}

} // namespace sconce::lighting
