/// Where a node's handles lie in the viewport, and what dragging one comes to.
#pragma once

#include "scene/viewpoint.hpp"

#include <sconce/scenes.h>

#include <glm/mat4x4.hpp>

#include <span>
#include <vector>

namespace sconce::studio::scene {

enum class Tool : uint8_t { move, rotate, scale };

enum class Grip : uint8_t {
    move, ///< In the plane that faces the viewer.
    move_along,
    move_across, ///< In the plane that an axis stands on.
    turn,
    scale,
    scale_along,
    range,
    direction,
    inner_cone,
    outer_cone,
    vertex,
    midpoint,
};

struct Handle {
    Grip grip = Grip::move;
    size_t index = 0; ///< Of an axis, a light or a vertex. A midpoint follows that vertex.
    std::optional<Pixel> knob;
    std::vector<Pixel> line; ///< It can be taken hold of too.
};

/// The nearest knob within `reach` pixels, or else the nearest line. Null where there is neither.
const Handle* handle_at(std::span<const Handle> handles, Pixel pixel, double reach);

/// The pointer's way, with the button held.
struct Stroke {
    Pixel from{0};
    Pixel to{0};
    bool snaps = false;
};

/// To the grid's lines where the stroke snaps, and else to the decimals that a pixel tells apart.
double rounded(const Viewpoint& view, const Stroke& stroke, double length);

/// What a stroke does to each selected node.
struct Motion {
    Point pivot{0};
    Point shift{0};
    Point axis{0, 0, 1};
    double angle = 0;
    Point factors{1}; ///< Along each node's own axes.
};

glm::dmat4 matrix_of(const float* lanes);

/// `length` is that of an arrow, in pixels.
void add_transform_handles(const Viewpoint& view, Tool tool, const glm::dmat4& world, double length,
                           std::vector<Handle>& out);
Motion motion_of(const Viewpoint& view, const Handle& handle, const glm::dmat4& world,
                 const Stroke& stroke);
/// `parent` is the matrix from the space of `pose` to the world's.
sconce_pose moved(const sconce_pose& pose, const glm::dmat4& parent, const Motion& motion);

/// A 2D or 3D light, in the world.
struct Beam {
    Point origin{0};
    Point axis{1, 0, 0}; ///< Of length 1.
    double range = 0;    ///< 0 where it has none.
    bool aimed = false;
    bool has_cone = false;
    double inner = 0; ///< Half-angles.
    double outer = 0;
    double least_outer = 0;
    double most_outer = 0;
};

void add_beam_handles(const Viewpoint& view, const Beam& beam, size_t index, double length,
                      std::vector<Handle>& out);
Beam dragged(const Viewpoint& view, Beam beam, const Handle& handle, const Stroke& stroke);

using Contour = std::vector<glm::dvec2>; ///< In its node's space.

void add_contour_handles(const Viewpoint& view, const glm::dmat4& world, const Contour& points,
                         bool closed, std::vector<Handle>& out);
/// Dragging a midpoint adds a vertex.
Contour dragged(const Viewpoint& view, const glm::dmat4& world, Contour points,
                const Handle& handle, const Stroke& stroke);

} // namespace sconce::studio::scene
