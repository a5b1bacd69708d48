#include "scene/canvas.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace sconce::studio::scene {
namespace {

constexpr int major_every = 10;

ImU32 grid_color(double place, double step, size_t along, double strength) {
    const auto number = static_cast<int64_t>(std::round(place / step));
    const auto alpha = [&](double full) { return static_cast<unsigned>(full * strength); };
    if (number == 0) {
        return with_alpha(color::axes[along], alpha(110));
    }
    return rgb(0xffffff, alpha(number % major_every == 0 ? 30 : 11));
}

void draw_plane_grid(const Canvas& canvas) {
    const Viewpoint& view = canvas.view;
    const double step = view.grid_step();
    const Point least = view.ray({0, view.size.y}).origin;
    const Point most = view.ray({view.size.x, 0}).origin;
    for (int axis = 0; axis < 2; ++axis) {
        const auto count = static_cast<int>(view.size[axis] / view.zoom / step) + 1;
        for (int line = 0; line < count; ++line) {
            Point from = least;
            Point to = most;
            from[axis] = to[axis] = (std::ceil(least[axis] / step) + line) * step;
            canvas.line(glm::floor(*view.project(from)), glm::floor(*view.project(to)),
                        grid_color(from[axis], step, 1 - axis, 0.8), 1);
        }
    }
}

/// It fades toward its rim, piece by piece.
void draw_ground_grid(const Canvas& canvas) {
    constexpr int reach = 24;
    constexpr int piece = 4;
    const double step = canvas.view.grid_step();
    const Point middle = glm::round(canvas.view.target() / step) * Point(1, 0, 1);
    for (const int axis : {0, 2}) {
        for (int line = -reach; line <= reach; ++line) {
            for (int along = -reach; along < reach; along += piece) {
                Point from = middle;
                from[axis] += line;
                from[2 - axis] += along;
                Point to = from;
                to[2 - axis] += piece;
                const double strength = 2 * (1 - std::hypot(line, along + piece / 2.0) / reach);
                if (strength > 0) {
                    canvas.line(from * step, to * step,
                                grid_color(from[axis] * step, step, 2 - axis, strength), 1);
                }
            }
        }
    }
}

} // namespace

ImVec2 Canvas::on_screen(Pixel pixel) const {
    return corner + ImVec2(static_cast<float>(pixel.x), static_cast<float>(pixel.y));
}

Pixel Canvas::pointer() const {
    const ImVec2 offset = ImGui::GetMousePos() - corner;
    return {offset.x, offset.y};
}

void Canvas::line(Pixel from, Pixel to, ImU32 tint, float width) const {
    constexpr double margin = 16;
    const Pixel way = to - from;
    double enters = 0;
    double leaves = 1;
    for (int axis = 0; axis < 2; ++axis) {
        const double first = (-margin - from[axis]) / way[axis];
        const double second = (view.size[axis] + margin - from[axis]) / way[axis];
        enters = std::max(enters, std::min(first, second));
        leaves = std::min(leaves, std::max(first, second));
    }
    if (enters < leaves && std::isfinite(way.x + way.y)) {
        list.AddLine(on_screen(from + enters * way), on_screen(from + leaves * way), tint, width);
    }
}

void Canvas::line(Point from, Point to, ImU32 tint, float width) const {
    const double nearest = view.pixel_span(view.target()) / 50;
    if (view.pixel_span(from) < view.pixel_span(to)) {
        std::swap(from, to);
    }
    if (const double far = view.pixel_span(from), near = view.pixel_span(to);
        near < nearest && far > nearest) {
        to = glm::mix(from, to, (far - nearest) / (far - near));
    }

    const auto start = view.project(from);
    const auto end = view.project(to);
    if (start && end) {
        line(*start, *end, tint, width);
    }
}

void Canvas::path(std::span<const Pixel> pixels, ImU32 tint, float width) const {
    for (size_t at = 1; at < pixels.size(); ++at) {
        line(pixels[at - 1], pixels[at], tint, width);
    }
}

void Canvas::loop(std::span<const Point> points, bool closed, ImU32 tint, float width) const {
    for (size_t at = closed ? 0 : 1; at < points.size(); ++at) {
        line(points[(at + points.size() - 1) % points.size()], points[at], tint, width);
    }
}

void Canvas::grid() const {
    (view.spatial ? draw_ground_grid : draw_plane_grid)(*this);
}

void Canvas::compass() const {
    const Pixel centre(view.size.x - px(44), px(44));
    std::array axes{0, 1, 2};
    std::sort(axes.begin(), axes.end(),
              [&](int a, int b) { return view.back()[a] < view.back()[b]; });
    for (const int axis : axes) {
        const Pixel tip = centre + Pixel(view.right()[axis], -view.up()[axis]) * double{px(26)};
        const char name[] = {"XYZ"[axis], 0};
        line(centre, tip, color::axes[axis], px(2));
        list.AddCircleFilled(on_screen(tip), px(8), color::axes[axis]);
        list.AddText(on_screen(tip) - ImGui::CalcTextSize(name) / 2, color::backdrop, name);
    }
}

void Canvas::tag(ImVec2 at, std::string_view text, ImU32 tint, ImVec2 anchor) const {
    const ImVec2 padding = px(7, 3);
    const auto wrap = static_cast<float>(view.size.x) - px(40);
    const ImVec2 size = ImGui::CalcTextSize(text.begin(), text.end(), false, wrap) + padding * 2;
    const ImVec2 room = on_screen(view.size) - size;
    const ImVec2 min(std::round(std::max(std::min(at.x - size.x * anchor.x, room.x), corner.x)),
                     std::round(std::max(std::min(at.y - size.y * anchor.y, room.y), corner.y)));
    list.AddRectFilled(min, min + size, with_alpha(color::backdrop, 215), px(4));
    list.AddText(nullptr, 0, min + padding, tint, text.begin(), text.end(), wrap);
}

} // namespace sconce::studio::scene
