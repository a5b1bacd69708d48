/// What a gesture does to a `.shader` file, as document edits.
#pragma once

#include "graph/diagram.hpp"
#include "session/documents.hpp"

#include <set>

namespace sconce::studio::graph {

/// What is selected.
struct Chosen {
    std::set<std::string> nodes; ///< By id.
    std::set<size_t> comments;

    [[nodiscard]] bool empty() const { return nodes.empty() && comments.empty(); }
};

/// The chosen nodes, the wires between them and the chosen comments, with the lists of a file.
Json fragment_of(const Diagram& diagram, const Chosen& chosen);

/// Pins, nodes and edges are those of the diagram as it was, so remove things last, and only once.
class Changes {
public:
    /// Nodes that the file does not place are given the positions that they are shown at.
    explicit Changes(const Diagram& diagram);

    /// Returns its id. With `pin`, it is wired to that.
    std::string add_node(const NodeType& type, ImVec2 position, std::optional<Pin> pin = {});
    void place(size_t node, ImVec2 position);
    void set_literal(size_t node, const std::string& name, Json value);
    /// Takes the place of the input's wire, and of the edge `moved`.
    void connect(Pin one, Pin other, std::optional<size_t> moved = {});
    void cut(std::span<const size_t> edges);

    void add_comment(const Comment& comment);
    void set_comment(size_t index, const Comment& comment);
    void set_target(const std::string& target);

    void move(const Chosen& chosen, ImVec2 offset);
    void remove(const Chosen& chosen);
    /// Gives each node a new id. The fragment's top left goes to `corner`.
    Chosen paste(const Diagram& fragment, ImVec2 corner);

    /// As it would be.
    [[nodiscard]] const Json& file() const { return _file; }
    [[nodiscard]] std::vector<Edit> edits() const;

private:
    void set(const char* list, size_t index, const char* key, Json value);
    void append(const char* list, Json item);
    void erase(const char* list, const std::set<size_t>& indices);
    void wire(const std::string& from, const std::string& out, Pin to);
    std::string fresh_id(std::string stem);

    const Diagram& _diagram;
    Json _file;
    std::vector<Edit> _edits;
    std::set<std::string> _touched; ///< The file's members.
    std::set<std::string> _ids;
};

} // namespace sconce::studio::graph
