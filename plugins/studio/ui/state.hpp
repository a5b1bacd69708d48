#pragma once

#include "ui/theme.hpp"

#include <sconce/gpu.h>

#include <array>
#include <string>
#include <vector>

namespace sconce::studio {

class Probe;
struct Asset;

/// What the widgets keep beside ImGui's context, whose `UserData` it is.
struct UiState {
    struct Texture {
        sconce_image image{};
        bool linear_light = false;
        bool nearest = false;
    };

    static UiState& get() { return *static_cast<UiState*>(ImGui::GetIO().UserData); }

    float scale = 1;
    std::array<ImFont*, 6> fonts{};
    Probe* probe = nullptr;
    /// Of this frame. An `ImTextureID` is an index, and the first is the fonts'.
    std::vector<Texture> textures;

    /// The item that the pointer rests on, if that has a tooltip.
    ImVec2 tip_corner;
    double tip_since = 0;
    int tip_frame = 0;
    double tip_due = 0; ///< Seconds until it shows, or 0.

    /// The asset picker that is open.
    std::string picker_query;
    std::vector<const Asset*> picker_matches;
    unsigned long picker_imports = 0;
    int picker_cursor = 0;
};

} // namespace sconce::studio
