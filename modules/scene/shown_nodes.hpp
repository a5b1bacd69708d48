#pragma once

#include "node.hpp"

#include <glm/mat4x4.hpp>

#include <span>

namespace sconce::scene {

/// A node that is shown. Slots are in tree order, so a subtree is a range.
struct Slot {
    Node* node = nullptr;
    uint32_t subtree_end = 0;
    uint32_t turn = 0;  ///< Its place in tree order, once `sortY` has had its say.
    uint32_t posed = 0; ///< From 1, its place among the poses that systems give; or 0.
    bool touched = false;
    glm::mat4 world{1};
};

/// Lists the shown nodes below `root`, and tells each its slot.
void list_shown(const Node& root, std::vector<Slot>& out);

/// Gives slots their turns. The children of a `sortY` node go from the top down, each with all that
/// is below it; but the children of a child that has `sortY` too join in the same sort.
class YSort {
public:
    /// Call it whenever the slots have been listed again, and then `sort`.
    void prepare(std::span<const Slot> slots);
    /// Follows the world transforms, and returns whether any turn may have changed. Allocates
    /// nothing.
    bool sort(std::span<Slot> slots);

private:
    /// A range of slots that moves as one.
    struct Unit {
        uint32_t sorter = 0; ///< The slot of the node that sorts it.
        float depth = 0;     ///< Down from the origin.
        uint32_t slot = 0;
        uint32_t size = 0;

        auto operator<=>(const Unit&) const = default;
    };

    std::vector<Unit> _units;
    bool _assigned = false;
};

} // namespace sconce::scene
