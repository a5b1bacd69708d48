/// Turns a file's nodes and wires into calls of the builders.
#pragma once

#include "graph.hpp"

#include <unordered_map>

namespace sconce::shader_graph {

/// A problem, and the ids of all the nodes that it is about.
struct Fault {
    Problem problem;
    std::vector<std::string> nodes;
    bool blocks = true; ///< Whether it keeps the graph from compiling.
};

class Linker {
public:
    struct Link {
        size_t from = 0;
        std::string_view out;
    };

    struct Entry {
        const Json* node = nullptr;
        const Definition* definition = nullptr; ///< Null for an unknown type.
        std::map<std::string_view, Link> links; ///< By input.
        Wire built;                             ///< For a split, its input.
        bool entered = false;
        bool failed = false; ///< It is at fault, or one that it depends on is.

        [[nodiscard]] const std::string& id() const { return node->at("id").string(); }
        [[nodiscard]] const std::string& type() const { return node->at("type").string(); }
        [[nodiscard]] bool usable() const {
            return definition != nullptr && definition->fault.empty();
        }
        [[nodiscard]] Origin origin() const;
        [[noreturn]] void refuse(Problem problem) const;
    };

    /// `file` has passed `read_shape`. With `faults`, each one is added there and the work goes on.
    /// Without, the first is thrown.
    Linker(Graph& graph, const Json& file, std::vector<Fault>* faults = nullptr);

    /// Builds the nodes that the outputs reach.
    Outputs link();
    /// After `link`, builds all the others.
    void link_rest();

    [[nodiscard]] std::span<const Entry> entries() const { return _entries; }

private:
    template <class Step>
    bool attempt(const Step& step);
    void note_output(const Entry& entry);
    void connect(const Json& edge);
    [[nodiscard]] const Link* unbuilt_link(const Entry& entry) const;
    void build_from(size_t first);
    void build(Entry& entry);
    Index value_of(const Link& link);
    void refuse_loop(std::span<const size_t> path, size_t again);

    Graph& _graph;
    std::vector<Fault>* _faults;
    uint32_t _target;
    std::vector<Entry> _entries;
    std::unordered_map<std::string_view, size_t> _places;
    std::array<std::optional<size_t>, output_types.size()> _outputs;
};

} // namespace sconce::shader_graph
