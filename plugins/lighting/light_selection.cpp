#include "light_selection.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

namespace sconce::lighting {
namespace {

/// The least circle around what a light reaches.
ScreenCircle circle_of(const sconce_light2d& light, const sconce_open_view& view) {
    if (light.type == SCONCE_LIGHT2D_DIRECTIONAL) {
        return {0, 0, 1.0 + view.viewport.width + view.viewport.height};
    }

    double x = light.x;
    double y = light.y;
    double radius = light.range;
    if (light.type == SCONCE_LIGHT2D_SPOT) {
        // A little wider than the cone, whose edge the shader rounds.
        const double half = light.outer_angle / 2.0 + 1e-3;
        const bool narrow = half < std::numbers::pi / 4;
        const double ahead = narrow ? radius / (2 * std::cos(half)) : radius * std::cos(half);
        radius = narrow ? ahead : radius * std::sin(half);
        x += std::max(ahead, 0.0) * std::cos(double{light.rotation});
        y += std::max(ahead, 0.0) * std::sin(double{light.rotation});
    }

    const double* matrix = view.to_screen;
    return {matrix[0] * x + matrix[2] * y + matrix[4] - view.viewport.x,
            matrix[1] * x + matrix[3] * y + matrix[5] - view.viewport.y, radius * view.zoom};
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
    const double filled =
        light.type == SCONCE_LIGHT2D_SPOT ? std::min(light.outer_angle / 2.0, 1.0) : 1;
    return area * filled * light.intensity *
           std::max({light.color[0], light.color[1], light.color[2]});
}

bool kept_before(const SeenLight& a, const SeenLight& b) {
    return std::tie(b.light->priority, b.influence, a.light->id, a.light) <
           std::tie(a.light->priority, a.influence, b.light->id, b.light);
}

/// Keeps the best `budget` of the lights from `first` on, and returns how many it drops.
size_t keep_best(std::vector<SeenLight>& lights, size_t first, size_t budget) {
    const size_t dropped = std::max(lights.size() - first, budget) - budget;
    if (dropped > 0) {
        std::nth_element(lights.begin() + static_cast<ptrdiff_t>(first),
                         lights.end() - static_cast<ptrdiff_t>(dropped), lights.end(), kept_before);
        lights.resize(lights.size() - dropped);
    }
    return dropped;
}

} // namespace

LeftOut select_lights(std::span<const sconce_light2d> lights, const sconce_open_view& view,
                      const Budget& budget, std::vector<SeenLight>& out) {
    LeftOut left_out;
    size_t shadowed = 0;
    out.clear();
    for (const sconce_light2d& light : lights) {
        const ScreenCircle circle = circle_of(light, view);
        const double influence = influence_of(light, circle, view.viewport);
        if (influence > 0 && has_shadows(light) &&
            budget.unknown_casters.touches(Box::around({light.x, light.y}, light.range))) {
            ++left_out.near_unknown_casters;
        } else if (influence > 0) {
            out.push_back({&light, circle, influence});
            shadowed += has_shadows(light) ? 1 : 0;
        }
    }
    if (shadowed <= budget.shadows && out.size() <= budget.lights) {
        return left_out;
    }

    std::partition(out.begin(), out.end(),
                   [](const SeenLight& seen) { return !has_shadows(*seen.light); });
    left_out.shadows = keep_best(out, out.size() - shadowed, budget.shadows);
    left_out.lights = keep_best(out, 0, budget.lights);
    std::sort(out.begin(), out.end(),
              [](const SeenLight& a, const SeenLight& b) { return a.light < b.light; });
    return left_out;
}

void report_lights(std::span<const sconce_light2d> lights, const sconce_open_view& view,
                   const Budget& budget, uint32_t shadow_resolution,
                   std::vector<sconce_light_report>& out) {
    // Each list holds the next, and all are in the order given.
    std::vector<SeenLight> in_view;
    std::vector<SeenLight> with_shadows;
    std::vector<SeenLight> kept;
    select_lights(lights, view, {SIZE_MAX, SIZE_MAX}, in_view);
    select_lights(lights, view, {SIZE_MAX, budget.shadows, budget.unknown_casters}, with_shadows);
    select_lights(lights, view, budget, kept);

    for (const SeenLight& seen : in_view) {
        const auto is_in = [&](const std::vector<SeenLight>& list) {
            return std::binary_search(
                list.begin(), list.end(), seen,
                [](const SeenLight& a, const SeenLight& b) { return a.light < b.light; });
        };
        const sconce_light2d& light = *seen.light;
        sconce_light_report report{.id = light.id, .position = {light.x, light.y, 0}};
        if (!is_in(kept)) {
            report.fate = is_in(with_shadows) ? SCONCE_LIGHT_EXCLUDED : SCONCE_LIGHT_SHADOW_OMITTED;
        } else if (has_shadows(light)) {
            report.shadow_faces = 1;
            report.shadow_resolution = shadow_resolution;
        }
        out.push_back(report);
    }
}

} // namespace sconce::lighting
