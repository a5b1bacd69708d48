/// Which lights a box may reach.
#pragma once

#include "geometry.hpp"

#include <sconce/lights2d.h>

#include <bit>
#include <span>

namespace sconce::lighting {

/// Lights are few and occluders many, so it is the lights that are indexed: for each step along
/// each axis, the set of those that start before it and of those that end after it. A query is four
/// look-ups whatever the size of its box, and occluders that move cost nothing to keep up with.
class LightIndex {
public:
    /// Up to `SCONCE_MAX_SHADOWS2D` boxes with finite sides.
    void build(std::span<const Box> lights);

    /// Calls `visit(index)`, in order, for each light whose box touches this one, and for some that
    /// are near.
    template <class Visit>
    void each_near(const Box& box, Visit&& visit) const {
        if (!_bounds.touches(box)) {
            return;
        }

        const Set& left = _axes[0].start_by[step_of(0, box.high)];
        const Set& right = _axes[0].end_from[step_of(0, box.low)];
        const Set& below = _axes[1].start_by[step_of(1, box.high)];
        const Set& above = _axes[1].end_from[step_of(1, box.low)];
        for (size_t word = 0; word < left.size(); ++word) {
            for (uint64_t bits = left[word] & right[word] & below[word] & above[word]; bits != 0;
                 bits &= bits - 1) {
                visit(word * 64 + std::countr_zero(bits));
            }
        }
    }

private:
    static constexpr size_t steps = 128;
    using Set = std::array<uint64_t, SCONCE_MAX_SHADOWS2D / 64>;

    struct Axis {
        double steps_per_unit = 0;
        std::array<Set, steps> start_by{};
        std::array<Set, steps> end_from{};
    };

    [[nodiscard]] size_t step_of(size_t axis, Point point) const {
        const double step = (double{point[axis]} - _bounds.low[axis]) * _axes[axis].steps_per_unit;
        return static_cast<uint32_t>(std::clamp<double>(step, 0, steps - 1));
    }

    Box _bounds;
    std::array<Axis, 2> _axes;
};

inline void LightIndex::build(std::span<const Box> lights) {
    _bounds = {};
    for (const Box& light : lights) {
        _bounds.add(light.low);
        _bounds.add(light.high);
    }

    for (size_t lane = 0; lane < _axes.size(); ++lane) {
        Axis& axis = _axes[lane];
        axis = {steps / std::max<double>(double{_bounds.high[lane]} - _bounds.low[lane], FLT_MIN)};
        for (size_t light = 0; light < lights.size(); ++light) {
            const uint64_t bit = uint64_t{1} << light % 64;
            axis.start_by[step_of(lane, lights[light].low)][light / 64] |= bit;
            axis.end_from[step_of(lane, lights[light].high)][light / 64] |= bit;
        }
        for (size_t step = 1; step < steps; ++step) {
            for (size_t word = 0; word < Set().size(); ++word) {
                axis.start_by[step][word] |= axis.start_by[step - 1][word];
                axis.end_from[steps - 1 - step][word] |= axis.end_from[steps - step][word];
            }
        }
    }
}

} // namespace sconce::lighting
