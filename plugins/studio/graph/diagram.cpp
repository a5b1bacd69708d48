#include "graph/diagram.hpp"

#include "graph/arrangement.hpp"

#include <algorithm>

namespace sconce::studio::graph {
namespace {

constexpr float foot_height = 4;

std::vector<std::string> strings_of(const Json& array) {
    std::vector<std::string> strings;
    strings.reserve(array.items().size());
    for (const Json& item : array.items()) {
        strings.push_back(item.string());
    }
    return strings;
}

std::string text_of(const Json* value) {
    if (value == nullptr || value->is(Json::Type::null)) {
        return {};
    }
    return value->plain();
}

ImVec2 pair_of(const Json* pair, ImVec2 otherwise = {}) {
    return pair != nullptr ? ImVec2(pair->items()[0].real(), pair->items()[1].real()) : otherwise;
}

Node read_node(const Json& written, const Json& reviewed, std::span<const NodeType> catalogue) {
    const std::string& type = written.at("type").string();
    const auto known = std::find_if(catalogue.begin(), catalogue.end(),
                                    [&](const NodeType& each) { return each.name == type; });
    const Json* params = written.find("params");
    Node node{.id = written.at("id").string(),
              .type = known != catalogue.end() ? *known : NodeType{.name = type},
              .params = params != nullptr ? *params : Json::object(),
              .position = pair_of(written.find("pos")),
              .placed = written.find("pos") != nullptr,
              .reached = reviewed.at("reached").boolean(),
              .result = text_of(reviewed.find("result"))};
    node.wires.resize(node.type.inputs.size());
    return node;
}

std::optional<size_t> output_of(Node& node, const std::string& name) {
    std::vector<std::string>& outputs = node.type.outputs;
    const auto index =
        static_cast<size_t>(std::find(outputs.begin(), outputs.end(), name) - outputs.begin());
    if (index == outputs.size() && node.type.group.empty()) {
        outputs.push_back(name);
    }
    return index < outputs.size() ? std::optional(index) : std::nullopt;
}

std::optional<size_t> input_of(Node& node, const std::string& name) {
    std::vector<NodeType::Input>& inputs = node.type.inputs;
    const auto named = [&](const NodeType::Input& input) { return input.name == name; };
    const auto index =
        static_cast<size_t>(std::find_if(inputs.begin(), inputs.end(), named) - inputs.begin());
    if (index == inputs.size() && node.type.group.empty()) {
        inputs.push_back({name});
        node.wires.emplace_back();
    }
    return index < inputs.size() ? std::optional(index) : std::nullopt;
}

void read_wires(Diagram& diagram) {
    const std::span<const Json> edges = diagram.listed("edges");
    for (size_t edge = 0; edge < edges.size(); ++edge) {
        const auto from = diagram.find(edges[edge].at("from").string());
        const auto to = diagram.find(edges[edge].at("to").string());
        const auto output =
            from ? output_of(diagram.nodes[*from], edges[edge].at("out").string()) : std::nullopt;
        const auto input =
            to ? input_of(diagram.nodes[*to], edges[edge].at("in").string()) : std::nullopt;
        if (output && input) {
            diagram.nodes[*to].wires[*input] = diagram.wires.size();
            diagram.wires.push_back({edge, {*from, *output, true}, {*to, *input, false}});
        } else {
            diagram.stray_edges.push_back(edge);
        }
    }
}

/// Puts those that the file does not place below those that it does.
void place_the_rest(Diagram& diagram) {
    const auto placed = [](const Node& node) { return node.placed; };
    if (std::all_of(diagram.nodes.begin(), diagram.nodes.end(), placed)) {
        return;
    }

    float top = 0;
    for (const Node& node : diagram.nodes) {
        top = node.placed ? std::max(top, node.position.y + node.height() + node_gap) : top;
    }
    const std::vector<ImVec2> positions = arrangement_of(diagram);
    for (size_t place = 0; place < positions.size(); ++place) {
        if (Node& node = diagram.nodes[place]; !node.placed) {
            node.position = {positions[place].x, positions[place].y + top};
        }
    }
}

} // namespace

Box Box::between(ImVec2 one, ImVec2 other) {
    return Box{one, one}.with({other, other});
}

Box Box::with(const Box& other) const {
    return {{std::min(min.x, other.min.x), std::min(min.y, other.min.y)},
            {std::max(max.x, other.max.x), std::max(max.y, other.max.y)}};
}

std::vector<NodeType> read_catalogue(const Json& catalogue) {
    std::vector<NodeType> types;
    for (const Json& row : catalogue.items()) {
        NodeType type{.name = row.at("type").string(),
                      .group = row.at("group").string(),
                      .summary = row.at("summary").string(),
                      .result = text_of(row.find("result")),
                      .targets = strings_of(row.at("targets")),
                      .outputs = strings_of(row.at("outputs")),
                      .literals = row.at("literals")};
        std::erase(type.summary, '`');
        for (const Json& input : row.at("inputs").items()) {
            std::string taken;
            for (const Json& name : input.at("types").items()) {
                taken += (taken.empty() ? "" : " or ") + name.string();
            }
            type.inputs.push_back(
                {input.at("name").string(), taken, text_of(input.find("default"))});
        }
        types.push_back(std::move(type));
    }
    return types;
}

std::vector<Fault> read_faults(const Json& review) {
    std::vector<Fault> faults;
    for (const Json& fault : review.at("faults").items()) {
        faults.push_back({fault.at("code").string(), fault.at("message").string(),
                          fault.at("fix").string(), strings_of(fault.at("nodes")),
                          fault.at("blocks").boolean()});
    }
    return faults;
}

size_t Node::output_rows() const {
    return type.outputs.size() > 1 ? type.outputs.size() : 0;
}

float Node::height() const {
    const size_t literals = type.literals.members().size();
    const bool bare = literals == 0 && type.inputs.empty() && output_rows() == 0;
    return bare ? title_height : literal_y(literals) + foot_height;
}

float Node::input_y(size_t input) const {
    return title_height + (static_cast<float>(input) + 0.5F) * row_height + foot_height / 2;
}

float Node::output_y(size_t output) const {
    return output_rows() == 0 ? title_height / 2 : input_y(output);
}

float Node::literal_y(size_t literal) const {
    return input_y(std::max(type.inputs.size(), output_rows()) + literal) - row_height / 2;
}

Diagram Diagram::read(Json file, const Json& review, std::span<const NodeType> catalogue) {
    Diagram diagram{.file = std::move(file), .faults = read_faults(review)};
    diagram.target = diagram.file.at("target").string();
    for (const Json& node : diagram.listed("nodes")) {
        const size_t place = diagram.nodes.size();
        diagram.nodes.push_back(read_node(node, review.at("nodes").items().at(place), catalogue));
        diagram.places.emplace(diagram.nodes.back().id, place);
    }
    read_wires(diagram);
    place_the_rest(diagram);

    for (const Json& written : diagram.listed("comments")) {
        diagram.comments.push_back({text_of(written.find("text")), pair_of(written.find("pos")),
                                    pair_of(written.find("size"), Comment().size)});
    }
    for (size_t fault = 0; fault < diagram.faults.size(); ++fault) {
        for (const std::string& id : diagram.faults[fault].nodes) {
            if (const auto place = diagram.find(id)) {
                diagram.nodes[*place].faults.push_back(fault);
            }
        }
    }
    return diagram;
}

std::span<const Json> Diagram::listed(std::string_view key) const {
    const Json* list = file.find(key);
    return list != nullptr ? std::span(list->items()) : std::span<const Json>();
}

std::optional<size_t> Diagram::find(std::string_view id) const {
    const auto found = places.find(id);
    return found != places.end() ? std::optional(found->second) : std::nullopt;
}

Box Diagram::bounds() const {
    std::optional<Box> all;
    for (const Node& node : nodes) {
        all = node.box().with(all.value_or(node.box()));
    }
    for (const Comment& comment : comments) {
        all = comment.box().with(all.value_or(comment.box()));
    }
    return all.value_or(Box());
}

} // namespace sconce::studio::graph
