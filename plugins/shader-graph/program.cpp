#include "program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace sconce::shader_graph {
namespace {

constexpr size_t max_instance_parameters = 16;
constexpr size_t max_numbers = 1000;
/// Of a stage's 16 samplers, the domains keep the others.
constexpr size_t max_textures = 8;

/// What every mesh graph shares with builtin:PBR, so that the same overrides reach both.
std::optional<Parameter> shared_parameter(std::string_view name) {
    const std::string text(name);
    if (name == "BaseColorMap") {
        return Parameter{.name = text};
    }
    if (name == "BaseColor") {
        return Parameter{text, 4, {1, 1, 1, 1}, true, true};
    }
    if (name == "Emissive") {
        return Parameter{text, 4, {0, 0, 0, 1}, true, true};
    }
    if (name == "Metallic" || name == "Roughness") {
        return Parameter{text, 1, {1}, true};
    }
    return std::nullopt;
}

/// What a `uniform` or a `mapSample` declares.
Parameter parameter_of(const Term& term) {
    Parameter parameter{.name = term.literals.at("name").string()};
    if (term.definition->row.role == Role::uniform) {
        parameter.lanes = term.lanes;
        parameter.instance = term.literals.at("instance").boolean();
        term.literals.at("value").reals(std::span(parameter.value).first(term.lanes));
    }
    return parameter;
}

/// Both languages read it as a float.
std::string number_text(float number) {
    std::string text = fmt::format("{}", number);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

class Lowering {
public:
    Lowering(const Graph& graph, const Outputs& outputs, Language language, Program& program);

    /// Ends a stage, and gives its code. Each `$n` of `results` becomes that statement's variable.
    std::string finish(std::initializer_list<std::string*> results);
    void begin(uint32_t stage) { _stage = stage; }
    /// Emits what a value needs, and gives its `$n`.
    std::string value_of(Index root);
    /// The same for a node that has no inputs and is not in the graph.
    std::string leaf(std::string_view type);
    /// Uses one of builtin:PBR's parameters. A node that has its name gives it its default, or
    /// keeps that name to itself if its type is another.
    std::string shared(std::string_view name);

private:
    std::string emit(const Term& term);
    [[nodiscard]] Code code_of(const Term& term) const;
    std::string expression_of(const Term& term);
    std::string meaning_of(const Term& term, std::string_view word);
    void add_helpers(const Term& term);
    std::string use(const Parameter& wanted);
    void declare(Parameter parameter);

    const Graph& _graph;
    Language _language;
    Program& _program;
    uint32_t _stage = 0;
    std::vector<Statement> _body;
    std::unordered_map<Index, std::string> _variables;
    std::unordered_map<std::string, std::string> _computed; ///< Variables, by their expressions.
    std::unordered_set<std::string> _helpers;
    std::unordered_map<std::string, size_t> _parameters;
    std::unordered_map<std::string, Parameter> _authored; ///< What the nodes declare.
    uint32_t _textures = 0;
    uint32_t _numbers = 0;
    uint32_t _instances = 0;
};

Lowering::Lowering(const Graph& graph, const Outputs& outputs, Language language, Program& program)
    : _graph(graph), _language(language), _program(program) {
    for (const Index index : graph.reach(outputs.wires)) {
        const Role role = graph[index].definition->row.role;
        if (role == Role::uniform || role == Role::map) {
            const Parameter parameter = parameter_of(graph[index]);
            _authored.emplace(parameter.name, parameter);
        }
    }
}

std::string Lowering::shared(std::string_view name) {
    Parameter parameter = *shared_parameter(name);
    auto authored = _authored.find(parameter.name);
    while (authored != _authored.end() && authored->second.lanes != parameter.lanes) {
        authored = _authored.find(parameter.name.insert(0, "Mesh"));
    }
    if (authored != _authored.end()) {
        parameter.value = authored->second.value;
    }
    return use(parameter);
}

std::string Lowering::finish(std::initializer_list<std::string*> results) {
    _variables.clear();
    _computed.clear();
    return print_statements(std::exchange(_body, {}), results, _language);
}

std::string Lowering::value_of(Index root) {
    const Wire roots[] = {root};
    for (const Index index : _graph.reach(roots)) {
        if (!_variables.contains(index)) {
            std::string variable = emit(_graph[index]);
            _variables.emplace(index, std::move(variable));
        }
    }
    return _variables.at(root);
}

std::string Lowering::leaf(std::string_view type) {
    const Definition& definition = _graph.catalogue().at(type);
    return emit({.definition = &definition, .lanes = definition.result});
}

// Constants get variables too: WGSL refuses a constant expression that divides by zero.
std::string Lowering::emit(const Term& term) {
    try {
        if ((term.definition->row.node.stages & _stage) == 0) {
            fail({.code = "GRF007",
                  .message = fmt::format("it cannot be used in the {} stage",
                                         stage_names[std::countr_zero(_stage)])});
        }

        const auto [place, fresh] = _computed.try_emplace(expression_of(term));
        if (fresh) {
            add_helpers(term);
            place->second = fmt::format("${}", _body.size());
            _body.push_back({term.lanes, place->first});
        }
        return place->second;
    } catch (const Error& error) {
        fail(about_node(error.problem(), term.definition->type(), term.origin));
    }
}

Code Lowering::code_of(const Term& term) const {
    const Row& row = term.definition->row;
    if (row.scalar.glsl != nullptr && term.width == 1) {
        return row.scalar;
    }
    if (row.vertex.glsl != nullptr && _stage == SCONCE_STAGE_MESH_VERTEX) {
        return row.vertex;
    }
    return row.mesh.glsl != nullptr && _program.mesh ? row.mesh
                                                     : Code{row.node.glsl, row.node.wgsl};
}

std::string Lowering::expression_of(const Term& term) {
    if (term.definition->row.role == Role::constant) {
        std::vector<std::string> lanes;
        for (const Json& lane : term.literals.at("value").items()) {
            lanes.push_back(number_text(lane.real()));
        }
        return term.lanes == 1 ? lanes.front()
                               : fmt::format("{}({})", type_name(_language, term.lanes),
                                             fmt::join(lanes, ", "));
    }

    const Code code = code_of(term);
    return expand(_language == Language::wgsl && code.wgsl != nullptr ? code.wgsl : code.glsl,
                  [&](std::string_view word) { return meaning_of(term, word); });
}

std::string Lowering::meaning_of(const Term& term, std::string_view word) {
    const Definition& definition = *term.definition;
    if (word == "T" || word == "R") {
        return std::string(type_name(_language, word == "T" ? term.width : term.lanes));
    }
    if (word == "N") {
        return std::to_string(term.width);
    }

    for (size_t place = 0; place < term.inputs.size(); ++place) {
        if (const Input& input = definition.inputs[place]; input.name == word) {
            const std::string& variable = _variables.at(term.inputs[place]);
            const bool narrow = input.generic() && _graph[term.inputs[place]].lanes < term.width;
            return narrow ? fmt::format("{}({})", type_name(_language, term.width), variable)
                          : variable;
        }
    }

    const Json* literal = term.literals.find(word);
    if (literal == nullptr) {
        if (!shared_parameter(word)) {
            fail({.code = "GRF010", .message = fmt::format("its code has an unknown ${}", word)});
        }
        return shared(word);
    }

    switch (definition.row.role) {
    case Role::swizzle:
        return literal->string();
    case Role::map:
    case Role::uniform:
        return use(parameter_of(term));
    default:
        return fmt::format("({})", number_text(literal->real()));
    }
}

void Lowering::add_helpers(const Term& term) {
    for (const auto* helper = term.definition->row.node.helpers;
         helper != nullptr && helper->glsl != nullptr; ++helper) {
        if (helper->wgsl == nullptr) {
            fail({.code = "GRF010", .message = "one of its helpers has no WGSL"});
        }

        std::string text = expand(_language == Language::glsl ? helper->glsl : helper->wgsl,
                                  [&](std::string_view word) { return meaning_of(term, word); });
        if (const auto [place, fresh] = _helpers.insert(std::move(text)); fresh) {
            _program.helpers += *place + "\n";
        }
    }
}

std::string Lowering::use(const Parameter& wanted) {
    const auto [place, fresh] = _parameters.try_emplace(wanted.name, _program.parameters.size());
    if (fresh) {
        declare(wanted);
    }

    Parameter& parameter = _program.parameters[place->second];
    if (parameter.lanes != wanted.lanes) {
        const auto kind = [](uint32_t lanes) {
            return lanes > 0 ? type_names[lanes] : "a texture";
        };
        fail({.code = "GRF006",
              .message = fmt::format("the parameter '{}' is {} here, and {} elsewhere", wanted.name,
                                     kind(wanted.lanes), kind(parameter.lanes)),
              .fix = "Rename one of the two, or give them one type."});
    }
    parameter.color = parameter.color || wanted.color;
    if (wanted.instance && !std::exchange(parameter.instance, true) &&
        ++_instances > max_instance_parameters) {
        fail({.code = "GRF009",
              .message = fmt::format("a shader has at most {} instance parameters",
                                     max_instance_parameters)});
    }

    if (_language == Language::glsl) {
        return parameter.symbol;
    }
    return parameter.lanes > 0 ? "parameters." + parameter.symbol
                               : fmt::format("{0}, {0}_sampler", parameter.symbol);
}

void Lowering::declare(Parameter parameter) {
    parameter.instance = false; // `use` counts them.
    parameter.number = parameter.lanes > 0 ? ++_numbers : ++_textures;
    if (_numbers > max_numbers || _textures > max_textures) {
        fail({.code = "GRF009",
              .message = fmt::format("a graph has at most {} textures and {} other parameters",
                                     max_textures, max_numbers)});
    }

    // The number makes it unique and no keyword. The letters are only for whoever reads the code.
    parameter.symbol = fmt::format("{}{}", parameter.lanes > 0 ? "p" : "map", parameter.number);
    if (parameter.lanes > 0) {
        parameter.symbol += '_';
        std::copy_if(parameter.name.begin(), parameter.name.end(),
                     std::back_inserter(parameter.symbol), is_letter_or_digit);
    }
    _program.parameters.push_back(std::move(parameter));
}

} // namespace

Program lower(const Graph& graph, const Outputs& outputs, Language language) {
    Program program{.mesh = outputs.mesh()};
    Lowering lowering(graph, outputs, language, program);

    lowering.begin(program.mesh ? SCONCE_STAGE_MESH_COLOR : SCONCE_STAGE_SPRITE_COLOR);
    if (const Wire color = outputs.wires[Outputs::color]) {
        const std::string value = lowering.value_of(*color);
        program.color = graph[*color].lanes == 4
                            ? value
                            : fmt::format("{}({}, 1.0)", type_name(language, 4), value);
    } else if (program.mesh) {
        program.surface = {lowering.leaf("surface"), lowering.leaf("emissive"),
                           lowering.shared("Metallic"), lowering.shared("Roughness"),
                           language == Language::wgsl ? lowering.leaf("light") : ""};
    } else if (language == Language::wgsl) {
        program.color = lowering.leaf("surface");
    }
    if (const Wire clip = outputs.wires[Outputs::clip]) {
        program.clip = lowering.value_of(*clip);
    }
    program.fragment = lowering.finish({&program.color, &program.clip, &program.surface.color,
                                        &program.surface.emissive, &program.surface.light});

    if (const Wire position = outputs.wires[Outputs::position]) {
        lowering.begin(SCONCE_STAGE_MESH_VERTEX);
        program.position = lowering.value_of(*position);
        program.vertex = lowering.finish({&program.position});
    }
    return program;
}

} // namespace sconce::shader_graph
