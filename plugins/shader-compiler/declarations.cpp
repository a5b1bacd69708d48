#include "declarations.hpp"

#include "codes.hpp"
#include "gpu_floor.hpp"
#include "parameters.hpp"

#include <sconce/cpp/names.hpp>
#include <sconce/materials.h>

#include <fmt/core.h>

#include <algorithm>

namespace sconce::shader_compiler {
namespace {

constexpr size_t max_instance_parameters = 16;
constexpr size_t max_parameters = 4096;
constexpr std::array<std::string_view, 7> pragma_names = {"sconce",  "domain", "material",    "end",
                                                          "channel", "hint",   "keeps_opaque"};
/// Habits from C and other GLSL. They ask for nothing that is not so already, or is the driver's.
constexpr std::array<std::string_view, 4> ignored_pragmas = {"once", "optimize", "debug", "STDGL"};

void check_abi(std::span<const std::string_view> words, const Origin& origin) {
    if (words.size() != 3 || words[1] != "abi") {
        refuse("SHD005", origin, "this pragma is malformed", "Write `#pragma sconce abi 1`.");
    }
    if (words[2] != "1") {
        refuse("SHD006", origin,
               fmt::format("the shader is for ABI {}, and this Sconce has ABI 1", words[2]));
    }
}

void check_bare(std::span<const std::string_view> words, const Origin& origin) {
    if (words.size() != 1) {
        refuse("SHD005", origin, fmt::format("`#pragma {}` takes no argument", words[0]),
               "Remove what follows it.");
    }
}

std::string only_name(std::span<const std::string_view> words, const Origin& origin) {
    if (words.size() != 2 || !is_identifier(words[1])) {
        refuse("SHD005", origin,
               fmt::format("`#pragma {}` takes one name, of letters, digits and _", words[0]),
               fmt::format("Write `#pragma {} NAME`.", words[0]));
    }
    return std::string(words[1]);
}

} // namespace

void Declarations::read_pragma(std::span<const std::string_view> words, const Origin& origin,
                               uint32_t file) {
    const std::string_view name = words.empty() ? "" : words.front();
    if (name == "sconce") {
        check_abi(words, origin);
    } else if (name == "domain") {
        set_domain(words.subspan(1), origin);
    } else if (name == "material" || name == "end") {
        mark_material(words, origin);
    } else if (name == "channel") {
        add_name(_channels, {only_name(words, origin), file, origin.line}, SCONCE_MAX_CHANNELS,
                 "channels", origin);
    } else if (name == "hint") {
        add_name(_hints, {only_name(words, origin), file, origin.line}, max_shader_hints, "hints",
                 origin);
    } else if (name == "keeps_opaque") {
        check_bare(words, origin);
        _keeps_opaque = true;
    } else if (name == "variant") {
        refuse("SHD013", origin, "`#pragma variant` is not supported",
               "Use a bool parameter, or a second shader that includes what the two share.");
    } else if (std::count(ignored_pragmas.begin(), ignored_pragmas.end(), name) == 0) {
        refuse("SHD005", origin, fmt::format("the pragma '{}' is unknown", name),
               suggest_name(name, pragma_names));
    }
}

void Declarations::add_name(std::vector<Name>& names, Name name, size_t limit,
                            std::string_view noun, const Origin& origin) {
    const auto same = [&](const Name& other) { return other.text == name.text; };
    if (std::any_of(names.begin(), names.end(), same)) {
        return;
    }
    if (names.size() == limit) {
        refuse("SHD010", origin,
               fmt::format("'{}' is past the limit of {} {}", name.text, limit, noun),
               "Remove one. Those that includes declare count too.");
    }
    names.push_back(std::move(name));
}

void Declarations::set_domain(std::span<const std::string_view> names, const Origin& origin) {
    if (names.empty() || !is_identifier(names.front())) {
        refuse("SHD005", origin, "`#pragma domain` takes a name",
               "Write it like `#pragma domain sprite`.");
    }
    if (names.size() > 1 || (!_domain.empty() && _domain != names.front())) {
        refuse("SHD013", origin, "a shader with more than one domain is not supported",
               "Write a shader for each, and put what they share in an include.");
    }

    if (_domain.empty()) {
        _domain = names.front();
        _domain_origin = origin;
    }
}

void Declarations::mark_material(std::span<const std::string_view> words, const Origin& origin) {
    const bool opens = words.front() == "material";
    if (words.size() > 1) {
        refuse("SHD005", origin, fmt::format("nothing may follow `#pragma {}`", words.front()),
               "Remove the rest of the line.");
    }
    if (opens == _open_material.has_value()) {
        refuse("SHD005", origin,
               opens ? "a material block is open already" : "there is no material block to end",
               "Pair each `#pragma material` with one `#pragma end`.");
    }
    _open_material = opens ? std::optional(origin) : std::nullopt;
}

void Declarations::check_unique(const ShaderParameter& parameter, const Origin& origin) const {
    for (const auto& [other, other_origin, file] : _parameters) {
        if (other.name == parameter.name) {
            refuse("SHD008", origin,
                   fmt::format("'{}' is declared already, at {}:{}", other.name, other_origin.file,
                               other_origin.line),
                   "Rename one of the two.");
        }
        if (!other.channel.empty() && other.channel == parameter.channel) {
            refuse("SHD009", origin,
                   fmt::format("'{}' replaces the channel '{}' already", other.name, other.channel),
                   "Give each channel at most one parameter.");
        }
    }
}

void Declarations::place(ShaderParameter& parameter, const Origin& origin) {
    // The std140 rule: a vec3 is aligned as a vec4 is, and a scalar may fill its last lane.
    const uint32_t lanes = lane_count(parameter.type);
    const uint32_t alignment = lanes == 3 ? 16 : 4 * lanes;
    parameter.offset = (_block_bytes + alignment - 1) / alignment * alignment;
    _block_bytes = parameter.offset + 4 * lanes;

    // An artifact promises that four lanes can be read at any offset.
    if (parameter.offset + 16 > gpu_floor::block_bytes) {
        refuse("SHD011", origin,
               fmt::format("with '{}', the material's numbers pass 16 KiB", parameter.name),
               "Keep large tables in a texture.");
    }
}

void Declarations::add_parameter(const SourceLine& line, const Origin& origin, uint32_t file) {
    ShaderParameter parameter = read_parameter(line, origin);
    check_unique(parameter, origin);

    if (_parameters.size() == max_parameters) {
        refuse(
            "SHD010", origin,
            fmt::format("'{}' is past the limit of {} parameters", parameter.name, max_parameters));
    }
    if (parameter.instance && ++_instance_count > max_instance_parameters) {
        refuse("SHD010", origin,
               fmt::format("'{}' is past the limit of {} @instance parameters", parameter.name,
                           max_instance_parameters));
    }

    if (parameter.type != ParameterType::texture) {
        place(parameter, origin);
    }
    _parameters.push_back({std::move(parameter), origin, file});
}

std::vector<ListedLine> Declarations::shared_lines() const {
    std::vector<ListedLine> lines;
    for (size_t index = 0; index < _channels.size(); ++index) {
        const auto& [name, file, line] = _channels[index];
        lines.push_back(
            {fmt::format("#define sconce_channel_{} sconce_channel{}", name, index), file, line});
    }
    for (size_t index = 0; index < _hints.size(); ++index) {
        const auto& [name, file, line] = _hints[index];
        lines.push_back({fmt::format("layout(constant_id = {}) const bool {} = true;", index, name),
                         file, line});
    }
    return lines;
}

std::vector<ListedLine> Declarations::material_lines() const {
    std::vector<ListedLine> lines;
    std::vector<ListedLine> samplers;
    for (const auto& [parameter, origin, file] : _parameters) {
        const std::string declaration = fmt::format(
            "{} {};", parameter_type_names[static_cast<size_t>(parameter.type)], parameter.name);
        if (parameter.type != ParameterType::texture) {
            lines.push_back({declaration, file, origin.line});
        } else if (parameter.channel.empty()) {
            samplers.push_back({"uniform " + declaration, file, origin.line});
        }
    }

    if (!lines.empty()) {
        lines.front().code.insert(0, "layout(std140) uniform SconceMaterial { ");
        lines.back().code += " };";
    }
    lines.insert(lines.end(), samplers.begin(), samplers.end());
    return lines;
}

ShaderArtifact Declarations::describe() const {
    ShaderArtifact artifact{.domains = {_domain}, .keeps_opaque = _keeps_opaque};
    for (const Name& channel : _channels) {
        artifact.channels.push_back(channel.text);
    }
    for (const Name& hint : _hints) {
        artifact.hints.push_back(hint.text);
    }

    const std::vector<std::string>& channels = artifact.channels;
    for (const auto& [parameter, origin, file] : _parameters) {
        const std::string& channel = parameter.channel;
        if (!channel.empty() && std::count(channels.begin(), channels.end(), channel) == 0) {
            refuse("SHD009", origin, fmt::format("the shader has no channel '{}'", channel),
                   fmt::format("Correct the name, or add `#pragma channel {}`.", channel));
        }
        artifact.parameters.push_back(parameter);
    }
    return artifact;
}

} // namespace sconce::shader_compiler
