#pragma once

#include "components.hpp"

#include <sconce/logic.h>

#include <set>

namespace sconce::platformer {

constexpr float gravity = 70;
constexpr float step_seconds = 1.0F / SCONCE_STEPS_PER_SECOND;

/// From the keys to the runner's velocity.
class Controls {
public:
    void take(uint32_t key, bool pressed);
    /// -1, 0 or 1.
    [[nodiscard]] float direction() const;

    /// The velocity for the next step. `ground` is that of what the runner stands on.
    Point steer(const Runner& runner, Point velocity, std::optional<Point> ground);

private:
    std::set<uint32_t> _held;
    int _jump_wanted = 0;  ///< Steps for which a press still counts.
    int _jump_allowed = 0; ///< Steps for which the ground still does.
};

} // namespace sconce::platformer
