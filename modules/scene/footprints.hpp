/// Where 2D components lie, by what their plugins contribute.
#pragma once

#include "scene.hpp"

namespace sconce::scene {

/// The least x and y, and then the most.
using Area = std::array<float, 4>;

/// As `sconce_scene_trees::pick`. The scene's draw list must be up to date.
std::vector<sconce_node> pick_nodes(const Scene& scene, const Area& area, uint32_t layers);

/// In the node's space.
std::optional<Area> box_of(const Node& node);

} // namespace sconce::scene
