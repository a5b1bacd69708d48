#pragma once

#include <sconce/scenes.h>

#include <array>
#include <vector>

namespace sconce::scene {

/// Doubles hold every int32 and every mask exactly.
using Lanes = std::array<double, 4>;

/// A value as a function of time.
struct Curve {
    enum class Between : uint8_t { lerp, round, step, slerp };

    struct Key {
        double time = 0;
        Lanes value{};
    };

    std::vector<Key> keys; ///< By time, none negative. Two at one time make a jump.
    uint32_t easing = SCONCE_EASE_LINEAR;
    Between between = Between::lerp;
    bool loop = false; ///< Repeats the stretch from time 0 to the last key.

    /// There must be a key. Before the first and after the last, the value holds.
    [[nodiscard]] Lanes at(double time) const;
};

} // namespace sconce::scene
