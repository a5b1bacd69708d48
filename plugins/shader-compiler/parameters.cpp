#include "parameters.hpp"

#include "codes.hpp"

#include <sconce/cpp/names.hpp>
#include <sconce/cpp/roles.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cfloat>
#include <charconv>
#include <cmath>

namespace sconce::shader_compiler {
namespace {

constexpr std::array<std::string_view, 7> annotation_names = {
    "@instance", "@color", "@default", "@range", "@expand", "@role", "@channel"};

struct Annotation {
    std::string_view name; ///< With its `@`.
    std::vector<std::string_view> arguments;
    std::string_view text; ///< All that is between its parentheses.
};

std::vector<std::string_view> split_arguments(std::string_view text) {
    std::vector<std::string_view> arguments;
    for (size_t comma = 0; comma != std::string_view::npos; text.remove_prefix(comma + 1)) {
        comma = text.find(',');
        arguments.push_back(trimmed(text.substr(0, comma)));
    }
    return arguments;
}

/// Prose may stand among annotations. An `@` within a word, as in an address, is prose.
std::vector<Annotation> split_annotations(std::string_view comment, const Origin& origin) {
    std::vector<Annotation> annotations;
    size_t last_end = 0;
    for (size_t at = comment.find('@'); at != std::string_view::npos;
         at = comment.find('@', at + 1)) {
        const size_t end = std::min(comment.find_first_of(" \t(,.;@", at + 1), comment.size());
        if (end == at + 1 || (at > last_end && is_identifier(comment.substr(at - 1, 1)))) {
            continue;
        }
        last_end = end;

        Annotation annotation{.name = comment.substr(at, end - at)};
        if (const std::string_view rest = trimmed(comment.substr(end)); rest.starts_with('(')) {
            // A path in quotes may have parentheses of its own.
            const bool quoted = trimmed(rest.substr(1)).starts_with('"');
            const size_t close = rest.find(')', quoted ? rest.find('"', rest.find('"') + 1) : 0);
            if (close == std::string_view::npos) {
                refuse("SHD009", origin, fmt::format("{} lacks its ')'", annotation.name),
                       "Close the parenthesis.");
            }
            annotation.text = trimmed(rest.substr(1, close - 1));
            annotation.arguments = split_arguments(annotation.text);
            at = static_cast<size_t>(rest.data() - comment.data()) + close;
        }

        const auto same = [&](const Annotation& other) { return other.name == annotation.name; };
        if (std::any_of(annotations.begin(), annotations.end(), same)) {
            refuse("SHD009", origin, fmt::format("{} is given twice", annotation.name),
                   "Keep the one that you mean.");
        }
        annotations.push_back(std::move(annotation));
    }
    return annotations;
}

double read_value(std::string_view text, ParameterType type, const Origin& origin) {
    if (type == ParameterType::boolean) {
        if (text != "true" && text != "false" && text != "1" && text != "0") {
            refuse("SHD009", origin, fmt::format("'{}' is not a bool", text),
                   "Write true or false.");
        }
        return text == "true" || text == "1" ? 1 : 0;
    }

    // GLSL allows both of these, and `from_chars` neither.
    std::string_view digits = text;
    digits.remove_prefix(digits.starts_with('+') ? 1 : 0);
    digits.remove_suffix(digits.ends_with('f') ? 1 : 0);

    double value = 0;
    const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    const bool whole = type == ParameterType::integer;
    const bool fits = whole ? value == std::floor(value) && value >= INT32_MIN && value <= INT32_MAX
                            : std::abs(value) <= FLT_MAX;
    if (error != std::errc() || stop != digits.data() + digits.size() || !fits) {
        const char* wanted = whole ? "a whole number of 32 bits" : "a finite number";
        refuse("SHD009", origin, fmt::format("'{}' is not {}", text, wanted),
               fmt::format("Write {}, with commas between several.", wanted));
    }
    return value;
}

std::string read_reference(std::string_view text, const Origin& origin) {
    if (text.size() >= 2 && text.starts_with('"') && text.ends_with('"')) {
        text = text.substr(1, text.size() - 2);
    }
    if (text.find_first_not_of("0123456789+-., ") == std::string_view::npos) {
        refuse("SHD009", origin, "the default of a sampler2D is an image",
               "Write it like @default(grain.png) or @default(builtin:Noise).");
    }
    return std::string(text);
}

void read_default(ShaderParameter& parameter, const Annotation& annotation, const Origin& origin) {
    if (parameter.type == ParameterType::texture) {
        parameter.default_texture = read_reference(annotation.text, origin);
        return;
    }

    size_t lanes = lane_count(parameter.type);
    const size_t given = annotation.arguments.size();
    if (parameter.color && given == 3) {
        parameter.defaults[--lanes] = 1;
    }
    if (given != lanes && given != 1) {
        refuse("SHD009", origin,
               fmt::format("the default of '{}' has {} values, and its type has {}", parameter.name,
                           given, lanes),
               "Give a value for each lane, or one for them all.");
    }

    for (size_t lane = 0; lane < lanes; ++lane) {
        parameter.defaults[lane] =
            read_value(annotation.arguments[lane % given], parameter.type, origin);
    }
}

void read_range(ShaderParameter& parameter, const Annotation& annotation, const Origin& origin) {
    for (const std::string_view argument : annotation.arguments) {
        parameter.range.push_back(read_value(argument, parameter.type, origin));
    }
    if (parameter.range.size() != 2 || parameter.range[0] > parameter.range[1]) {
        refuse("SHD009", origin, "@range takes the least value and then the greatest",
               "Write it like @range(0, 1).");
    }
}

uint32_t read_role(std::string_view name, const Origin& origin) {
    const auto found = std::find(role_names.begin(), role_names.end(), name);
    if (found == role_names.end()) {
        refuse("SHD009", origin, fmt::format("'{}' is not a role", name),
               suggest_name(name, role_names));
    }
    return static_cast<uint32_t>(found - role_names.begin());
}

void check_known(std::string_view name, const Origin& origin) {
    if (std::find(annotation_names.begin(), annotation_names.end(), name) ==
        annotation_names.end()) {
        refuse("SHD009", origin, fmt::format("{} is not an annotation", name),
               suggest_name(name, annotation_names));
    }
}

bool suits(std::string_view annotation, ParameterType type) {
    if (annotation == "@role" || annotation == "@channel") {
        return type == ParameterType::texture;
    }
    if (annotation == "@color") {
        return type == ParameterType::vec4;
    }
    if (annotation == "@expand") {
        return type == ParameterType::real;
    }
    if (annotation == "@range" && type == ParameterType::boolean) {
        return false;
    }
    return annotation == "@default" || type != ParameterType::texture;
}

void apply(ShaderParameter& parameter, const Annotation& annotation, const Origin& origin) {
    const auto& [name, arguments, text] = annotation;
    check_known(name, origin);

    const bool for_textures = name == "@role" || name == "@channel";
    if (!suits(name, parameter.type)) {
        refuse("SHD009", origin,
               fmt::format("{} does not suit '{}', which is of type {}", name, parameter.name,
                           parameter_type_names[static_cast<size_t>(parameter.type)]));
    }
    if (for_textures && (arguments.size() != 1 || arguments.front().empty())) {
        refuse("SHD009", origin, fmt::format("{} takes one name", name),
               fmt::format("Write it like {}(normal).", name));
    }

    if (name == "@default") {
        read_default(parameter, annotation, origin);
    } else if (name == "@range") {
        read_range(parameter, annotation, origin);
    } else if (name == "@role") {
        parameter.role = read_role(arguments.front(), origin);
    } else if (name == "@channel") {
        parameter.channel = arguments.front();
    } else if (!arguments.empty()) {
        refuse("SHD009", origin, fmt::format("{} takes no values", name),
               "Remove the parentheses. A value goes in @default(...).");
    } else if (name == "@color") {
        parameter.color = true;
    } else if (name == "@expand") {
        parameter.expands = true;
    } else {
        parameter.instance = true;
    }
}

} // namespace

void check_lone_comment(std::string_view comment, const Origin& origin) {
    if (trimmed(comment).starts_with('@')) {
        refuse("SHD009", origin, "these annotations belong to no parameter",
               "Move them to the end of their parameter's line.");
    }
}

ShaderParameter read_parameter(const SourceLine& line, const Origin& origin) {
    const std::vector<std::string_view> words = split_words(line.code);
    if (words.size() > 3 && words[3] == "=") {
        refuse("SHD008", origin, fmt::format("'{}' has an initialiser", words[2]),
               "Give the value in a comment, like `uniform float Gain; // @default(0.5)`.");
    }
    if (words.size() != 4 || words[0] != "uniform" || !is_identifier(words[2]) || words[3] != ";") {
        refuse("SHD008", origin,
               "up to `#pragma end`, each line must have the form `uniform TYPE Name;`");
    }

    const auto type = std::find(parameter_type_names.begin(), parameter_type_names.end(), words[1]);
    if (type == parameter_type_names.end()) {
        refuse("SHD008", origin, fmt::format("a parameter cannot be of type '{}'", words[1]),
               "Use float, int, bool, vec2, vec3, vec4 or sampler2D.");
    }

    if (is_reserved(words[2])) {
        refuse("SHD008", origin, fmt::format("the name '{}' is reserved", words[2]),
               "Rename it, and start it with none of sconce_, SCONCE_, Sconce, gl_ and GL_.");
    }

    ShaderParameter parameter{.name = std::string(words[2]),
                              .type =
                                  static_cast<ParameterType>(type - parameter_type_names.begin())};

    // How a default is read depends on @color, wherever that stands.
    std::vector<Annotation> annotations = split_annotations(line.comment, origin);
    std::stable_partition(annotations.begin(), annotations.end(),
                          [](const Annotation& annotation) { return annotation.name == "@color"; });
    for (const Annotation& annotation : annotations) {
        apply(parameter, annotation, origin);
    }

    if (!parameter.channel.empty() && !parameter.default_texture.empty()) {
        refuse("SHD009", origin, "a texture with @channel has no default but the sprite's own",
               "Remove @default. sconce_channel_NAME() takes a value to fall back on.");
    }
    return parameter;
}

} // namespace sconce::shader_compiler
