#pragma once

#include "scene.hpp"

namespace sconce::scene {

/// Writes the scene's file, or fails and leaves the old one. A node that a component refers to is
/// given an id if its names no longer single it out.
void save_scene(Scene& scene, const std::string& path);

/// The values that a component was given, as a JSON object.
std::string component_text(const Component& component);

} // namespace sconce::scene
