#include "curve.hpp"

#include "poses.hpp"

#include <algorithm>
#include <cmath>

namespace sconce::scene {
namespace {

double eased(uint32_t easing, double fraction) {
    const double rest = 1 - fraction;
    switch (easing) {
    case SCONCE_EASE_IN:
        return fraction * fraction;
    case SCONCE_EASE_OUT:
        return 1 - rest * rest;
    case SCONCE_EASE_IN_OUT:
        return fraction < 0.5 ? 2 * fraction * fraction : 1 - 2 * rest * rest;
    default:
        return fraction;
    }
}

} // namespace

Lanes Curve::at(double time) const {
    // Times are sums and remainders of decimals: a frame that is meant for a key must not miss it.
    constexpr double nanosecond = 1e-9;

    if (const double period = keys.back().time; loop && period > 0 && time > 0) {
        time -= period * std::floor((time + nanosecond) / period);
        time = std::isfinite(time) ? time : 0;
    }

    const auto after = std::upper_bound(keys.begin(), keys.end(), time + nanosecond,
                                        [](double now, const Key& key) { return now < key.time; });
    if (after == keys.begin()) {
        return after->value;
    }
    const Key& before = after[-1];
    if (after == keys.end() || time <= before.time || easing == SCONCE_EASE_STEP ||
        between == Between::step) {
        return before.value;
    }

    const double fraction = eased(easing, (time - before.time) / (after->time - before.time));
    if (between == Between::slerp) {
        return slerp(before.value, after->value, fraction);
    }

    Lanes value{};
    for (size_t lane = 0; lane < value.size(); ++lane) {
        value[lane] = std::lerp(before.value[lane], after->value[lane], fraction);
    }
    value[0] = between == Between::round ? std::round(value[0]) : value[0];
    return value;
}

} // namespace sconce::scene
