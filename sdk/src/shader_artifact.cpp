#include <sconce/cpp/json.hpp>
#include <sconce/cpp/roles.hpp>
#include <sconce/cpp/shader_artifact.hpp>
#include <sconce/materials.h>

namespace sconce {
namespace {

constexpr std::array<std::string_view, 2> targets = {"glsl330", "es300"};
constexpr int64_t max_offset = 16384 - 16;

template <class Values>
Json array_from(const Values& values) {
    return Json::array(std::vector<Json>(values.begin(), values.end()));
}

Json write_parameter(const ShaderParameter& parameter) {
    const std::string type(parameter_type_names[static_cast<size_t>(parameter.type)]);
    return Json::object({{"name", parameter.name},
                         {"type", type},
                         {"default", array_from(parameter.defaults)},
                         {"range", array_from(parameter.range)},
                         {"instance", parameter.instance},
                         {"color", parameter.color},
                         {"offset", parameter.offset},
                         {"role", parameter.role},
                         {"defaultTexture", parameter.default_texture},
                         {"expands", parameter.expands},
                         {"channel", parameter.channel}});
}

std::vector<double> read_numbers(const Json& list) {
    std::vector<double> numbers;
    for (const Json& item : list.items()) {
        numbers.push_back(item.number());
    }
    return numbers;
}

std::vector<std::string> read_strings(const Json& list, size_t limit) {
    if (list.items().size() > limit) {
        list.refuse("the prepared shader has too many " + list.key(), "Compile it again.");
    }

    std::vector<std::string> strings;
    for (const Json& item : list.items()) {
        strings.push_back(item.string());
    }
    return strings;
}

ShaderParameter read_parameter(const Json& object) {
    ShaderParameter parameter{
        .name = object.at("name").string(),
        .type = static_cast<ParameterType>(object.at("type").choice(parameter_type_names)),
        .range = read_numbers(object.at("range")),
        .instance = object.at("instance").boolean(),
        .color = object.at("color").boolean(),
        .offset = static_cast<uint32_t>(object.at("offset").integer(0, max_offset)),
        .role = static_cast<uint32_t>(object.at("role").integer(0, last_role)),
        .default_texture = object.at("defaultTexture").string(),
        .expands = object.at("expands").boolean(),
        .channel = object.at("channel").string()};

    std::vector<double> defaults = read_numbers(object.at("default"));
    defaults.resize(parameter.defaults.size());
    std::copy(defaults.begin(), defaults.end(), parameter.defaults.begin());
    return parameter;
}

} // namespace

std::string write_shader_artifact(const ShaderArtifact& artifact) {
    Json root = Json::object({{"format", 1},
                              {"domains", array_from(artifact.domains)},
                              {"channels", array_from(artifact.channels)},
                              {"hints", array_from(artifact.hints)},
                              {"variants", array_from(artifact.variants)},
                              {"needs", array_from(artifact.needs)},
                              {"moves", artifact.moves},
                              {"keepsOpaque", artifact.keeps_opaque}});

    Json& parameters = root.set("parameters", Json::array());
    for (const ShaderParameter& parameter : artifact.parameters) {
        parameters.items().push_back(write_parameter(parameter));
    }
    for (size_t api = 0; api < targets.size(); ++api) {
        root.set(targets[api], Json::object({{"vertex", artifact.vertex[api]},
                                             {"fragment", artifact.fragment[api]}}));
    }
    return root.dump();
}

ShaderArtifact read_shader_artifact(std::string_view text, const std::string& name,
                                    const char* code) {
    const Json root = Json::parse(text, {.file = name}, code);
    root.check_format(1);

    ShaderArtifact artifact{.domains = read_strings(root.at("domains"), SIZE_MAX),
                            .channels = read_strings(root.at("channels"), SCONCE_MAX_CHANNELS),
                            .hints = read_strings(root.at("hints"), max_shader_hints)};
    artifact.variants = read_strings(root.at("variants"), SIZE_MAX);
    artifact.needs = read_strings(root.at("needs"), SCONCE_MAX_NEEDS);
    artifact.moves = root.at("moves").boolean();
    artifact.keeps_opaque = root.at("keepsOpaque").boolean();
    for (const Json& parameter : root.at("parameters").items()) {
        artifact.parameters.push_back(read_parameter(parameter));
    }
    for (size_t api = 0; api < targets.size(); ++api) {
        artifact.vertex[api] = root.at(targets[api]).at("vertex").string();
        artifact.fragment[api] = root.at(targets[api]).at("fragment").string();
    }
    return artifact;
}

} // namespace sconce
