#include "graph.hpp"

#include <sconce/cpp/names.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace sconce::shader_graph {
namespace {

constexpr std::array<std::string_view, 4> uniform_types = {"f32", "vec2<f32>", "vec3<f32>",
                                                           "vec4<f32>"};
constexpr std::array<std::string_view, 5> constant_types = {"", "const.float", "const.vec2",
                                                            "const.vec3", "const.vec4"};

void check_type(const Input& input, uint32_t lanes) {
    if (!input.lanes.empty() && std::count(input.lanes.begin(), input.lanes.end(), lanes) == 0) {
        fail({.code = "GRF006",
              .message = fmt::format("the input '{}' takes {}, and is given {}", input.name,
                                     input.types(), type_names[lanes])});
    }
}

/// An editor keeps a value when its type is changed, so a long list is cut, and a short one
/// repeats its last number.
Json lanes_of(const Json& value, uint32_t count) {
    const std::span<const Json> given =
        value.is(Json::Type::array) ? std::span(value.items()) : std::span(&value, 1);
    if (given.empty() || given.size() > 4) {
        value.refuse("a value has one to four numbers");
    }

    // The shortest spelling of the greatest float is above it, which both languages refuse.
    constexpr float greatest = 3.4e38F;
    std::array<float, 4> lanes{};
    for (size_t lane = 0; lane < count; ++lane) {
        lanes[lane] =
            std::clamp(given[std::min(lane, given.size() - 1)].real(), -greatest, greatest);
    }
    return Json::array_of(std::span(lanes).first(count));
}

void check_name(const Json& literal) {
    const std::string& name = literal.string();
    const auto control = [](unsigned char letter) { return letter < ' '; };
    if (name.size() > max_name_bytes || std::any_of(name.begin(), name.end(), control)) {
        literal.refuse(fmt::format("a name is one line of at most {} bytes", max_name_bytes));
    }
    if (name == "time" || name == "resolution") {
        literal.refuse(fmt::format("the name '{}' is reserved", name),
                       fmt::format("Rename the parameter, or use the node '{}'.", name));
    }
}

void settle_swizzle(Term& term) {
    const Json& literal = term.literals.at("mask");
    const std::string& mask = literal.string();
    const std::string_view letters = mask.find_first_of("rgba") == 0 ? "rgba" : "xyzw";
    if (mask.size() > 4 || mask.find_first_not_of(letters) != std::string::npos) {
        literal.refuse(fmt::format("'{}' is not a mask", mask),
                       "Write one to four letters, all from xyzw or all from rgba.");
    }

    std::string plain;
    for (const char letter : mask) {
        if (letters.find(letter) >= term.width) {
            literal.refuse(fmt::format("its input is {}, which has no lane '{}'",
                                       type_names[term.width], letter),
                           "Use a lane that the input has.");
        }
        plain += "xyzw"[letters.find(letter)];
    }
    term.lanes = static_cast<uint32_t>(plain.size());
    term.literals.set("mask", plain);
}

void settle_constant(Term& term) {
    const Json& value = term.literals.at("value");
    const bool color = term.definition->type() == "const.color" &&
                       (value.is(Json::Type::string) ||
                        (value.is(Json::Type::array) && value.items().size() == 3));
    term.literals.set("value", lanes_of(color ? Json::array_of(value.color()) : value, term.lanes));
}

void check_numbers(const Term& term) {
    for (const Json& declared : term.definition->literals.members()) {
        const Json& value = term.literals.at(declared.key());
        static_cast<void>(value.real());
        if (const Json* least = declared.find("minimum")) {
            static_cast<void>(value.integer(least->integer(INT32_MIN, INT32_MAX),
                                            declared.at("maximum").integer(INT32_MIN, INT32_MAX)));
        }
    }
}

/// Checks the literals, and finds the type where they decide it.
void settle(Term& term) {
    switch (term.definition->row.role) {
    case Role::constant:
        return settle_constant(term);
    case Role::swizzle:
        return settle_swizzle(term);
    case Role::map:
        return check_name(term.literals.at("name"));
    case Role::uniform:
        check_name(term.literals.at("name"));
        static_cast<void>(term.literals.at("instance").boolean());
        term.lanes = static_cast<uint32_t>(term.literals.at("type").choice(uniform_types)) + 1;
        term.literals.set("value", lanes_of(term.literals.at("value"), term.lanes));
        return;
    default:
        return check_numbers(term);
    }
}

} // namespace

Problem about_node(Problem problem, std::string_view type, const Origin& origin) {
    const std::string name = origin.node.empty() ? fmt::format("a node of type '{}'", type)
                             : type.empty()      ? fmt::format("node '{}'", origin.node)
                                                 : fmt::format("node '{}' ({})", origin.node, type);
    problem.message = fmt::format("{}: {}", name, problem.message);
    if (problem.origin.file.empty()) {
        problem.origin = origin;
    }
    problem.origin.node = origin.node;
    return problem;
}

Index Graph::add(std::string_view type, const Json& literals, std::span<const Wire> inputs,
                 const Origin& origin) {
    try {
        Term term{.definition = &_catalogue.at(type), .origin = origin};
        const Role role = term.definition->row.role;
        if (role == Role::split || role == Role::output) {
            fail({.code = "GRF002",
                  .message = "this type is only for files",
                  .fix = "In code, take a lane with swizzle, and give the outputs to emit."});
        }

        connect(term, inputs);
        read_literals(term, literals);
        fold(term);
        return keep(std::move(term));
    } catch (const Error& error) {
        fail(about_node(error.problem(), type, origin));
    }
}

