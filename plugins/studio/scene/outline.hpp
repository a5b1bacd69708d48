/// A scene's nodes in a row, listed once for each of its revisions.
#pragma once

#include <sconce/scene_trees.h>

#include <string>
#include <unordered_map>
#include <vector>

namespace sconce::studio::scene {

/// What the studio has a picture or handles for. A node takes its icon from the first that it has.
enum class Role : uint8_t {
    camera,
    flat,
    text,
    mesh,
    light2d,
    light3d,
    occluder,
    environment,
    other
};

Role role_of(std::string_view component);
const char* icon_of(Role role);

class Outline {
public:
    static constexpr size_t none = SIZE_MAX;

    struct Row {
        sconce_node node{};
        size_t parent = none;
        size_t end = 0;   ///< The row after all that is below it.
        size_t index = 0; ///< Among its siblings in its own file.
        size_t name_hash = 0;
        uint32_t depth = 0;
        uint32_t flags = 0; ///< `SCONCE_NODE_` bits.
        uint32_t roles = 0;
        uint32_t layers = 0; ///< Its own, and those of all below it.

        [[nodiscard]] bool has(Role role) const {
            return (roles >> static_cast<int>(role) & 1) != 0;
        }
        [[nodiscard]] bool instanced() const { return (flags & SCONCE_NODE_INSTANCED) != 0; }
        [[nodiscard]] const char* icon() const;
    };

    Outline() = default;
    Outline(const sconce_scene_trees& trees, sconce_node first);

    /// In tree order.
    [[nodiscard]] const std::vector<Row>& rows() const { return _rows; }
    [[nodiscard]] const Row& operator[](size_t row) const { return _rows[row]; }
    [[nodiscard]] size_t row_of(sconce_node node) const;
    /// The row itself, or for an instanced node that of the node in the file which brings it.
    [[nodiscard]] size_t written(size_t row) const;

    /// The row's JSON Pointer. An instanced node has that of the written one, and "/instance/N".
    [[nodiscard]] std::string pointer(size_t row) const;
    /// What has become of each node of the revision before, whose handle a new name or a new
    /// parent makes stale. Null for one that is gone.
    [[nodiscard]] std::vector<sconce_node> successors(const Outline& before,
                                                      const std::vector<sconce_node>& nodes) const;

private:
    std::vector<Row> _rows;
    std::unordered_map<uint64_t, size_t> _by_node;
};

inline constexpr std::string_view instance_token = "/instance/";

} // namespace sconce::studio::scene
