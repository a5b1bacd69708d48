#include "catalogue.hpp"

#include <sconce/cpp/names.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace sconce::shader_graph {
namespace {

std::string_view text_of(const char* text) {
    return text != nullptr ? text : "";
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    while (!text.empty()) {
        const size_t end = std::min(text.find(separator), text.size());
        if (end > 0) {
            parts.push_back(text.substr(0, end));
        }
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return parts;
}

uint32_t lanes_of(std::string_view type) {
    const auto found = std::find(type_names.begin() + 1, type_names.end(), type);
    if (found == type_names.end()) {
        fail({.message = fmt::format("'{}' is none of f32, vec2, vec3 and vec4", type)});
    }
    return static_cast<uint32_t>(found - type_names.begin());
}

Input read_input(std::string_view text) {
    Input input;
    if (const size_t equals = text.find('='); equals != std::string_view::npos) {
        const std::string given(text.substr(equals + 1));
        const bool number = given.find_first_of("-0123456789") == 0;
        input.fallback = number ? Json(Json::parse(given, {}, "GRF010").real()) : Json(given);
        text = text.substr(0, equals);
    }
    if (const size_t colon = text.find(':'); colon != std::string_view::npos) {
        for (const std::string_view type : split(text.substr(colon + 1), '|')) {
            input.lanes.push_back(lanes_of(type));
        }
        text = text.substr(0, colon);
    }
    input.name = text;
    return input;
}

void read_declarations(Definition& definition) {
    const sconce_graph_node& node = definition.row.node;
    if (node.glsl == nullptr && definition.row.role == Role::expression) {
        fail({.message = "it has no code"});
    }

    for (const std::string_view text : split(text_of(node.inputs), ' ')) {
        definition.inputs.push_back(read_input(text));
    }
    definition.result = node.result != nullptr ? lanes_of(node.result) : 0;
    if (node.literals != nullptr) {
        Json literals = Json::parse(node.literals, {}, "GRF010");
        for (const Json& literal : literals.members()) {
            static_cast<void>(literal.at("default"));
        }
        definition.literals = std::move(literals);
    }
}

Json array_of(std::span<const std::string_view> names) {
    Json array = Json::array();
    for (const std::string_view name : names) {
        array.items().emplace_back(std::string(name));
    }
    return array;
}

Json description_of(const Definition& definition) {
    Json inputs = Json::array();
    for (const Input& input : definition.inputs) {
        Json types = Json::array();
        for (const uint32_t lanes : input.lanes) {
            types.items().emplace_back(std::string(type_names[lanes]));
        }
        inputs.items().push_back(
            Json::object({{"name", input.name}, {"types", types}, {"default", input.fallback}}));
    }

    const sconce_graph_node& node = definition.row.node;
    Json stages = Json::array();
    for (size_t stage = 0; stage < stage_names.size(); ++stage) {
        if ((node.stages >> stage & 1U) != 0) {
            stages.items().emplace_back(stage_names[stage]);
        }
    }
    Json targets = Json::array();
    if ((node.stages & SCONCE_STAGE_SPRITE_COLOR) != 0) {
        targets.items().emplace_back("sprite2d");
    }
    if ((node.stages & ~SCONCE_STAGE_SPRITE_COLOR) != 0) {
        targets.items().emplace_back("mesh3d");
    }
    return Json::object({{"type", node.type},
                         {"summary", std::string(text_of(node.summary))},
                         {"stages", stages},
                         {"targets", targets},
                         {"inputs", inputs},
                         {"literals", definition.literals},
                         {"outputs", array_of(definition.output_names())},
                         {"result", node.result != nullptr ? Json(node.result) : Json()}});
}

} // namespace

std::string Input::types() const {
    std::string text;
    for (const uint32_t count : lanes) {
        text += fmt::format("{}{}", text.empty() ? "" : " or ", type_names[count]);
    }
    return text;
}

std::vector<std::string_view> Definition::input_names() const {
    std::vector<std::string_view> names;
    names.reserve(inputs.size());
    for (const Input& input : inputs) {
        names.emplace_back(input.name);
    }
    return names;
}

std::vector<std::string_view> Definition::output_names() const {
    if (row.role == Role::split) {
        return {"x", "y", "z", "w"};
    }
    if (row.role == Role::output) {
        return {};
    }
    return {"value"};
}

Catalogue::Catalogue(Context context) {
    for (const Row& row : built_in_nodes()) {
        add(row);
    }
    context.each<sconce_graph_node>([this](const sconce_graph_node& node) {
        if (node.type != nullptr) {
            add({.node = node});
        }
    });
}

void Catalogue::add(const Row& row) {
    Definition definition{.row = row};
    try {
        read_declarations(definition);
    } catch (const Error& error) {
        definition.fault = error.what();
    }

    const auto [place, fresh] = _places.emplace(definition.type(), _definitions.size());
    if (fresh) {
        _definitions.push_back(std::move(definition));
    } else if (place->second >= built_in_nodes().size()) {
        _definitions[place->second] = std::move(definition);
    }
}

const Definition* Catalogue::find(std::string_view type) const {
    const auto place = _places.find(type);
    return place != _places.end() ? &_definitions[place->second] : nullptr;
}

const Definition& Catalogue::at(std::string_view type) const {
    const Definition* definition = find(type);
    if (definition == nullptr) {
        std::vector<std::string_view> types;
        types.reserve(_places.size());
        for (const auto& [name, place] : _places) {
            types.push_back(name);
        }
        const bool close = !nearest_name(type, types).empty();
        fail({.code = "GRF002",
              .message = fmt::format("no loaded plugin has the type '{}'", type),
              .fix = close ? suggest_name(type, types) : ""});
    }
    if (!definition->fault.empty()) {
        fail({.code = "GRF010",
              .message = "its plugin declares this type wrongly: " + definition->fault});
    }
    return *definition;
}

Json Catalogue::describe() const {
    Json all = Json::array();
    for (size_t place = 0; place < _definitions.size(); ++place) {
        if (_definitions[place].fault.empty()) {
            all.items()
                .emplace_back(description_of(_definitions[place]))
                .set("group", std::string(group_at(place)));
        }
    }
    return all;
}

std::string Catalogue::fingerprint() const {
    std::string text;
    for (const Definition& definition : std::span(_definitions).subspan(built_in_nodes().size())) {
        const sconce_graph_node& node = definition.row.node;
        text += fmt::format("{}\n{}\n{}\n", description_of(definition).dump(), text_of(node.glsl),
                            text_of(node.wgsl));
        for (const auto* helper = node.helpers; helper != nullptr && helper->glsl != nullptr;
             ++helper) {
            text += helper->glsl;
        }
    }
    return text;
}

} // namespace sconce::shader_graph
