#include "description.hpp"

namespace sconce::shader_compiler {
namespace {

Json default_of(const ShaderParameter& parameter) {
    const auto& lanes = parameter.defaults;
    switch (parameter.type) {
    case ParameterType::texture:
        return parameter.default_texture.empty() ? Json() : Json(parameter.default_texture);
    case ParameterType::boolean:
        return lanes[0] != 0;
    case ParameterType::real:
    case ParameterType::integer:
        return lanes[0];
    default:
        return Json::array(
            std::vector<Json>(lanes.begin(), lanes.begin() + lane_count(parameter.type)));
    }
}

Json array_of(const std::vector<std::string>& names) {
    return Json::array(std::vector<Json>(names.begin(), names.end()));
}

} // namespace

Json description_of(const ShaderArtifact& artifact) {
    Json parameters = Json::array();
    for (const ShaderParameter& parameter : artifact.parameters) {
        const std::string type(parameter_type_names[static_cast<size_t>(parameter.type)]);
        parameters.items().push_back(Json::object({{"name", parameter.name},
                                                   {"type", type},
                                                   {"default", default_of(parameter)},
                                                   {"instance", parameter.instance}}));
    }

    return Json::object({{"domain", artifact.domains.front()},
                         {"domains", array_of(artifact.domains)},
                         {"variants", array_of(artifact.variants)},
                         {"parameters", parameters}});
}

} // namespace sconce::shader_compiler
