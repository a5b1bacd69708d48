#include <sconce/cpp/captures.hpp>
#include <sconce/cpp/material_references.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/shader_artifact.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/texture_artifact.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

namespace sconce {
namespace {

/// As a 3D material. Without an "alphaMode", a "blend" decides.
bool is_opaque(const Json& material) {
    const Json* mode = material.find("alphaMode");
    mode = mode != nullptr ? mode : material.find("blend");
    return mode == nullptr || mode->string() == "opaque" || mode->string() == "OPAQUE";
}

sconce_asset_request request_of(const Cookery::Use& use) {
    return {.role = use.role,
            .kind = use.kind.c_str(),
            .reference = use.reference.c_str(),
            .origin = use.origin.view(),
            .options = use.options.empty() ? nullptr : use.options.c_str()};
}

std::string text_or_empty(const char* text) {
    return text != nullptr ? text : "";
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

Cookery::Cookery(const sconce_source& source)
    : _table(read_optional(source.cookery, "cookery")), _dependencies(source.dependencies) {}

void Cookery::depend_on(const std::string& path) const {
    if (_dependencies.write != nullptr) {
        write(_dependencies, path);
    }
}

std::optional<Cookery::Found> Cookery::find(const std::string& reference) const {
    Found found;
    if (_table.find == nullptr || _table.find(_table.self, reference.c_str(), append_to(found.path),
                                              append_to(found.reference)) != SCONCE_OK) {
        return std::nullopt;
    }
    return found;
}

std::optional<std::string> Cookery::artifact(const Use& use) const {
    const sconce_asset_request request = request_of(use);
    std::string bytes;
    if (_table.artifact == nullptr ||
        _table.artifact(_table.self, &request, append_to(bytes)) != SCONCE_OK) {
        return std::nullopt;
    }
    return bytes;
}

void Cookery::refer(const Use& use) const {
    if (_table.refer != nullptr) {
        const sconce_asset_request request = request_of(use);
        check(_table.refer(_table.self, &request));
    }
}

void Cookery::sub_asset(const char* kind, const std::string& name, const std::string& key) const {
    if (_table.sub_asset != nullptr) {
        check(_table.sub_asset(_table.self, kind, name.c_str(), key.c_str()));
    }
}

void Cookery::offer(const char* kind, const std::string& reference) const {
    if (_table.offer != nullptr) {
        check(_table.offer(_table.self, kind, reference.c_str()));
    }
}

void Cookery::remember(const std::string& json) const {
    if (_table.remember != nullptr) {
        check(_table.remember(_table.self, json.c_str()));
    }
}

std::optional<std::string> Cookery::join(const char* kind, const std::string& name) const {
    if (_table.join == nullptr) {
        return std::nullopt;
    }
    std::string reference;
    check(_table.join(_table.self, kind, name.c_str(), append_to(reference)));
    return reference;
}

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

Captures::Captures(Context context, bool innermost)
    : _context(context), _table{.innermost = innermost ? 1U : 0U, .self = this, .take = take} {
    context.contribute(_table);
}

std::vector<Problem>* Captures::divert(std::vector<Problem>* problems) {
    const std::lock_guard lock(_mutex);
    return std::exchange(_by_thread[std::this_thread::get_id()], problems);
}

uint32_t Captures::take(void* self, const sconce_diagnostic* diagnostic) noexcept {
    auto& captures = *static_cast<Captures*>(self);
    try {
        const std::lock_guard lock(captures._mutex);
        const auto found = captures._by_thread.find(std::this_thread::get_id());
        if (found == captures._by_thread.end() || found->second == nullptr) {
            return 0;
        }
        found->second->push_back({.code = text_or_empty(diagnostic->code),
                                  .message = text_or_empty(diagnostic->message),
                                  .fix = text_or_empty(diagnostic->fix),
                                  .origin = Origin::from(&diagnostic->origin),
                                  .severity = diagnostic->severity});
        return 1;
    } catch (const std::exception&) {
        return 0;
    }
}

bool has_error(std::span<const Problem> problems) {
    return std::any_of(problems.begin(), problems.end(),
                       [](const Problem& problem) { return problem.severity == SCONCE_ERROR; });
}

} // namespace sconce
