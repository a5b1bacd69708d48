/// All that the game asks of a physics engine. Lengths are world units, and +Y is up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace sconce::platformer {

struct Point {
    float x = 0;
    float y = 0;
};

enum class Motion : uint32_t {
    fixed,   ///< Never moves.
    driven,  ///< Moves at the velocity that it is given, and nothing stops it.
    loose,   ///< Falls, slides and topples.
    upright, ///< Falls, but never turns and has no friction.
};

struct Placement {
    Point position; ///< Of the centre.
    float angle = 0;
};

/// The corners of the shape that a body of this size has, about its centre.
std::vector<Point> outline_of(Point size);

/// Boxes under gravity. The same calls give the same results.
class Physics {
public:
    explicit Physics(float gravity);
    Physics(const Physics&) = delete;
    Physics& operator=(const Physics&) = delete;
    ~Physics();

    /// Bodies are numbered from 0, in the order of these calls.
    size_t add(Motion motion, Point size, Placement placement);
    void step(float seconds);

    [[nodiscard]] Placement placement(size_t body) const;
    /// Puts the body there, at rest.
    void place(size_t body, Placement placement);
    [[nodiscard]] Point velocity(size_t body) const;
    void set_velocity(size_t body, Point velocity);
    /// The velocity of what the body stands on, if it stands.
    [[nodiscard]] std::optional<Point> ground_under(size_t body) const;

private:
    struct Engine;
    std::unique_ptr<Engine> _engine;
};

} // namespace sconce::platformer
