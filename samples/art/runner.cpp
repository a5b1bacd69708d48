#include "runner.hpp"

#include "fittings.hpp"

namespace sconce::art {
namespace {

constexpr vec3 cloak(0.80, 0.20, 0.19);
constexpr vec3 scarf(0.96, 0.84, 0.56);
constexpr vec3 leather(0.45, 0.29, 0.19);

struct Pose {
    vec2 near_foot;
    vec2 far_foot;
    float bob = 0;     ///< How far the body is raised.
    float speed = 0;   ///< From 0 to 1. It leans the body, and lifts the cloth.
    float flutter = 0; ///< The phase of the waves in the cloth.
    float lift = 0;    ///< The wind from below.
};

Pose pose_of(int frame) {
    if (frame < 8) {
        const float phase = static_cast<float>(frame) * pi / 4;
        const auto foot = [](float at) {
            return vec2(-17 * glm::cos(at) - 2, -47 + 12 * glm::max(glm::sin(at + 0.5F), 0.0F));
        };
        return {foot(phase), foot(phase + pi), 1.5F * glm::cos(2 * phase), 1, phase};
    }
    if (frame < 10) {
        const auto breath = static_cast<float>(frame - 8);
        return {{-7, -47}, {6, -47}, -1.2F * breath, 0.25F, 1 + 0.8F * breath, -0.5F};
    }
    return frame == 10 ? Pose{{-14, -45}, {12, -34}, 1, 0.8F, 1, -0.5F}
                       : Pose{{-10, -39}, {11, -47}, 1, 0.7F, 4, 0.6F};
}

/// Lays a shape with a dark line around it, which keeps it clear of any background.
void add_part(Surface& surface, float inside, vec3 color, float height) {
    surface.add(inside + 1.2F, color * 0.25F, height);
    surface.add(inside, color, height);
}

void add_leg(Surface& surface, vec2 point, vec2 hip, vec2 foot, float shade) {
    const float slack = glm::sqrt(glm::max(190 - glm::dot(foot - hip, foot - hip) / 4, 0.0F));
    const vec2 knee = (hip + foot) / 2.0F + vec2(0.8F * slack, 0);
    const float leg = glm::max(stroke(point, hip, knee, {5, 4}), stroke(point, knee, foot, {4, 3}));
    add_part(surface, leg, vec3(0.3, 0.3, 0.42) * shade, rounded(leg, 4));

    const float boot = glm::max(stroke(point, glm::mix(foot, knee, 0.5F), foot, {4.4, 4}),
                                stroke(point, foot, foot + vec2(7, -0.5), {4, 3.4}));
    add_part(surface, boot, leather * shade, 1 + rounded(boot, 4));
}

void add_cloak(Surface& surface, vec2 body, const Pose& pose) {
    const float down = glm::clamp((10 - body.y) / 38, 0.0F, 1.2F);
    const float across = body.x + 11 * pose.speed * down * down;
    const float half = 9 + 13 * glm::sqrt(down) + 4 * pose.speed * down;
    const float folds = glm::sin(7 * across / half + pose.flutter);
    const float hem =
        body.y + 28 + 1.5F * folds + 0.2F * (pose.speed + pose.lift) * glm::min(across, 0.0F);

    const float inside = glm::min(glm::min(0.9F * (half - glm::abs(across)), hem), 12 - body.y);
    const float height = 4 + 0.6F * rounded(half - glm::abs(across), half) + 1.6F * down * folds;
    add_part(surface, inside, cloak * (0.92F + 0.08F * down * folds), height);
    surface.add(glm::min(inside, 1.2F - glm::abs(hem - 4)), scarf, height + 0.4F);
}

void add_scarf_tail(Surface& surface, vec2 body, const Pose& pose) {
    const vec2 from_neck = turned(body - vec2(-6, 8), -0.7F * pose.lift + 0.4F * (1 - pose.speed));
    const float along = glm::clamp(-from_neck.x / 40, 0.0F, 1.0F);
    const float wave = 4.5F * along * glm::sin(7 * along - 2 * pose.flutter);
    const float across = glm::abs(from_neck.y - wave);

    const float inside =
        glm::min(3 + 1.5F * along - across, glm::min(-from_neck.x, from_neck.x + 36 + across));
    add_part(surface, inside, scarf * 0.9F, 3 + rounded(inside, 2) + 0.7F * wave);
}

void add_head(Surface& surface, vec2 head, const Pose& pose) {
    const vec2 tip(-31, 6 + 8 * pose.lift + 2 * glm::sin(2 * pose.flutter));
    const float hood =
        glm::max(oval(head, {21, 19}), glm::max(stroke(head, {-4, 5}, {-19, 11}, {14, 6}),
                                                stroke(head, {-19, 11}, tip, {6, 1.5})));
    add_part(surface, hood, cloak, 8 + 0.75F * rounded(hood, 19));

    const float face = oval(head - vec2(7, -2), {12.5, 12});
    surface.add(glm::min(face + 2.2F, hood + 1), scarf, surface.height + 1);
    surface.add(face, {0.07, 0.05, 0.1}, surface.height - 0.6F * rounded(face, 5));
    for (const float eye : {3.5F, 13.0F}) {
        surface.add(oval(head - vec2(eye, -1.5), {2.2, 3.8}), {1, 0.93, 0.7}, surface.height, 1);
    }
}

Surface paint_pose(vec2 point, const Pose& pose) {
    const vec2 hip(-2, pose.bob - 24);
    const vec2 body = turned(point - hip, -0.14F * pose.speed) + vec2(0, -24);

    Surface surface;
    add_scarf_tail(surface, body, pose);
    add_leg(surface, point, hip + vec2(3, 0), pose.far_foot, 0.75F);
    add_leg(surface, point, hip - vec2(2, 0), pose.near_foot, 1);
    add_cloak(surface, body, pose);

    const vec2 hand(32, 4 + pose.bob);
    const float arm = stroke(point, {7, pose.bob - 2}, hand - vec2(7, 2), {4.5, 5.2});
    add_lantern(surface,
                turned(point - hand, 0.15F * pose.speed * glm::sin(pose.flutter)) + vec2(0, 19),
                0.5F, 8);
    add_part(surface, disc(point - hand + vec2(1, 0), 3.6F), leather, 12);
    add_part(surface, arm, cloak * 0.92F, 12 + rounded(arm, 5));

    const float collar = stroke(body, {-8, 8}, {9, 7}, {5, 5});
    add_part(surface, collar, scarf, 12 + rounded(collar, 5));
    add_head(surface, body - vec2(1, 28), pose);
    return surface;
}

} // namespace

Surface paint_runner(vec2 point) {
    constexpr float side = runner_side;
    const vec2 from_corner(point.x + 3 * side, side - point.y);
    const vec2 cell = glm::floor(from_corner / side);
    const vec2 local = from_corner - (cell + 0.5F) * side;
    return paint_pose({local.x, -local.y}, pose_of(static_cast<int>(cell.x + 6 * cell.y)));
}

Surface paint_runner_alone(vec2 point) {
    return paint_pose(point, pose_of(0));
}

} // namespace sconce::art
