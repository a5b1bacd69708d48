/// The shapes of a scene's nodes, for handles, markers and framing.
#pragma once

#include "scene/handles.hpp"
#include "scene/open_scene.hpp"

#include <sconce/meshes.h>

namespace sconce::studio::scene {

struct NodeLight {
    std::string component;
    size_t item = 0; ///< In `Lights`.
    Beam beam;
};

/// The valid lights of a node that is shown: those for 3D cameras, or that for 2D ones.
std::vector<NodeLight> lights_of(const OpenScene& scene, sconce_node node, bool spatial);
/// What the view last made of a light. Null where it did not reach the picture.
const sconce_light_report* report_of(const OpenScene& scene, sconce_node node,
                                     const NodeLight& light);

struct Occluder {
    Contour points; ///< Empty where it has none of its own.
    bool closed = true;
};

Occluder occluder_of(const OpenScene& scene, sconce_node node);

/// The corners of what a node draws in 2D, anticlockwise from the bottom left; or none.
Contour corners_of(const OpenScene& scene, sconce_node node);

/// Empty for a node with no mesh, or that is not shown.
std::vector<sconce_mesh_slot> slots_of(const OpenScene& scene, sconce_node node);

/// The bounds of one mesh take a look at every mesh, so only this many are asked for at once.
inline constexpr size_t most_measured_meshes = 256;

/// In the world, around all that the rows from `first` up to `end` show in 3D, or in 2D.
/// Past `meshes_left` meshes, their places stand in for their bounds.
std::optional<Bounds> bounds_of(const OpenScene& scene, size_t first, size_t end, bool spatial,
                                size_t meshes_left = most_measured_meshes);

/// In 2D, its place in the plane.
glm::dmat4 world_of(const OpenScene& scene, sconce_node node, bool spatial = true);

} // namespace sconce::studio::scene
