#pragma once

#include "catalog.hpp"
#include "shown_nodes.hpp"

namespace sconce::scene {

/// A scene as its systems take it: instances with world transforms, sorted and cut into runs.
/// It is kept from frame to frame, and only what changed is worked out again.
class DrawList {
public:
    /// One call to a system.
    struct Call {
        const sconce_system* system = nullptr;
        const sconce_instance* instances = nullptr;
        size_t count = 0;
    };

    struct Camera {
        sconce_system system{};
        const Node* node = nullptr;
        const Component* component = nullptr;
        uint32_t tree_order = 0;
    };

    /// A texture field that shows a target.
    struct Screen {
        const Node* node = nullptr;
        Component* component = nullptr;
        const Field* field = nullptr;
        const Target* target = nullptr;
    };

    /// Nodes or components have come or gone. Only this makes the next `update` allocate.
    void invalidate() { _valid = false; }
    /// A component's order has changed, or whether it is `refused`.
    void reorder() { _arranged = false; }
    /// The node's poses or layers have changed, or which of its values are given or overridden.
    void touch(const Node& node);

    /// The nodes must last until the next `invalidate`.
    void update(const Node& root, const Catalog& catalog, float blend);

    /// Systems give their poses between these two. One that is not given again is dropped.
    void begin_poses();
    void pose(const Node& node, uint32_t parts, const sconce_pose& pose);
    void end_poses();

    [[nodiscard]] float blend() const { return _blend; }
    /// As in `sconce_extraction`.
    [[nodiscard]] uint64_t revision() const { return _revision; }
    /// Makes the revisions follow on from those of a list that this one replaces.
    void succeed(const DrawList& old) noexcept { _revision += old._revision; }

    /// In the order of drawing. A system that only poses has its call too.
    [[nodiscard]] const std::vector<Call>& extractions() const { return _extractions; }
    /// A component's instances in that same order, whether or not any system takes them.
    [[nodiscard]] std::vector<Call> runs_of(std::string_view component) const;
    /// By order and then by tree order.
    [[nodiscard]] const std::vector<Camera>& cameras() const { return _cameras; }
    [[nodiscard]] const std::vector<Screen>& screens() const { return _screens; }
    /// Gives a node's place in the plane, and returns whether it is shown.
    bool locate(const Node& node, std::span<float, 6> world) const;
    /// Null for a node that is not shown.
    [[nodiscard]] const float* matrix(const Node& node) const;
    /// Null for a component that no system is given.
    [[nodiscard]] const sconce_instance* find_instance(const Node& node,
                                                       const Component& component) const {
        return lists(node) && component.instance < _instances.size()
                   ? &_instances[component.instance]
                   : nullptr;
    }
    /// Of a camera or a screen.
    [[nodiscard]] sconce_instance& instance_of(const Component& component) {
        return _instances[component.instance];
    }

private:
    /// Where a component's instances lie in the array.
    enum class Section : uint8_t {
        whole,   ///< Those with no order, each type together.
        ordered, ///< Those that take turns.
        apart,   ///< Those that no system extracts, so that a camera never splits a run.
    };

    struct Place {
        Section section = Section::apart;
        int32_t rank = 0; ///< The order, or what keeps a type of the first section together.
        uint32_t turn = 0;
        uint32_t tree_order = 0;

        auto operator<=>(const Place&) const = default;
    };

    struct Item {
        Place place;
        Section home = Section::apart; ///< Its section unless it is refused.
        uint32_t slot = 0;
        Component* component = nullptr;
    };

    /// What a system shows a node with.
    struct Posed {
        uint32_t slot = 0;
        uint32_t parts = 0;
        uint32_t last_parts = 0; ///< In the frame before.
        sconce_pose pose;
    };

    [[nodiscard]] bool lists(const Node& node) const;
    void list_items();
    void list_roles(const Item& item);
    void settle(bool anew);
    void arrange();
    void list_extractions();
    void compose(size_t first, size_t end);
    void fill(const Component& component, const Slot& slot);

    bool _valid = false;
    bool _arranged = false;
    uint32_t _catalog_revision = 0;
    float _blend = 1;
    uint64_t _revision = 0;
    std::vector<System> _systems;
    std::vector<Slot> _slots;
    YSort _y_sort;
    std::vector<uint32_t> _touched;
    std::vector<Posed> _posed;
    std::vector<Item> _items;
    std::vector<sconce_instance> _instances; ///< One for each item.
    std::vector<sconce_origin> _origins;     ///< In tree order.
    std::vector<Call> _extractions;
    std::vector<Camera> _cameras;
    std::vector<Screen> _screens;
};

} // namespace sconce::scene
