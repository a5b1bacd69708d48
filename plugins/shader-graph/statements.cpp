#include "statements.hpp"

#include <fmt/core.h>

#include <array>
#include <vector>

namespace sconce::shader_graph {
namespace {

/// SPIRV-Cross takes time in the square of a function's variables. Past this many statements, GLSL
/// uses a variable again once its value is no longer needed.
constexpr size_t most_read_by_people = 256;

size_t number_of(std::string_view word) {
    return std::stoul(std::string(word));
}

/// For each statement, those whose values it is the last to need.
std::vector<std::vector<size_t>> last_uses(std::span<const Statement> statements,
                                           std::initializer_list<std::string*> results) {
    std::vector<std::vector<size_t>> ended(statements.size() + 1);
    std::vector<bool> needed(statements.size());
    const auto note = [&](const std::string& code, size_t user) {
        expand(code, [&](std::string_view word) {
            if (const size_t used = number_of(word); !needed.at(used)) {
                needed[used] = true;
                ended[user].push_back(used);
            }
            return "";
        });
    };

    for (const std::string* result : results) {
        note(*result, statements.size());
    }
    for (size_t user = statements.size(); user-- > 0;) {
        note(statements[user].expression, user);
    }
    return ended;
}

} // namespace

std::string_view type_name(Language language, uint32_t lanes) {
    constexpr std::array<std::string_view, 5> glsl = {"sampler2D", "float", "vec2", "vec3", "vec4"};
    constexpr std::array<std::string_view, 5> wgsl = {"texture_2d<f32>", "f32", "vec2<f32>",
                                                      "vec3<f32>", "vec4<f32>"};
    return language == Language::glsl ? glsl[lanes] : wgsl[lanes];
}

std::string print_statements(std::span<const Statement> statements,
                             std::initializer_list<std::string*> results, Language language) {
    const bool reuses = language == Language::glsl && statements.size() > most_read_by_people;
    const std::vector<std::vector<size_t>> ended = last_uses(statements, results);
    std::array<std::vector<std::string>, 5> spare; // By lanes.
    std::vector<std::string> variables;
    const auto variable_of = [&](std::string_view word) { return variables.at(number_of(word)); };

    std::string text;
    for (const auto& [lanes, code] : statements) {
        const std::string expression = expand(code, variable_of);
        for (const size_t used : ended[variables.size()]) {
            spare[statements[used].lanes].push_back(variables[used]);
        }

        if (reuses && !spare[lanes].empty()) {
            variables.push_back(std::move(spare[lanes].back()));
            spare[lanes].pop_back();
            text += fmt::format("    {} = {};\n", variables.back(), expression);
            continue;
        }
        const std::string& name = variables.emplace_back(fmt::format("n{}", variables.size() + 1));
        const std::string_view type = type_name(language, lanes);
        text += language == Language::glsl
                    ? fmt::format("    {} {} = {};\n", type, name, expression)
                    : fmt::format("    let {}: {} = {};\n", name, type, expression);
    }

    for (std::string* result : results) {
        *result = expand(*result, variable_of);
    }
    return text;
}

} // namespace sconce::shader_graph
