#include "camera.hpp"

#include "camera3d.hpp"

#include <sconce/cpp/values.hpp>

#include <algorithm>
#include <cmath>
#include <span>

namespace sconce::view {
namespace {

/// Rounds each edge on its own, so that viewports which meet leave no gap.
int32_t edge(double fraction, uint32_t side) {
    return static_cast<int32_t>(std::lround(std::clamp(fraction, 0.0, 1.0) * side));
}

Placement place(const sconce_camera& camera, uint32_t width, uint32_t height) {
    const auto& [left, top, across, down] = camera.viewport;
    const int32_t x = edge(left, width);
    const int32_t y = edge(top, height);
    const sconce_rect viewport{x, y, edge(left + across, width) - x, edge(top + down, height) - y};
    if (camera.resolution[0] == 0) {
        return is_3d(camera) ? Placement{viewport, true, x, y} : Placement{viewport};
    }

    // A picture that is larger than its viewport is cropped.
    const auto columns = static_cast<int32_t>(camera.resolution[0]);
    const auto rows = static_cast<int32_t>(camera.resolution[1]);
    const int32_t scale = std::max(std::min(viewport.width / columns, viewport.height / rows), 1);
    const bool exact = x == 0 && y == 0 && viewport.width == columns && viewport.height == rows;
    return {viewport, !exact || is_3d(camera), x + (viewport.width - scale * columns) / 2,
            y + (viewport.height - scale * rows) / 2, scale};
}

} // namespace

CameraFault judge(const sconce_camera& camera) {
    constexpr float rounding = 1e-4F;
    const auto& [x, y, width, height] = camera.viewport;

    if (!all_finite(std::array{camera.x, camera.y, camera.rotation})) {
        return {"position", "and rotation must be finite"};
    }
    if (!(camera.zoom >= 1e-9F && camera.zoom <= 1e9F)) {
        return {"zoom", "must be above 0: from 1e-9 to 1e9 pixels for a world unit"};
    }
    if (!all_finite(camera.clear)) {
        return {"clear", "must be finite"};
    }
    if (!(x >= 0 && y >= 0 && width >= 0 && height >= 0 && x + width <= 1 + rounding &&
          y + height <= 1 + rounding)) {
        return {"viewport", "must be fractions [x, y, width, height] that lie within 0 to 1"};
    }

    const auto [columns, rows] = camera.resolution;
    if ((columns == 0) != (rows == 0) || std::max(columns, rows) > 8192) {
        return {"resolution", "must be two whole numbers from 1 to 8192"};
    }
    if (!std::isfinite(camera.time)) {
        return {"time", "must be finite"};
    }
    return is_3d(camera) ? judge_3d(camera) : CameraFault{};
}

Placement project(const sconce_camera& camera, uint32_t width, uint32_t height,
                  sconce_open_view& out) {
    const Placement placement = place(camera, width, height);
    sconce_rect viewport = placement.viewport;
    if (camera.resolution[0] != 0) {
        viewport = {0, 0, static_cast<int32_t>(camera.resolution[0]),
                    static_cast<int32_t>(camera.resolution[1])};
    } else if (placement.apart) {
        viewport = {0, 0, viewport.width, viewport.height};
    }
    out.viewport = viewport;

    const double cosine = std::cos(double{camera.rotation});
    const double sine = std::sin(double{camera.rotation});
    const double zoom = camera.zoom;
    double* matrix = out.to_screen;
    matrix[0] = zoom * cosine;
    matrix[1] = zoom * sine;
    matrix[2] = zoom * sine;
    matrix[3] = -zoom * cosine;
    matrix[4] = viewport.x + viewport.width / 2.0 - matrix[0] * camera.x - matrix[2] * camera.y;
    matrix[5] = viewport.y + viewport.height / 2.0 - matrix[1] * camera.x - matrix[3] * camera.y;

    const double reach_x =
        (std::abs(cosine) * viewport.width + std::abs(sine) * viewport.height) / 2;
    const double reach_y =
        (std::abs(sine) * viewport.width + std::abs(cosine) * viewport.height) / 2;
    out.bounds[0] = static_cast<float>(camera.x - reach_x / zoom);
    out.bounds[1] = static_cast<float>(camera.y - reach_y / zoom);
    out.bounds[2] = static_cast<float>(camera.x + reach_x / zoom);
    out.bounds[3] = static_cast<float>(camera.y + reach_y / zoom);

    out.zoom = camera.zoom;
    out.layers = is_3d(camera) ? 0 : camera.layers;
    out.space = is_3d(camera) ? space_of(camera, viewport) : sconce_open_space{};
    return placement;
}

ViewBlock block_for(const sconce_camera& camera, const sconce_open_view& view) {
    const std::array<double, 2> size{static_cast<double>(view.viewport.width),
                                     static_cast<double>(view.viewport.height)};
    ViewBlock block{.center = {camera.x, camera.y},
                    .resolution = {static_cast<float>(size[0]), static_cast<float>(size[1])},
                    .zoom = view.zoom,
                    .display = view.display,
                    .time = camera.time};
    for (size_t lane = 0; lane < block.axes.size(); ++lane) {
        block.axes[lane] = static_cast<float>(2 * view.to_screen[lane] / size[lane % 2]);
    }
    return block;
}

std::array<float, 2> to_screen(const sconce_open_view& view, const Placement& placement, double x,
                               double y) {
    const double* matrix = view.to_screen;
    return {static_cast<float>((matrix[0] * x + matrix[2] * y + matrix[4]) * placement.scale +
                               placement.x),
            static_cast<float>((matrix[1] * x + matrix[3] * y + matrix[5]) * placement.scale +
                               placement.y)};
}

std::array<float, 2> to_world(const sconce_open_view& view, const Placement& placement, double x,
                              double y) {
    const double* matrix = view.to_screen;
    const double determinant = matrix[0] * matrix[3] - matrix[1] * matrix[2];
    x = (x - placement.x) / placement.scale - matrix[4];
    y = (y - placement.y) / placement.scale - matrix[5];
    return {static_cast<float>((matrix[3] * x - matrix[2] * y) / determinant),
            static_cast<float>((matrix[0] * y - matrix[1] * x) / determinant)};
}

} // namespace sconce::view
