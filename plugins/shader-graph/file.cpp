#include "file.hpp"

#include <sconce/cpp/names.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace sconce::shader_graph {
namespace {

std::span<const Json> list(const Json& file, std::string_view key) {
    const Json* found = file.find(key);
    return found != nullptr ? std::span(found->items()) : std::span<const Json>();
}

void check_pair(const Json& object, std::string_view key) {
    if (const Json* pair = object.find(key)) {
        std::array<float, 2> numbers{};
        pair->reals(numbers);
    }
}

void check_node(const Json& node, size_t place, std::unordered_set<std::string_view>& ids) {
    const Json* id = node.is(Json::Type::object) ? node.find("id") : nullptr;
    if (id == nullptr || !id->is(Json::Type::string) || id->string().empty()) {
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

/// Turns a file's nodes and wires into calls of the builders.
class Linker {
public:
    Linker(Graph& graph, const Json& file);

    Outputs link();

private:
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

        [[nodiscard]] const std::string& id() const { return node->at("id").string(); }
        [[nodiscard]] const std::string& type() const { return node->at("type").string(); }
        [[nodiscard]] Origin origin() const {
            Origin place = node->origin();
            place.node = id();
            return place;
        }
        [[noreturn]] void refuse(Problem problem) const {
            fail(about_node(std::move(problem), type(), origin()));
        }
    };

    void connect(const Json& edge);
    [[nodiscard]] const Link* unbuilt_link(const Entry& entry) const;
    void build_from(size_t first);
    void build(Entry& entry);
    Index value_of(const Link& link);
    [[noreturn]] void refuse_loop(std::span<const size_t> path, size_t again) const;

    Graph& _graph;
    uint32_t _target;
    std::vector<Entry> _entries;
    std::unordered_map<std::string_view, size_t> _places;
    std::array<std::optional<size_t>, output_types.size()> _outputs;
};

Linker::Linker(Graph& graph, const Json& file)
    : _graph(graph), _target(static_cast<uint32_t>(file.at("target").choice(target_names))) {
    for (const Json& node : list(file, "nodes")) {
        Entry entry{.node = &node, .definition = graph.catalogue().find(node.at("type").string())};
        const auto kind = std::find(output_types.begin(), output_types.end(), entry.type());
        if (kind != output_types.end()) {
            std::optional<size_t>& output = _outputs[kind - output_types.begin()];
            if (output) {
                entry.refuse({.code = "GRF003",
                              .message = fmt::format("node '{}' is this output already",
                                                     _entries[*output].id()),
                              .fix = "Remove one of the two."});
            }
            output = _entries.size();
        }
        _places.emplace(entry.id(), _entries.size());
        _entries.push_back(std::move(entry));
    }

    for (const Json& edge : list(file, "edges")) {
        connect(edge);
    }
}

void Linker::connect(const Json& edge) {
    const auto place_of = [&](std::string_view end) {
        const std::string& id = edge.at(end).string();
        const auto found = _places.find(id);
        if (found == _places.end()) {
            Origin origin = edge.at(end).origin();
            origin.node = id;
            fail({.code = "GRF003",
                  .message = fmt::format("there is no node '{}' for the wire from '{}' to '{}'", id,
                                         edge.at("from").string(), edge.at("to").string()),
                  .origin = origin});
        }
        return found->second;
    };
    const auto socket_of = [&](const Entry& entry, std::string_view key, auto names_of) {
        const Json& socket = edge.at(key);
        const std::string_view name = socket.string();
        if (entry.definition != nullptr && entry.definition->fault.empty()) {
            const std::vector<std::string_view> names = (entry.definition->*names_of)();
            if (std::count(names.begin(), names.end(), name) == 0) {
                entry.refuse({.code = "GRF003",
                              .message = fmt::format("it has no {}put '{}'", key, name),
                              .fix = names.empty() ? "Remove the wire." : suggest_name(name, names),
                              .origin = socket.origin()});
            }
        }
        return name;
    };

    const size_t from = place_of("from");
    Entry& to = _entries[place_of("to")];
    const Link link{from, socket_of(_entries[from], "out", &Definition::output_names)};
    const auto [held, fresh] =
        to.links.emplace(socket_of(to, "in", &Definition::input_names), link);
    if (!fresh) {
        to.refuse(
            {.code = "GRF003",
             .message = fmt::format("the input '{}' has two wires, from '{}' and '{}'", held->first,
                                    _entries[held->second.from].id(), _entries[from].id()),
             .fix = "Remove one of the two.",
             .origin = edge.origin()});
    }
}

Outputs Linker::link() {
    Outputs outputs{.target = _target};
    for (size_t kind = 0; kind < _outputs.size(); ++kind) {
        if (_outputs[kind] && !_entries[*_outputs[kind]].links.empty()) {
            const Entry& output = _entries[*_outputs[kind]];
            const Link& link = output.links.begin()->second;
            build_from(link.from);
            outputs.wires[kind] = value_of(link);
            _graph.check_output(_target, kind, *outputs.wires[kind], output.origin());
        }
    }
    return outputs;
}

const Linker::Link* Linker::unbuilt_link(const Entry& entry) const {
    // A type that is unknown may have any number of wires, and is refused before they are followed.
    if (entry.definition != nullptr && entry.definition->fault.empty()) {
        for (const auto& [input, link] : entry.links) {
            if (!_entries[link.from].built) {
                return &link;
            }
        }
    }
    return nullptr;
}

void Linker::build_from(size_t first) {
    std::vector<size_t> path;
    if (!_entries[first].built) {
        path.push_back(first);
    }

    while (!path.empty()) {
        Entry& entry = _entries[path.back()];
        entry.entered = true;
        const Link* next = unbuilt_link(entry);
        if (next == nullptr) {
            build(entry);
            path.pop_back();
        } else if (_entries[next->from].entered) {
            refuse_loop(path, next->from);
        } else {
            path.push_back(next->from);
        }
    }
}

void Linker::build(Entry& entry) {
    std::vector<Wire> inputs;
    if (entry.definition != nullptr && entry.definition->fault.empty()) {
        for (const Input& input : entry.definition->inputs) {
            const auto link = entry.links.find(input.name);
            inputs.push_back(link != entry.links.end() ? Wire(value_of(link->second)) : Wire());
        }
    }

    if (entry.type() == "split") {
        if (!inputs.front()) {
            entry.refuse({.code = "GRF004", .message = "the input 'value' is not wired"});
        }
        entry.built = inputs.front();
        return;
    }

    const Json none;
    const Json* literals = entry.node->find("params");
    entry.built =
        _graph.add(entry.type(), literals != nullptr ? *literals : none, inputs, entry.origin());
}

Index Linker::value_of(const Link& link) {
    const Entry& entry = _entries[link.from];
    if (entry.type() != "split") {
        return *entry.built;
    }

    const uint32_t lanes = _graph[*entry.built].lanes;
    if (std::string_view("xyzw").find(link.out) >= lanes) {
        entry.refuse({.code = "GRF003",
                      .message = fmt::format("its input is {}, so it has no output '{}'",
                                             type_names[lanes], link.out)});
    }
    return _graph.add("swizzle", Json::object({{"mask", std::string(link.out)}}), {&entry.built, 1},
                      entry.origin());
}

void Linker::refuse_loop(std::span<const size_t> path, size_t again) const {
    std::string nodes = fmt::format("'{}'", _entries[again].id());
    for (auto step = path.rbegin();; ++step) {
        nodes += fmt::format(" -> '{}'", _entries[*step].id());
        if (*step == again) {
            break;
        }
    }
    _entries[again].refuse({.code = "GRF008", .message = "it is part of a loop: " + nodes});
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

Json read_shape(std::string_view text, const Origin& origin) {
    Json file = Json::parse(text, origin, "GRF001");
    file.check_format(1);
    if (const Json* kind = file.find("kind"); kind != nullptr && kind->string() != "shadergraph") {
        kind->refuse(fmt::format("this is a '{}', and not a 'shadergraph'", kind->string()));
    }
    static_cast<void>(file.at("target").choice(target_names));

    const std::span<const Json> nodes = list(file, "nodes");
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

    for (const Json& edge : list(file, "edges")) {
        for (const char* key : {"from", "out", "to", "in"}) {
            static_cast<void>(edge.at(key).string());
        }
    }
    for (const Json& comment : list(file, "comments")) {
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
        if (const Json* value = literals.find("value");
            value != nullptr && value->is(Json::Type::array) && term.lanes == 1) {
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
