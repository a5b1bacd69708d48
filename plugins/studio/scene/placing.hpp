/// Putting new things into a scene: from a menu, or from the Assets panel.
#pragma once

#include "scene/open_scene.hpp"
#include "scene/viewpoint.hpp"

namespace sconce::studio::scene {

struct Preset {
    const char* title;
    const char* description;
    const char* icon;
    const char* name;      ///< Of the node.
    const char* component; ///< Null for none.
    const char* value;
    bool spatial = false;
    double height = 0; ///< Above the ground, in 3D.
};

std::span<const Preset> presets();
/// What a component starts as, where its defaults would not do.
Json starting_value(std::string_view component);

/// Where a new node goes.
struct Spot {
    sconce_node parent{};
    std::optional<Point> place; ///< In the parent's space.
};

void add_preset(OpenScene& scene, const Preset& preset, const Spot& spot);
/// The items of a menu. Returns the one that is chosen, or null.
const Preset* preset_menu(const OpenScene& scene, bool spatial);

/// The kinds of asset that a scene takes.
const std::vector<std::string>& droppable_kinds();
bool is_look(const Asset& asset);
/// Whether the asset is seen by 3D cameras, where its kind tells.
std::optional<bool> is_spatial(const Asset& asset);

/// Adds a node that shows the asset.
void place_asset(OpenScene& scene, const Asset& asset, const Spot& spot);
/// Gives a material or a shader to the node, or to the whole selection if the node is in it.
/// `slot` is as for `propose_material`.
void apply_look(OpenScene& scene, const Asset& asset, sconce_node node, uint32_t slot);

} // namespace sconce::studio::scene