void Graph::connect(Term& term, std::span<const Wire> inputs) {
    const std::vector<Input>& declared = term.definition->inputs;
    if (inputs.size() > declared.size()) {
        fail({.code = "GRF003",
              .message = fmt::format("it has {} inputs, and is given {}", declared.size(),
                                     inputs.size())});
    }

    for (size_t place = 0; place < declared.size(); ++place) {
        const Input& input = declared[place];
        const Wire wire = place < inputs.size() ? inputs[place] : std::nullopt;
        const Index source = wire ? *wire : fallback_of(input, term.origin);
        const uint32_t lanes = _terms[source].lanes;
        check_type(input, lanes);

        if (input.generic() && lanes > 1) {
            if (term.width > 1 && term.width != lanes) {
                fail({.code = "GRF006",
                      .message =
                          fmt::format("the input '{}' is {}, and an earlier one is {}", input.name,
                                      type_names[lanes], type_names[term.width])});
            }
            term.width = lanes;
        }
        term.inputs.push_back(source);
    }
    term.lanes = term.definition->result != 0 ? term.definition->result : term.width;
}

Index Graph::fallback_of(const Input& input, const Origin& origin) {
    if (input.fallback.is(Json::Type::null)) {
        fail({.code = "GRF004", .message = fmt::format("the input '{}' is not wired", input.name)});
    }
    if (input.fallback.is(Json::Type::number)) {
        const uint32_t lanes = input.lanes.empty() ? 1 : input.lanes.front();
        return add(constant_types[lanes], Json::object({{"value", input.fallback}}), {}, origin);
    }

    const Definition* leaf = _catalogue.find(input.fallback.string());
    if (leaf == nullptr || !leaf->inputs.empty()) {
        fail({.code = "GRF010",
              .message = fmt::format("the default of '{}' is no number and no leaf", input.name)});
    }
    return add(leaf->type(), {}, {}, origin);
}

void Graph::read_literals(Term& term, const Json& given) const {
    std::vector<std::string_view> known;
    for (const Json& declared : term.definition->literals.members()) {
        known.emplace_back(declared.key());
        const Json* value = given.is(Json::Type::null) ? nullptr : given.find(declared.key());
        const bool blank = value == nullptr || value->is(Json::Type::null) ||
                           (value->is(Json::Type::string) && value->string().empty());
        term.literals.set(declared.key(), blank ? declared.at("default") : *value);
    }
    if (!given.is(Json::Type::null)) {
        given.warn_of_unknown(_context, known, "GRF005", term.origin.node);
    }

    try {
        settle(term);
    } catch (Error& error) {
        error.problem().code = "GRF005";
        throw;
    }
}

/// A vector of constants is a constant, so that `vec2(1, 2)` in code is a file's `const.vec2`.
void Graph::fold(Term& term) const {
    if (term.definition->row.role != Role::vector) {
        return;
    }

    std::vector<Json> lanes;
    for (const Index input : term.inputs) {
        if (_terms[input].definition->row.role != Role::constant) {
            return;
        }
        const std::vector<Json>& part = _terms[input].literals.at("value").items();
        lanes.insert(lanes.end(), part.begin(), part.end());
    }
    term.definition = &_catalogue.at(constant_types[term.lanes]);
    term.inputs.clear();
    term.literals.set("value", Json::array(std::move(lanes)));
}

Index Graph::keep(Term term) {
    if (_terms.size() == max_nodes) {
        fail({.code = "GRF009",
              .message = fmt::format("a graph has at most {} nodes", max_nodes),
              .status = SCONCE_TOO_LARGE});
    }
    _terms.push_back(std::move(term));
    return static_cast<Index>(_terms.size() - 1);
}

void Graph::check_output(uint32_t target, size_t kind, Index value, const Origin& origin) const {
    try {
        if (kind == Outputs::position && target != SCONCE_GRAPH_MESH3D) {
            fail({.code = "GRF007", .message = "a sprite2d graph has no mesh vertex stage"});
        }
        check_type(_catalogue.at(output_types[kind]).inputs.front(), _terms[value].lanes);
    } catch (const Error& error) {
        fail(about_node(error.problem(), output_types[kind], origin));
    }
}

std::vector<Index> Graph::reach(std::span<const Wire> roots) const {
    std::vector<Index> order;
    std::vector<bool> seen(_terms.size());
    std::vector<std::pair<Index, size_t>> path; // A node, and how many inputs are done.
    const auto enter = [&](Index index) {
        if (!seen[index]) {
            seen[index] = true;
            path.emplace_back(index, 0);
        }
    };

    for (const Wire& root : roots) {
        if (root) {
            enter(*root);
        }
        while (!path.empty()) {
            auto& [index, done] = path.back();
            if (done < _terms[index].inputs.size()) {
                enter(_terms[index].inputs[done++]);
            } else {
                order.push_back(index);
                path.pop_back();
            }
        }
    }
    return order;
}

} // namespace sconce::shader_graph
