#pragma once

#include "catalog.hpp"
#include "node.hpp"

#include <glm/mat4x4.hpp>

namespace sconce::scene {

/// A scene as its systems take it: instances with world transforms, sorted and cut into runs.
/// It is kept from frame to frame, and only what changed is worked out again.
class DrawList {
public:
    /// One call to a system.
    struct Call {
        sconce_system system;
        const sconce_instance* instances = nullptr;
        size_t count = 0;
    };

    /// Nodes or components have come or gone, or their order has changed.
    void invalidate() { _valid = false; }
    /// The node's pose or layers have changed.
    void touch(const Node& node);

    /// `file` and the nodes must last until the next `invalidate`.
    void update(const Node& root, const Catalog& catalog, const std::string& file);

    [[nodiscard]] const std::vector<Call>& extractions() const { return _extractions; }
    /// One instance each, by order and then by tree order.
    [[nodiscard]] const std::vector<Call>& cameras() const { return _cameras; }

private:
    /// A node that is shown. Slots are in tree order, so a subtree is a range.
    struct Slot {
        Node* node = nullptr;
        uint32_t subtree_end = 0;
        bool touched = false;
        glm::mat4 world{1};
    };

    struct Entry;

    void list_nodes(const Node& root);
    [[nodiscard]] std::vector<Entry> sorted_entries(const Catalog& catalog) const;
    void make_instances(const std::vector<Entry>& entries, const std::string& file);
    void list_extractions(const std::vector<Entry>& entries, const Catalog& catalog);
    void list_cameras(const std::vector<Entry>& entries, const Catalog& catalog);
    void compose(size_t first, size_t end);

    bool _valid = false;
    uint32_t _catalog_revision = 0;
    std::vector<Slot> _slots;
    std::vector<uint32_t> _touched;
    std::vector<sconce_instance> _instances;
    std::vector<sconce_origin> _origins;
    std::vector<Call> _extractions;
    std::vector<Call> _cameras;
};

} // namespace sconce::scene
