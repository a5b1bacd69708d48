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

constexpr size_t max_variants = 32;
constexpr size_t max_parameters = 4096;
constexpr std::array<std::string_view, 9> pragma_names = {
    "sconce", "domain", "material", "end", "variant", "channel", "hint", "needs", "keeps_opaque"};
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
    if (words[0] == "variant" && is_reserved(words[1])) {
        refuse("SHD005", origin, fmt::format("the name '{}' is reserved", words[1]),
               "Give the variant a name of your own, such as GREY.");
    }
    return std::string(words[1]);
}

} // namespace

std::string override_hint(size_t number) {
    return fmt::format("sconce_any_override{}", number);
}

void Declarations::read_pragma(std::span<const std::string_view> words, const Origin& origin,
                               uint32_t file) {
    const std::string_view name = words.empty() ? "" : words.front();
    if (name == "sconce") {
        check_abi(words, origin);
    } else if (name == "domain") {
        add_domains(words.subspan(1), origin);
    } else if (name == "material" || name == "end") {
        mark_material(words, origin);
    } else if (name == "channel") {
        add_name(_channels, {only_name(words, origin), file, origin.line}, SCONCE_MAX_CHANNELS,
                 "channels", origin);
    } else if (name == "hint") {
        add_name(_hints, {only_name(words, origin), file, origin.line}, max_shader_hints, "hints",
                 origin);
    } else if (name == "needs") {
        add_name(_needs, {only_name(words, origin), file, origin.line}, SCONCE_MAX_NEEDS, "needs",
                 origin);
    } else if (name == "keeps_opaque") {
        check_bare(words, origin);
        _keeps_opaque = true;
    } else if (name == "variant") {
        add_name(_variants, {only_name(words, origin), file, origin.line}, max_variants, "variants",
                 origin);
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

void Declarations::add_domains(std::span<const std::string_view> words, const Origin& origin) {
    const auto fits = [](std::string_view word) { return word == "," || is_identifier(word); };
    if (words.empty() || words.front() == "," || !std::all_of(words.begin(), words.end(), fits)) {
        refuse("SHD005", origin, "`#pragma domain` takes one name or several",
               "Write it like `#pragma domain sprite` or `#pragma domain sprite mesh2d`.");
    }

    for (const std::string_view word : words) {
        const auto same = [&](const NamedDomain& other) { return other.name == word; };
        if (word != "," && std::none_of(_domains.begin(), _domains.end(), same)) {
            _domains.push_back({std::string(word), origin});
        }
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
        if (other.expands && parameter.expands) {
            refuse("SHD009", origin, fmt::format("'{}' has @expand already", other.name),
                   "Keep @expand on the one parameter that reaches furthest.");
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
    if (parameter.instance && ++_instance_count > SCONCE_MAX_INSTANCE_PARAMETERS) {
        refuse("SHD010", origin,
               fmt::format("'{}' is past the limit of {} @instance parameters", parameter.name,
                           SCONCE_MAX_INSTANCE_PARAMETERS));
    }

    if (parameter.type != ParameterType::texture) {
        place(parameter, origin);
    }
    _parameters.push_back({std::move(parameter), origin, file});
}

void Declarations::add_override_hints() {
    size_t number = 0;
    for (const auto& [parameter, origin, file] : _parameters) {
        if (!parameter.instance) {
            continue;
        }
        if (_hints.size() == max_shader_hints) {
            refuse("SHD010", origin,
                   fmt::format("'{}' needs a hint, and is past the limit of {} hints",
                               parameter.name, max_shader_hints),
                   "Remove a `#pragma hint`, or an @instance parameter: each takes one.");
        }
        _hints.push_back({override_hint(number++), file, origin.line});
    }
}

ShaderArtifact Declarations::describe() const {
    ShaderArtifact artifact{.keeps_opaque = _keeps_opaque};
    for (const NamedDomain& domain : _domains) {
        artifact.domains.push_back(domain.name);
    }
    for (const Name& variant : _variants) {
        artifact.variants.push_back(variant.text);
    }
    for (const Name& channel : _channels) {
        artifact.channels.push_back(channel.text);
    }
    for (const Name& hint : _hints) {
        artifact.hints.push_back(hint.text);
    }
    for (const Name& need : _needs) {
        artifact.needs.push_back(need.text);
    }

    const std::vector<std::string>& channels = artifact.channels;
    for (const auto& [parameter, origin, file] : _parameters) {
        const std::string& channel = parameter.channel;
        if (!channel.empty() && std::count(channels.begin(), channels.end(), channel) == 0) {
            refuse("SHD009", origin, fmt::format("the shader has no channel '{}'", channel),
                   fmt::format("Correct the name, or add `#pragma channel {}`.", channel));
        }
        if (std::count(artifact.variants.begin(), artifact.variants.end(), parameter.name) != 0) {
            refuse("SHD008", origin, fmt::format("'{}' is a variant already", parameter.name),
                   "Rename one of the two.");
        }
        artifact.parameters.push_back(parameter);
    }
    return artifact;
}

} // namespace sconce::shader_compiler
