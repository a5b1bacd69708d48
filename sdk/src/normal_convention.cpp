#include <sconce/cpp/normal_convention.hpp>

#include <array>
#include <cmath>
#include <optional>

namespace sconce {
namespace {

/// Cosine of the tilt past which a byte's rounding swamps the slope.
constexpr float steepest_tilt = 0.3F;

// Changes of slope from one texel to the next.
constexpr float rounding_noise = 0.01F;
constexpr float full_weight = 0.1F;
constexpr float silhouette_jump = 0.5F;

/// Maps of real surfaces agree with their convention by 0.75 or more, and noise by 0.
constexpr double least_agreement = 0.6;
/// About five standard deviations of what noise gives.
constexpr double least_significance = 3.5;

/// A larger map is judged by evenly spread rows.
constexpr size_t most_cells = size_t{1} << 16;

struct Slope {
    float x = 0;
    float y = 0;
};

/// A weighted mean of votes from -1, for green down, to 1, for green up.
class Tally {
public:
    void add(double vote, double weight) {
        _votes += vote * weight;
        _weights += weight;
        _squared_weights += weight * weight;
    }

    [[nodiscard]] bool says(NormalY way) const {
        const double votes = way == NormalY::up ? _votes : -_votes;
        return votes > least_agreement * _weights &&
               votes > least_significance * std::sqrt(_squared_weights);
    }

private:
    double _votes = 0;
    double _weights = 0;
    double _squared_weights = 0;
};

/// Nothing for a texel that is transparent, steep, or too short to be a normal.
std::optional<Slope> slope_at(Rows<const uint8_t> map, size_t column, size_t row) {
    const uint8_t* texel = map.at(column, row);
    const auto lane = [texel](int index) { return static_cast<float>(texel[index]) / 127.5F - 1; };
    const float x = lane(0);
    const float y = lane(1);
    const float z = lane(2);

    const float length = std::sqrt(x * x + y * y + z * z);
    if (texel[3] < 128 || length < 0.5F || z < steepest_tilt * length) {
        return std::nullopt;
    }
    return Slope{x / z, y / z};
}

/// Half of how far the sum of the first two exceeds the sum of the last two.
Slope mean_step(Slope to, Slope also_to, Slope from, Slope also_from) {
    return {(to.x + also_to.x - from.x - also_from.x) / 2,
            (to.y + also_to.y - from.y - also_from.y) / 2};
}

/// A texel, and the one below it.
using Pair = std::array<std::optional<Slope>, 2>;

/// Judges a square of four texels.
void vote(const Pair& left, const Pair& right, std::array<Tally, 2>& diagonals) {
    const auto& [top_left, bottom_left] = left;
    const auto& [top_right, bottom_right] = right;
    if (!top_left || !top_right || !bottom_left || !bottom_right) {
        return;
    }

    const Slope rightward = mean_step(*top_right, *bottom_right, *top_left, *bottom_left);
    const Slope upward = mean_step(*top_left, *top_right, *bottom_left, *bottom_right);
    const float twist = std::sqrt(upward.x * upward.x + rightward.y * rightward.y);
    const float bend = std::sqrt(rightward.x * rightward.x + upward.y * upward.y);
    if (twist < rounding_noise || std::max(twist, bend) > silhouette_jump) {
        return;
    }

    // With green up these two derivatives are equal, and with green down they are opposite.
    const float agreement = 2 * upward.x * rightward.y / (twist * twist);
    const float weight = std::min(twist, full_weight);

    // The outline of a patch that merely leans votes one way along one diagonal and the other way
    // along the other, so each diagonal is counted apart. A change along an axis counts in both.
    const float diagonal = rightward.x * upward.x + rightward.y * upward.y;
    const float margin = 0.01F * twist * twist;
    if (diagonal > -margin) {
        diagonals[0].add(agreement, weight);
    }
    if (diagonal < margin) {
        diagonals[1].add(agreement, weight);
    }
}

} // namespace

NormalY infer_normal_y(Rows<const uint8_t> map, NormalY otherwise) {
    // An odd step does not fall in with tiles, whose sizes are mostly even.
    const size_t row_step = (size_t{map.width} * map.height / most_cells) | 1U;

    std::array<Tally, 2> diagonals;
    for (size_t row = 0; row + 1 < map.height; row += row_step) {
        Pair left;
        for (size_t column = 0; column < map.width; ++column) {
            const Pair right{slope_at(map, column, row), slope_at(map, column, row + 1)};
            vote(left, right, diagonals);
            left = right;
        }
    }
    const NormalY other = otherwise == NormalY::up ? NormalY::down : NormalY::up;
    return diagonals[0].says(other) && diagonals[1].says(other) ? other : otherwise;
}

} // namespace sconce
