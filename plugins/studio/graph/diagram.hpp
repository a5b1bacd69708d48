/// A `.shader` file as it is drawn. What its nodes are, and what is wrong with them, is the word of
/// the `graphs` service.
#pragma once

#include "ui/theme.hpp"

#include <sconce/cpp/json.hpp>

#include <map>
#include <optional>

namespace sconce::studio::graph {

/// In the units of a file's "pos".
inline constexpr float node_width = 168;
inline constexpr float title_height = 26;
inline constexpr float row_height = 24;

struct Box {
    ImVec2 min;
    ImVec2 max;

    /// With those two corners.
    static Box between(ImVec2 one, ImVec2 other);

    [[nodiscard]] bool holds(ImVec2 point) const {
        return point.x >= min.x && point.y >= min.y && point.x < max.x && point.y < max.y;
    }
    [[nodiscard]] bool holds(const Box& other) const {
        return holds(other.min) && holds(other.max);
    }
    [[nodiscard]] bool meets(const Box& other) const {
        return other.max.x >= min.x && other.max.y >= min.y && other.min.x <= max.x &&
               other.min.y <= max.y;
    }
    [[nodiscard]] Box with(const Box& other) const;
    [[nodiscard]] Box grown(float by) const { return {min - ImVec2(by, by), max + ImVec2(by, by)}; }
};

struct NodeType {
    struct Input {
        std::string name;
        std::string types;    ///< "vec2 or vec3"; empty for any.
        std::string fallback; ///< Empty where it must be wired.
    };

    std::string name;
    std::string group;
    std::string summary;
    std::string result; ///< Empty where it depends on the node.
    std::vector<std::string> targets;
    std::vector<Input> inputs;
    std::vector<std::string> outputs;
    Json literals = Json::object();
};

std::vector<NodeType> read_catalogue(const Json& catalogue);

struct Node {
    std::string id;
    NodeType type; ///< Of an unknown type, as much as its wires show.
    Json params = Json::object();
    ImVec2 position;
    bool placed = false; ///< The file gives its position.
    bool reached = false;
    std::string result;
    std::vector<size_t> faults;
    std::vector<std::optional<size_t>> wires; ///< By input.

    /// A single output is on the title, and several have a row each.
    [[nodiscard]] size_t output_rows() const;
    [[nodiscard]] float height() const;
    [[nodiscard]] Box box() const { return {position, position + ImVec2(node_width, height())}; }
    /// From the node's top.
    [[nodiscard]] float input_y(size_t input) const;
    [[nodiscard]] float output_y(size_t output) const;
    [[nodiscard]] float literal_y(size_t literal) const;
};

/// An input or an output, by its node's place in the file and its own in the node.
struct Pin {
    size_t node = 0;
    size_t index = 0;
    bool output = false;

    bool operator==(const Pin&) const = default;
};

struct Wire {
    size_t edge = 0; ///< Its place in the file.
    Pin from;
    Pin to;
};

struct Comment {
    std::string text;
    ImVec2 position;
    ImVec2 size{240, 160};

    [[nodiscard]] Box box() const { return {position, position + size}; }
};

struct Fault {
    std::string code;
    std::string message;
    std::string fix;
    std::vector<std::string> nodes;
    bool blocks = false;

    bool operator==(const Fault&) const = default;
};

std::vector<Fault> read_faults(const Json& review);

struct Diagram {
    Json file = Json::object();
    std::string target;
    std::vector<Node> nodes;
    std::vector<Wire> wires;
    std::vector<size_t> stray_edges; ///< They name a node or a pin that is not there.
    std::vector<Comment> comments;
    std::vector<Fault> faults;
    std::map<std::string, size_t, std::less<>> places; ///< Of nodes, by id.

    /// `review` is that of `file`. Nodes with no position are arranged.
    static Diagram read(Json file, const Json& review, std::span<const NodeType> catalogue);

    [[nodiscard]] std::span<const Json> listed(std::string_view key) const;
    [[nodiscard]] std::optional<size_t> find(std::string_view id) const;
    /// Of all nodes and comments. It is a point where there are none.
    [[nodiscard]] Box bounds() const;
};

} // namespace sconce::studio::graph
