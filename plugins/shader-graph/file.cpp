#include "file.hpp"

#include "linker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace sconce::shader_graph {
namespace {

void check_pair(const Json& object, std::string_view key) {
    if (const Json* pair = object.find(key)) {
        std::array<float, 2> numbers{};
        pair->reals(numbers);
    }
}

void check_node(const Json& node, size_t place, std::unordered_set<std::string_view>& ids) {
    const Json* id = node.find("id", Json::Type::string);
    if (id == nullptr || id->string().empty()) {
        node.refuse(fmt::format("the node at /nodes/{} has no id", place),
                    "Give it an \"id\": a string that no other node has.");
    }

    try {
        if (!ids.insert(id->string()).second) {
            id->refuse("an earlier node has this id", "Give each node an id of its own.");
        }
        static_cast<void>(node.at("type").string());
        check_pair(node, "pos");
        if (const Json* literals = node.find("params")) {
            static_cast<void>(literals->members());
        }
    } catch (const Error& error) {
        Origin origin = node.origin();
        origin.node = id->string();
        fail(about_node(error.problem(), {}, origin));
    }
}

/// Places each node one column to the right of its inputs.
class Sheet {
public:
    void add(const std::string& id, const Definition& definition, const Json& literals,
             std::span<const std::string> sources) {
        size_t column = 0;
        for (size_t place = 0; place < sources.size(); ++place) {
            column = std::max(column, _columns.at(sources[place]) + 1);
            edges.items().push_back(Json::object({{"from", sources[place]},
                                                  {"out", "value"},
                                                  {"to", id},
                                                  {"in", definition.inputs[place].name}}));
        }
        _columns[id] = column;

        Json node = Json::object({{"id", id}, {"type", std::string(definition.type())}});
        if (!literals.members().empty()) {
            node.set("params", literals);
        }
        node.set("pos", Json::array({column * 220, _heights[column]++ * 140}));
        nodes.items().push_back(std::move(node));
    }

    Json nodes = Json::array();
    Json edges = Json::array();

private:
    std::unordered_map<std::string, size_t> _columns;
    std::unordered_map<size_t, size_t> _heights;
};

} // namespace

std::span<const Json> listed(const Json& file, std::string_view key) {
    const Json* found = file.find(key);
    return found != nullptr ? std::span(found->items()) : std::span<const Json>();
}

Json read_shape(std::string_view text, const Origin& origin) {
    Json file = Json::parse(text, origin, "GRF001");
    file.check_format(1);
    if (const Json* kind = file.find("kind"); kind != nullptr && kind->string() != "shadergraph") {
        kind->refuse(fmt::format("this is a '{}', and not a 'shadergraph'", kind->string()));
    }
    static_cast<void>(file.at("target").choice(target_names));

    const std::span<const Json> nodes = listed(file, "nodes");
    if (nodes.size() > max_nodes) {
        fail({.code = "GRF009",
              .message = fmt::format("a graph has at most {} nodes", max_nodes),
              .origin = origin,
              .status = SCONCE_TOO_LARGE});
    }
    std::unordered_set<std::string_view> ids;
    for (size_t place = 0; place < nodes.size(); ++place) {
        check_node(nodes[place], place, ids);
    }

    for (const Json& edge : listed(file, "edges")) {
        for (const char* key : {"from", "out", "to", "in"}) {
            static_cast<void>(edge.at(key).string());
        }
    }
    for (const Json& comment : listed(file, "comments")) {
        check_pair(comment, "pos");
        check_pair(comment, "size");
    }
    return file;
}

Outputs read_graph(Graph& graph, std::string_view text, const Origin& origin) {
    const Json file = read_shape(text, origin);
    return Linker(graph, file).link();
}

Json write_graph(const Graph& graph, const Outputs& outputs) {
    Sheet sheet;
    std::unordered_map<Index, std::string> ids;
    for (const Index index : graph.reach(outputs.wires)) {
        const Term& term = graph[index];
        std::vector<std::string> sources;
        sources.reserve(term.inputs.size());
        for (const Index input : term.inputs) {
            sources.push_back(ids.at(input));
        }

        Json literals = term.literals;
        if (const Json* value = literals.find("value", Json::Type::array);
            value != nullptr && term.lanes == 1) {
            literals.set("value", value->items().front());
        }
        const std::string id = fmt::format("n{}", ids.size() + 1);
        sheet.add(id, *term.definition, literals, sources);
        ids.emplace(index, id);
    }

    for (size_t kind = 0; kind < output_types.size(); ++kind) {
        if (const Wire wire = outputs.wires[kind]) {
            const std::string_view type = output_types[kind];
            sheet.add(std::string(type.substr(type.find('.') + 1)), graph.catalogue().at(type),
                      Json::object(), {&ids.at(*wire), 1});
        }
    }
    return Json::object({{"format", 1},
                         {"kind", "shadergraph"},
                         {"target", std::string(target_names[outputs.target])},
                         {"nodes", sheet.nodes},
                         {"edges", sheet.edges}});
}

} // namespace sconce::shader_graph
