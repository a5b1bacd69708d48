#include "generated_code.hpp"

#include <sconce/cpp/material_references.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace sconce::shader_compiler {
namespace {

std::string_view type_of(const ShaderParameter& parameter) {
    return parameter_type_names[static_cast<size_t>(parameter.type)];
}

/// Its offset is all that the runtime knows a member by, so the name is free to change.
std::string member_of(const ShaderParameter& parameter) {
    return fmt::format("sconce_material_at{}", parameter.offset);
}

/// The parameter's value, from the words that start at `sconce_next_word`.
std::string override_of(const ShaderParameter& parameter) {
    const std::string first = "sconce_override_word(sconce_next_word)";
    if (parameter.type == ParameterType::integer) {
        return fmt::format("int({})", first);
    }
    if (parameter.type == ParameterType::boolean) {
        return first + " != 0u";
    }
    if (parameter.type == ParameterType::real) {
        return fmt::format("uintBitsToFloat({})", first);
    }

    std::string words = first;
    for (uint32_t lane = 1; lane < lane_count(parameter.type); ++lane) {
        words += fmt::format(", sconce_override_word(sconce_next_word + {}u)", lane);
    }
    return fmt::format("uintBitsToFloat(u{}({}))", type_of(parameter), words);
}

/// Both sides of each `&&` and `?:` are plain names, or glslang would make a branch of it.
void add_overrides(std::vector<ListedLine>& lines, const Declarations& declarations,
                   Loading loading) {
    lines.push_back({"uint sconce_mask = sconce_override_mask();"});
    lines.push_back({"uint sconce_next_word = 0u;"});
    lines.push_back({"bool sconce_taken;"});

    size_t number = 0;
    for (const auto& [parameter, origin, file] : declarations.parameters()) {
        if (!parameter.instance) {
            continue;
        }

        lines.push_back({fmt::format("sconce_taken = (sconce_mask & {}u) != 0u;", 1U << number)});
        lines.push_back({fmt::format("sconce_taken = {} && sconce_taken;", override_hint(number))});
        if (!loading.only_expand || parameter.expands) {
            lines.push_back({fmt::format("{} sconce_given{} = {};", type_of(parameter), number,
                                         override_of(parameter))});
            lines.push_back({fmt::format("{0} = {1}; {0} = sconce_taken ? sconce_given{2} : {0};",
                                         parameter.name, member_of(parameter), number)});
        }
        lines.push_back({fmt::format("sconce_next_word += sconce_taken ? {}u : 0u;",
                                     lane_count(parameter.type))});
        ++number;
    }
}

/// In a 3D shader, each texture has a number in the block that says how it lies on the mesh.
void add_map_numbers(std::vector<ListedLine>& lines, const Declarations& declarations) {
    if (declarations.domains().front().name != mesh3d_domain) {
        return;
    }

    size_t count = 0;
    for (const auto& [parameter, origin, file] : declarations.parameters()) {
        if (parameter.type == ParameterType::texture) {
            lines.push_back({fmt::format("#define SCONCE_MAP_OF_{} {}", parameter.name, count++)});
        }
    }
    lines.push_back({fmt::format("#define SCONCE_MAP_COUNT {}", std::max<size_t>(count, 1))});
}

const ShaderParameter* expand_parameter(const Declarations& declarations) {
    for (const Declarations::Parameter& parameter : declarations.parameters()) {
        if (parameter.value.expands) {
            return &parameter.value;
        }
    }
    return nullptr;
}

} // namespace

std::vector<ListedLine> head_lines(const Declarations& declarations,
                                   std::span<const std::string> variants) {
    std::vector<ListedLine> lines;
    for (const auto& [name, file, line] : declarations.variants()) {
        if (std::find(variants.begin(), variants.end(), name) != variants.end()) {
            lines.push_back({fmt::format("#define {} 1", name), file, line});
        }
    }
    lines.push_back(
        {fmt::format("#define SCONCE_CHANNEL_COUNT {}", declarations.channels().size())});
    for (size_t index = 0; const auto& [name, file, line] : declarations.channels()) {
        lines.push_back(
            {fmt::format("#define sconce_channel_{} sconce_channel{}", name, index++), file, line});
    }
    for (size_t index = 0; const auto& [name, file, line] : declarations.hints()) {
        lines.push_back(
            {fmt::format("layout(constant_id = {}) const bool {} = true;", index++, name), file,
             line});
    }

    add_map_numbers(lines, declarations);

    // The domain reads a copy, so that the author's name cannot be hidden by one of its locals.
    if (expand_parameter(declarations) != nullptr) {
        lines.push_back({"#define SCONCE_EXPAND sconce_expand_parameter"});
        lines.push_back({"float SCONCE_EXPAND;"});
    }
    lines.push_back({"void sconce_load_parameters();"});
    return lines;
}

std::vector<ListedLine> parameter_lines(const Declarations& declarations, Loading loading) {
    std::vector<ListedLine> lines;
    std::vector<ListedLine> others;
    for (const auto& [parameter, origin, file] : declarations.parameters()) {
        const std::string_view type = type_of(parameter);
        const std::string declaration = fmt::format("{} {};", type, parameter.name);
        if (parameter.instance && loading.overrides) {
            lines.push_back({fmt::format("{} {};", type, member_of(parameter)), file, origin.line});
            others.push_back({declaration, file, origin.line});
        } else if (parameter.type != ParameterType::texture) {
            lines.push_back({declaration, file, origin.line});
        } else if (parameter.channel.empty()) {
            others.push_back({"uniform " + declaration, file, origin.line});
        }
    }

    if (!lines.empty()) {
        lines.front().code.insert(0, "layout(std140) uniform SconceMaterial { ");
        lines.back().code += " };";
    }
    lines.insert(lines.end(), others.begin(), others.end());

    if (loading.early) {
        lines.push_back({"bool sconce_load_early() { sconce_load_parameters(); return true; }"});
        lines.push_back({"bool sconce_loaded_early = sconce_load_early();"});
    }
    return lines;
}

std::vector<ListedLine> loader_lines(const Declarations& declarations, Loading loading) {
    const ShaderParameter* const expand = expand_parameter(declarations);

    std::vector<ListedLine> lines{{"void sconce_load_parameters() {"}};
    if (loading.overrides && (!loading.only_expand || (expand != nullptr && expand->instance))) {
        add_overrides(lines, declarations, loading);
    }
    if (expand != nullptr) {
        lines.push_back({fmt::format("SCONCE_EXPAND = {};", expand->name)});
    }
    lines.push_back({"}"});
    return lines;
}

} // namespace sconce::shader_compiler
