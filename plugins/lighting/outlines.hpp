#pragma once

#include "geometry.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace sconce::lighting {

/// The polygons that a shader tests a pixel against, to keep their insides out of their own
/// shadows. Each is stored once, in a slot of its own, however many lights are near it.
class Outlines {
public:
    /// That many slots fill an image of 1024 x 1024.
    static constexpr uint32_t capacity = 4096;
    static constexpr uint32_t slot_edges = 256;
    static constexpr uint32_t none = UINT32_MAX;

    /// Its two ends, in the world.
    using Edge = std::array<float, 4>;

    /// Takes a hold on the polygon with that hash. Returns its slot above 9 bits of its number of
    /// edges, or `none` where every slot is held.
    uint32_t hold(uint64_t hash, std::span<const Point> polygon);
    void release(uint32_t outline);

    [[nodiscard]] std::span<const Edge> edges() const { return _edges; }
    /// The first edge and the end of those that have changed since the last call.
    std::pair<size_t, size_t> take_changes();

private:
    struct Slot {
        uint64_t hash = 0;
        uint32_t holds = 0;
    };

    uint32_t vacate();
    std::vector<uint32_t>::iterator place_of(uint64_t hash);

    std::vector<Slot> _slots;
    std::vector<uint32_t> _by_hash; ///< Slots.
    std::vector<Edge> _edges;
    uint32_t _held = 0;
    uint32_t _last_vacated = 0;
    size_t _first_changed = SIZE_MAX;
    size_t _end_changed = 0;
};

} // namespace sconce::lighting
