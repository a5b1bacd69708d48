#pragma once

#include "node.hpp"

namespace sconce::scene {

/// One camera's part in a frame.
struct Shot {
    /// In the order of drawing.
    enum class Stage : uint8_t { target, ordinary, overlay };

    sconce_camera camera;
    const Node* node = nullptr;     ///< Null for the default camera.
    const Target* target = nullptr; ///< Null for one that draws into the frame.
    bool active = true;
    bool has_own_size = false; ///< Whether its target's size is fixed, and not the frame's.

    [[nodiscard]] Stage stage() const {
        if (target != nullptr) {
            return Stage::target;
        }
        return (camera.flags & SCONCE_CAMERA_OVERLAY) != 0 ? Stage::overlay : Stage::ordinary;
    }
};

} // namespace sconce::scene
