#pragma once

#include "controls.hpp"

#include <sconce/cpp/context.hpp>

#include <string_view>

namespace sconce::platformer {

/// One level that is being played. A node that moves may have parents that are moved, but not
/// turned or scaled.
class Game {
public:
    /// Throws `SCONCE_NOT_FOUND` for a scene in which no node has both a `Runner` and a `Body`.
    Game(Context context, sconce_scene scene);

    void take(const sconce_event& event);
    void step();

private:
    /// A node that the game poses.
    struct Puppet {
        sconce_node node{};
        Point parent; ///< Where its parent's origin is.
        sconce_pose pose;
    };
    struct Piece {
        Puppet puppet;
        Body body;
        Placement start;
    };
    struct Zone {
        sconce_node node{};
        Trigger trigger;
        Point centre;
        bool taken = false;
    };

    [[nodiscard]] Point position_of(sconce_node node) const;
    [[nodiscard]] Puppet puppet_of(sconce_node node) const;
    /// With `leap`, no frame shows it on the way.
    void move(Puppet& puppet, Placement placement, bool leap) const;
    void set(sconce_node node, const char* property, const char* json) const;

    void restart();
    void drive_bodies();
    void show_bodies();
    void show_runner();
    void touch_zones();
    void show_score() const;
    void follow_runner();

    const sconce_scenes& _scenes;
    Runner _runner;
    std::vector<Piece> _pieces; ///< By the numbers of their bodies.
    size_t _hero = 0;
    bool _has_flipbook = false;
    std::vector<Zone> _zones;
    Puppet _camera;
    Point _camera_start;

    std::optional<Physics> _physics;
    Controls _controls;
    Point _checkpoint;
    float _scrolled = 0;
    std::string_view _tag;
    bool _finished = false;
};

} // namespace sconce::platformer
