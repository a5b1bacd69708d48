#include "controls.hpp"

#include <algorithm>
#include <cmath>

namespace sconce::platformer {
namespace {

using Keys = std::initializer_list<uint32_t>;

constexpr Keys left_keys = {SCONCE_KEY_LEFT, 'A'};
constexpr Keys right_keys = {SCONCE_KEY_RIGHT, 'D'};
constexpr Keys jump_keys = {SCONCE_KEY_UP, 'W', ' '};

/// A jump counts if it is pressed this many steps before landing, or after leaving an edge.
constexpr int grace = 6;
constexpr float ground_acceleration = 110;
constexpr float air_acceleration = 70;

bool holds(const std::set<uint32_t>& held, Keys keys) {
    return std::any_of(keys.begin(), keys.end(), [&](uint32_t key) { return held.count(key); });
}

} // namespace

void Controls::take(uint32_t key, bool pressed) {
    const bool was_jumping = holds(_held, jump_keys);
    if (pressed) {
        _held.insert(key);
    } else {
        _held.erase(key);
    }
    if (!was_jumping && holds(_held, jump_keys)) {
        _jump_wanted = grace;
    }
}

float Controls::direction() const {
    return (holds(_held, right_keys) ? 1.0F : 0.0F) - (holds(_held, left_keys) ? 1.0F : 0.0F);
}

Point Controls::steer(const Runner& runner, Point velocity, std::optional<Point> ground) {
    const float wanted = direction() * runner.speed + (ground ? ground->x : 0);
    const float most = (ground ? ground_acceleration : air_acceleration) * step_seconds;
    velocity.x += std::clamp(wanted - velocity.x, -most, most);

    // Contacts are a step old, so one that the runner is leaving does not count.
    const float take_off = std::sqrt(2 * gravity * runner.jump);
    const bool stands = ground && velocity.y - ground->y < take_off / 2;
    _jump_allowed = stands ? grace : std::max(_jump_allowed - 1, 0);

    if (_jump_wanted > 0 && _jump_allowed > 0) {
        velocity.y = take_off;
        _jump_wanted = 0;
        _jump_allowed = 0;
    } else if (!ground && velocity.y > 0 && !holds(_held, jump_keys)) {
        velocity.y = std::max(velocity.y - 1.5F * gravity * step_seconds, 0.0F);
    }
    _jump_wanted = std::max(_jump_wanted - 1, 0);
    return velocity;
}

} // namespace sconce::platformer
