#pragma once

#include "nodes.hpp"

#include <sconce/cpp/json.hpp>

#include <map>

namespace sconce::shader_graph {

/// By the number of lanes.
inline constexpr std::array<std::string_view, 5> type_names = {"", "f32", "vec2", "vec3", "vec4"};

struct Input {
    std::string name;
    std::vector<uint32_t> lanes; ///< Those that it takes; empty for any.
    Json fallback;               ///< A number, the type of a leaf, or null if it must be wired.

    /// Whether it takes the type of the widest input.
    [[nodiscard]] bool generic() const { return lanes.size() != 1; }
    /// "vec2 or vec3"
    [[nodiscard]] std::string types() const;
};

/// A type of node, with its declarations parsed.
struct Definition {
    Row row;
    std::vector<Input> inputs;
    uint32_t result = 0; ///< Its lanes, or 0 where they depend on the node.
    Json literals = Json::object();
    std::string fault; ///< What is wrong with a contribution. Using it is an error.

    [[nodiscard]] std::string_view type() const { return row.node.type; }
    [[nodiscard]] std::vector<std::string_view> input_names() const;
    [[nodiscard]] std::vector<std::string_view> output_names() const;
};

/// The built-in nodes, and those that the context's plugins contribute.
class Catalogue {
public:
    explicit Catalogue(Context context);

    /// Null for an unknown type.
    [[nodiscard]] const Definition* find(std::string_view type) const;
    /// Throws for a type that is unknown or faulty.
    [[nodiscard]] const Definition& at(std::string_view type) const;

    [[nodiscard]] Json describe() const;
    /// Differs whenever a contributed node does.
    [[nodiscard]] std::string fingerprint() const;

private:
    void add(const Row& row);

    std::vector<Definition> _definitions;
    std::map<std::string_view, size_t> _places;
};

} // namespace sconce::shader_graph
