/// What a level's nodes say about their part in the game.
#pragma once

#include "physics.hpp"

#include <sconce/components.h>

#include <span>

namespace sconce::platformer {

struct Body {
    Motion motion = Motion::fixed;
    Point size{1, 1};
};

struct Runner {
    sconce_node camera{};
    sconce_node score{};
    sconce_node ending{};
    float speed = 13;
    float jump = 5.5F;
    float lowest = -16;
    float scroll = 0;
};

struct Trigger {
    enum class Kind : uint32_t { ember, checkpoint, goal };

    Kind kind = Kind::ember;
    Point size{1, 1};
};

std::span<const sconce_component> components();

} // namespace sconce::platformer
