#include "graph/changes.hpp"

#include <fmt/core.h>

#include <cmath>

namespace sconce::studio::graph {
namespace {

/// Each edit parses the document again, so past this many, whole lists are written instead.
constexpr size_t most_edits = 64;

Json pair_of(ImVec2 point) {
    return Json::array({std::round(point.x) + 0.0F, std::round(point.y) + 0.0F});
}

Json edge_of(const std::string& from, const std::string& out, const std::string& to,
             const std::string& in) {
    return Json::object({{"from", from}, {"out", out}, {"to", to}, {"in", in}});
}

} // namespace

Json fragment_of(const Diagram& diagram, const Chosen& chosen) {
    std::vector<Json> nodes;
    for (size_t place = 0; place < diagram.nodes.size(); ++place) {
        if (chosen.nodes.contains(diagram.nodes[place].id)) {
            nodes.emplace_back(diagram.listed("nodes")[place])
                .set("pos", pair_of(diagram.nodes[place].position));
        }
    }

    std::vector<Json> edges;
    for (const Json& edge : diagram.listed("edges")) {
        if (chosen.nodes.contains(edge.at("from").string()) &&
            chosen.nodes.contains(edge.at("to").string())) {
            edges.push_back(edge);
        }
    }

    std::vector<Json> comments;
    comments.reserve(chosen.comments.size());
    for (const size_t index : chosen.comments) {
        comments.push_back(diagram.listed("comments")[index]);
    }
    return Json::object({{"format", 1},
                         {"kind", "shadergraph"},
                         {"target", diagram.target},
                         {"nodes", Json::array(std::move(nodes))},
                         {"edges", Json::array(std::move(edges))},
                         {"comments", Json::array(std::move(comments))}});
}

Changes::Changes(const Diagram& diagram) : _diagram(diagram), _file(diagram.file) {
    for (size_t node = 0; node < diagram.nodes.size(); ++node) {
        _ids.insert(diagram.nodes[node].id);
        if (!diagram.nodes[node].placed) {
            place(node, diagram.nodes[node].position);
        }
    }
    for (const Json& comment : diagram.listed("comments")) {
        if (const Json* id = comment.find("id", Json::Type::string)) {
            _ids.insert(id->string());
        }
    }
}

void Changes::set(const char* list, size_t index, const char* key, Json value) {
    Json& item = _file.find(list)->items()[index];
    if (const Json* old = item.find(key); old != nullptr && old->dump() == value.dump()) {
        return;
    }
    item.set(key, value);
    _edits.push_back(
        {SCONCE_EDIT_SET, fmt::format("/{}/{}/{}", list, index, key), std::move(value)});
    _touched.insert(list);
}

void Changes::append(const char* list, Json item) {
    if (_file.find(list) == nullptr) {
        _edits.push_back(
            {SCONCE_EDIT_SET, fmt::format("/{}", list), _file.set(list, Json::array())});
    }
    _file.find(list)->items().push_back(item);
    _edits.push_back({SCONCE_EDIT_ADD, fmt::format("/{}/-", list), std::move(item)});
    _touched.insert(list);
}

void Changes::erase(const char* list, const std::set<size_t>& indices) {
    for (const size_t index : std::vector(indices.rbegin(), indices.rend())) {
        std::vector<Json>& items = _file.find(list)->items();
        items.erase(items.begin() + static_cast<ptrdiff_t>(index));
        _edits.push_back({SCONCE_EDIT_REMOVE, fmt::format("/{}/{}", list, index)});
        _touched.insert(list);
    }
}

std::string Changes::fresh_id(std::string stem) {
    stem.erase(0, stem.rfind('.') + 1);
    std::string id = stem;
    for (int number = 2; id.empty() || !_ids.insert(id).second; ++number) {
        id = fmt::format("{}-{}", stem, number);
    }
    return id;
}

void Changes::wire(const std::string& from, const std::string& out, Pin to) {
    const Node& node = _diagram.nodes[to.node];
    if (const std::optional<size_t> held = node.wires[to.index]) {
        set("edges", _diagram.wires[*held].edge, "from", from);
        set("edges", _diagram.wires[*held].edge, "out", out);
    } else {
        append("edges", edge_of(from, out, node.id, node.type.inputs[to.index].name));
    }
}

std::string Changes::add_node(const NodeType& type, ImVec2 position, std::optional<Pin> pin) {
    std::string id = fresh_id(type.name);
    append("nodes", Json::object({{"id", id}, {"type", type.name}, {"pos", pair_of(position)}}));

    if (pin && pin->output && !type.inputs.empty()) {
        const auto required = [](const NodeType::Input& input) { return input.fallback.empty(); };
        const auto input = std::find_if(type.inputs.begin(), type.inputs.end(), required);
        const Node& from = _diagram.nodes[pin->node];
        append("edges", edge_of(from.id, from.type.outputs[pin->index], id,
                                (input != type.inputs.end() ? *input : type.inputs[0]).name));
    } else if (pin && !pin->output && !type.outputs.empty()) {
        wire(id, type.outputs[0], *pin);
    }
    return id;
}

void Changes::place(size_t node, ImVec2 position) {
    set("nodes", node, "pos", pair_of(position));
}

void Changes::set_literal(size_t node, const std::string& name, Json value) {
    Json params = _diagram.nodes[node].params;
    params.set(name, std::move(value));
    set("nodes", node, "params", std::move(params));
}

void Changes::connect(Pin one, Pin other, std::optional<size_t> moved) {
    const Pin from = one.output ? one : other;
    const Pin to = one.output ? other : one;
    const Node& source = _diagram.nodes[from.node];
    wire(source.id, source.type.outputs[from.index], to);

    const std::optional<size_t> held = _diagram.nodes[to.node].wires[to.index];
    if (moved && (!held || _diagram.wires[*held].edge != *moved)) {
        erase("edges", {*moved});
    }
}

void Changes::cut(std::span<const size_t> edges) {
    erase("edges", {edges.begin(), edges.end()});
}

void Changes::add_comment(const Comment& comment) {
    append("comments", Json::object({{"id", fresh_id("comment")},
                                     {"text", comment.text},
                                     {"pos", pair_of(comment.position)},
                                     {"size", pair_of(comment.size)}}));
}

void Changes::set_comment(size_t index, const Comment& comment) {
    set("comments", index, "text", comment.text);
    set("comments", index, "pos", pair_of(comment.position));
    set("comments", index, "size", pair_of(comment.size));
}

void Changes::set_target(const std::string& target) {
    _edits.push_back({SCONCE_EDIT_SET, "/target", _file.set("target", target)});
    _touched.insert("target");
}

void Changes::move(const Chosen& chosen, ImVec2 offset) {
    for (const std::string& id : chosen.nodes) {
        if (const std::optional<size_t> node = _diagram.find(id)) {
            place(*node, _diagram.nodes[*node].position + offset);
        }
    }
    for (const size_t index : chosen.comments) {
        set("comments", index, "pos", pair_of(_diagram.comments[index].position + offset));
    }
}

void Changes::remove(const Chosen& chosen) {
    std::set<size_t> edges;
    const std::span<const Json> written = _diagram.listed("edges");
    for (size_t edge = 0; edge < written.size(); ++edge) {
        if (chosen.nodes.contains(written[edge].at("from").string()) ||
            chosen.nodes.contains(written[edge].at("to").string())) {
            edges.insert(edge);
        }
    }

    std::set<size_t> nodes;
    for (const std::string& id : chosen.nodes) {
        if (const std::optional<size_t> node = _diagram.find(id)) {
            nodes.insert(*node);
        }
    }
    erase("edges", edges);
    erase("nodes", nodes);
    erase("comments", chosen.comments);
}

Chosen Changes::paste(const Diagram& fragment, ImVec2 corner) {
    const ImVec2 offset = corner - fragment.bounds().min;
    Chosen pasted;
    std::vector<std::string> ids;
    for (size_t place = 0; place < fragment.nodes.size(); ++place) {
        Json node = fragment.listed("nodes")[place];
        node.set("id", ids.emplace_back(fresh_id(fragment.nodes[place].type.name)));
        node.set("pos", pair_of(fragment.nodes[place].position + offset));
        append("nodes", std::move(node));
        pasted.nodes.insert(ids.back());
    }

    for (const Wire& wire : fragment.wires) {
        Json edge = fragment.listed("edges")[wire.edge];
        edge.set("from", ids[wire.from.node]);
        edge.set("to", ids[wire.to.node]);
        append("edges", std::move(edge));
    }
    for (Comment comment : fragment.comments) {
        pasted.comments.insert(_diagram.comments.size() + pasted.comments.size());
        comment.position = comment.position + offset;
        add_comment(comment);
    }
    return pasted;
}

std::vector<Edit> Changes::edits() const {
    if (_edits.size() <= most_edits) {
        return _edits;
    }

    std::vector<Edit> whole;
    whole.reserve(_touched.size());
    for (const std::string& key : _touched) {
        whole.push_back({SCONCE_EDIT_SET, "/" + key, _file.at(key)});
    }
    return whole;
}

} // namespace sconce::studio::graph
