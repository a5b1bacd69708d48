#include <sconce/cpp/material_references.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/shader_artifact.hpp>
#include <sconce/cpp/texture_artifact.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sconce {
namespace {

/// As a 3D material. Without an "alphaMode", a "blend" decides.
bool is_opaque(const Json& material) {
    const Json* mode = material.find("alphaMode");
    mode = mode != nullptr ? mode : material.find("blend");
    return mode == nullptr || mode->string() == "opaque" || mode->string() == "OPAQUE";
}

std::string variant_options(const Json& material) {
    std::set<std::string> names;
    if (const Json* variants = material.find("variants")) {
        for (const Json& variant : variants->items()) {
            names.insert(variant.string());
        }
    }
    return fmt::format("{}", fmt::join(names, ","));
}

} // namespace

const Json& texture_of_map(const Json& value) {
    const Json* texture = value.is(Json::Type::object) ? value.find("texture") : nullptr;
    return texture != nullptr ? *texture : value;
}

bool may_be_texture(const Json& given) {
    const Json& value = texture_of_map(given);
    return value.is(Json::Type::object)
               ? value.find("id") != nullptr || value.find("path") != nullptr
               : value.is(Json::Type::string) && !value.string().empty();
}

void refer_from_material(const Cookery& cookery, const Json& material) {
    const Json& reference = material.at("shader");
    const Cookery::Use shader{.kind = "shader",
                              .reference = reference.reference(),
                              .options = variant_options(material),
                              .origin = reference.origin()};
    cookery.refer(shader);

    const Json* values = material.find("parameters");
    if (values == nullptr ||
        std::none_of(values->members().begin(), values->members().end(), may_be_texture)) {
        return;
    }

    // A shader that fails is reported as itself, and this is cooked again when it changes.
    const std::optional<std::string> prepared = cookery.artifact(shader);
    if (!prepared) {
        return;
    }
    const ShaderArtifact artifact = read_shader_artifact(*prepared, shader.reference, "SHD024");
    const bool opaque =
        is_opaque(material) &&
        std::count(artifact.domains.begin(), artifact.domains.end(), mesh3d_domain) > 0;
    for (const ShaderParameter& parameter : artifact.parameters) {
        const Json* value = values->find(parameter.name);
        if (parameter.type == ParameterType::texture && value != nullptr &&
            may_be_texture(*value)) {
            const std::string texture = texture_of_map(*value).reference();
            const bool straight = opaque && parameter.role == SCONCE_ROLE_COLOR &&
                                  !texture.starts_with(builtin_prefix);
            cookery.refer({.kind = "texture",
                           .reference = texture,
                           .role = parameter.role,
                           .options = straight ? for_opaque_surface : "",
                           .origin = value->origin()});
        }
    }
}

std::string without_carriage_returns(std::string_view text) {
    std::string plain;
    plain.reserve(text.size());
    for (size_t end = 0; (end = text.find("\r\n")) != std::string_view::npos;) {
        plain += text.substr(0, end);
        text.remove_prefix(end + 1);
    }
    return plain.append(text);
}

} // namespace sconce
