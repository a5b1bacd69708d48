#pragma once

#include "catalogue.hpp"

#include <optional>

namespace sconce::shader_graph {

inline constexpr size_t max_nodes = 100'000;
inline constexpr size_t max_name_bytes = 256;

/// A node's index in its graph. Its inputs have lesser ones.
using Index = uint32_t;
/// What is wired to an input or an output, if anything.
using Wire = std::optional<Index>;

/// A node whose types have been checked.
struct Term {
    const Definition* definition = nullptr;
    std::vector<Index> inputs;
    Json literals = Json::object(); ///< Every one, checked. A "value" has a number for each lane.
    uint32_t lanes = 1;
    uint32_t width = 1; ///< The lanes of `$T`.
    Origin origin;      ///< Its `node` is the id in a file.
};

/// The families of shader, by `SCONCE_GRAPH_` number, as a file names them.
inline constexpr std::array<std::string_view, 2> target_names = {"sprite2d", "mesh3d"};

inline constexpr std::array<std::string_view, 3> output_types = {"output.color", "output.position",
                                                                 "output.clip"};

struct Outputs {
    enum Kind : uint8_t { color, position, clip };

    uint32_t target = SCONCE_GRAPH_SPRITE2D;
    std::array<Wire, output_types.size()> wires;

    [[nodiscard]] bool mesh() const { return target == SCONCE_GRAPH_MESH3D; }
};

/// Has a problem name the node that it is about. A place that it has already is kept.
Problem about_node(Problem problem, std::string_view type, const Origin& origin);

/// The builders, which code and files share.
class Graph {
public:
    explicit Graph(Context context) : _context(context), _catalogue(context) {}
    Graph(const Graph&) = delete;
    Graph& operator=(const Graph&) = delete;

    [[nodiscard]] const Catalogue& catalogue() const { return _catalogue; }
    [[nodiscard]] size_t size() const { return _terms.size(); }
    const Term& operator[](Index index) const { return _terms[index]; }

    /// `literals` is an object, or null. Inputs beyond those given are open.
    Index add(std::string_view type, const Json& literals, std::span<const Wire> inputs,
              const Origin& origin = {});

    /// Throws unless a value suits that output of that family.
    void check_output(uint32_t target, size_t kind, Index value, const Origin& origin = {}) const;

    /// All that `roots` depend on, each once and after its inputs. The order follows from the
    /// wiring alone, and not from when the nodes were made.
    [[nodiscard]] std::vector<Index> reach(std::span<const Wire> roots) const;

private:
    void connect(Term& term, std::span<const Wire> inputs);
    Index fallback_of(const Input& input, const Origin& origin);
    void read_literals(Term& term, const Json& given) const;
    void fold(Term& term) const;
    Index keep(Term term);

    Context _context;
    Catalogue _catalogue;
    std::vector<Term> _terms;
};

} // namespace sconce::shader_graph
