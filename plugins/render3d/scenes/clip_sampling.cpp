#include "clip_sampling.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace sconce::render3d::scenes {
namespace {

void slerp(const float* from, const float* to, double fraction, float* out) {
    const auto rotation = [](const float* lanes) {
        return glm::normalize(glm::dquat(lanes[3], lanes[0], lanes[1], lanes[2]));
    };
    const glm::quat between(glm::slerp(rotation(from), rotation(to), fraction));
    std::copy_n(std::array{between.x, between.y, between.z, between.w}.begin(), 4, out);
}

/// Each key is its tangent in, its value and its tangent out. Tangents are for one second.
void hermite(const float* from, const float* to, size_t lanes, double t, double seconds,
             float* out) {
    const double arrived = t * t * (3 - 2 * t);
    const double leaving = seconds * t * (1 - t) * (1 - t);
    const double arriving = seconds * t * t * (t - 1);
    for (size_t lane = 0; lane < lanes; ++lane) {
        out[lane] =
            static_cast<float>((1 - arrived) * from[lanes + lane] + arrived * to[lanes + lane] +
                               leaving * from[2 * lanes + lane] + arriving * to[lane]);
    }
}

} // namespace

double time_in_clip(double seconds, double duration, bool loop) {
    if (!loop || !(duration > 0)) {
        return seconds;
    }
    const double within = std::fmod(seconds, duration);
    return within < 0 ? within + duration : within;
}

void sample_channel(const ClipsArtifact& clips, const ClipChannel& channel, double time,
                    float* out) {
    const std::span<const float> times = clips.times_of(channel);
    const bool cubic = channel.interpolation == ClipInterpolation::cubic;

    // Keys are floats, so a time of 0.1 is to reach the key that was written as 0.1.
    const auto rounded = static_cast<float>(std::clamp<double>(time, -FLT_MAX, FLT_MAX));
    const auto next =
        static_cast<size_t>(std::upper_bound(times.begin(), times.end(), rounded) - times.begin());
    const size_t last = std::max<size_t>(next, 1) - 1;
    const float* from = clips.values_of(channel).data() + last * channel.numbers_in_a_key();
    if (next == 0 || next == times.size() || channel.interpolation == ClipInterpolation::step) {
        std::copy_n(from + (cubic ? channel.lanes : 0), channel.lanes, out);
        return;
    }

    const float* to = from + channel.numbers_in_a_key();
    const double seconds = double{times[next]} - times[last];
    const double fraction = std::clamp((time - times[last]) / seconds, 0.0, 1.0);
    if (cubic) {
        hermite(from, to, channel.lanes, fraction, seconds, out);
    } else if (channel.property == ClipProperty::rotation) {
        slerp(from, to, fraction, out);
    } else {
        for (size_t lane = 0; lane < channel.lanes; ++lane) {
            out[lane] = std::lerp(from[lane], to[lane], static_cast<float>(fraction));
        }
    }
}

} // namespace sconce::render3d::scenes
