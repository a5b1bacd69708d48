#include "inspector/material_form.hpp"

#include "inspector/schemas.hpp"
#include "session/session.hpp"
#include "ui/widgets.hpp"

#include <sconce/cpp/contents.hpp>
#include <sconce/cpp/references.hpp>

#include <fmt/format.h>

#include <set>

namespace sconce::studio {
namespace {

using Kind = Field::Kind;
using Keys = std::vector<std::string>;

/// Empty where it does not load, which whoever draws with it reports.
std::string artifact_of(Session& session, const char* kind, const std::string& reference,
                        const std::string& holder, const std::string& options) {
    std::string text;
    session.attempt([&] {
        const auto& assets = session.context().require<sconce_assets>();
        const sconce_asset_request request{.kind = kind,
                                           .reference = reference.c_str(),
                                           .origin = {.file = holder.c_str()},
                                           .options = options.empty() ? nullptr : options.c_str()};
        const auto asset = own(assets, assets.acquire, assets.release, &request);
        sconce_asset_info info;
        check(assets.describe(assets.self, asset, &info));
        text = contents_as_text(info);
    });
    return text;
}

std::set<std::string> variants_of(const Json& material) {
    std::set<std::string> names;
    for (const Json& name : items_in(material, "variants")) {
        names.insert(name.is(Json::Type::string) ? name.string() : "");
    }
    return names;
}

const Json* value_at(const Json* value, const Keys& keys) {
    for (const std::string& key : keys) {
        value = member(value, key);
    }
    return value;
}

/// As the shader has them, but that "NormalMap" follows the number that it goes with.
std::vector<const ShaderParameter*> in_order(const std::vector<ShaderParameter>& parameters) {
    std::vector<const ShaderParameter*> order;
    for (const ShaderParameter& parameter : parameters) {
        const std::string_view name = parameter.name;
        const std::string_view stem = name.substr(0, name.rfind("Map"));
        auto mate = std::find_if(order.begin(), order.end(), [&](const ShaderParameter* other) {
            return other->name.starts_with(stem);
        });
        if (mate == order.end()) {
            mate = std::find_if(order.begin(), order.end(), [&](const ShaderParameter* other) {
                return stem.ends_with(other->name);
            });
        }
        const bool follows = parameter.type == ParameterType::texture && mate != order.end();
        order.insert(follows ? mate + 1 : order.end(), &parameter);
    }
    return order;
}

class Form {
public:
    Form(const FieldRows& rows, const Material& material, const Json* patch)
        : _rows(rows), _material(material), _patch(patch) {}

    void row(Field field, const Keys& keys) {
        const Json* written = value_at(&_material.json, keys);
        const Json shown = written != nullptr ? untyped(*written) : field.usual;
        const Keys whole(keys.begin(), keys.begin() + std::min<ptrdiff_t>(std::ssize(keys), 2));
        const bool own = (_patch != nullptr ? value_at(_patch, whole) : written) != nullptr;
        if (_patch != nullptr) {
            field.usual = shown;
            field.resets_to = "the model's";
        }

        if (std::optional<Change> made = _rows.row(field, own ? &shown : nullptr)) {
            change = {keys, std::move(*made)};
            change->keys = change->removes() ? whole : keys;
        }
    }

    /// A map may be an object that says how its texture is laid.
    void map_row(const Field& field) {
        Keys keys{"parameters", field.name};
        const Json* written = value_at(&_material.json, keys);
        if (member(written, "texture") != nullptr) {
            keys.emplace_back("texture");
        }
        row(field, keys);
        if (const Json* texture = value_at(&_material.json, keys);
            texture != nullptr && !reference_in(*texture).empty() && _material.is_for("mesh3d")) {
            laying_rows(field.name,
                        keys.size() == 3 ? *written : Json::object({{"texture", *texture}}));
        }
    }

    void variant_row(const std::string& name) {
        std::set<std::string> names = variants_of(_material.json);
        const Json on = true;
        const Field field{
            .name = name, .tip = "A variant of the shader", .kind = Kind::toggle, .usual = false};
        if (_rows.row(field, names.contains(name) ? &on : nullptr)) {
            if (names.erase(name) == 0) {
                names.insert(name);
            }
            change = {{"variants"},
                      {names.empty() ? std::nullopt
                                     : std::optional(Json::array({names.begin(), names.end()}))}};
        }
    }

    std::optional<MaterialChange> change;

private:
    void laying_rows(const std::string& name, Json map) {
        const FieldRows rows(_rows.session(), _rows.scope() + '/' + name, _rows.holder());
        for (Field field :
             {Field{"scale", "How often the map repeats", Kind::vector, Json::array({1, 1}), false,
                    2},
              Field{"offset", "In widths of the map", Kind::vector, Json::array({0, 0}), false, 2},
              Field{"rotation", "Anticlockwise in the picture", Kind::angle, 0}}) {
            const Json* written = member(map, field.name);
            field.title = "    " + in_words(field.name);
            if (_patch != nullptr && written != nullptr) {
                field.usual = *written;
                field.resets_to = "the model's map";
                written = value_at(_patch, {"parameters", name, field.name}) != nullptr ? written
                                                                                        : nullptr;
            }
            if (const std::optional<Change> made = rows.row(field, written)) {
                apply(*made, map, field.name);
                change = {{"parameters", name},
                          _patch != nullptr && !made->value ? Change() : Change{map}};
            }
        }
    }

    const FieldRows& _rows;
    const Material& _material;
    const Json* _patch;
};

} // namespace

Material Material::read(Session& session, const Json& value, const std::string& holder) {
    Material material{.holder = holder};
    const std::string reference = reference_in(value);
    const Asset* asset = reference.starts_with(builtin_prefix)
                             ? nullptr
                             : session.assets().resolve(reference, holder);
    if (reference.empty()) {
        material.json = value;
    } else if (asset != nullptr && asset->kind == "shader") {
        material.json = Json::object({{"shader", value}});
    } else {
        const std::string text = artifact_of(
            session, "material", asset != nullptr ? asset->path : reference, holder, "");
        material.holder = asset != nullptr ? asset->file().path : holder;
        session.attempt([&] { material.json = Json::parse(text, {}, "SHD020"); });
    }

    if (const Json* shader = member(material.json, "shader")) {
        const std::string options = fmt::format("{}", fmt::join(variants_of(material.json), ","));
        const std::string text =
            artifact_of(session, "shader", reference_in(*shader), material.holder, options);
        session.attempt(
            [&] { material.shader = read_shader_artifact(text, material.holder, "SHD020"); });
    }
    return material;
}

Field Material::inherited(const ShaderParameter& parameter) const {
    Field field = field_of(parameter);
    if (const Json* value = value_at(&json, {"parameters", parameter.name})) {
        field.usual = untyped(*value);
    }
    return field;
}

bool Material::is_for(std::string_view domain) const {
    return shader && std::find(shader->domains.begin(), shader->domains.end(), domain) !=
                         shader->domains.end();
}

std::string MaterialChange::pointer() const {
    std::string text;
    for (const std::string& key : keys) {
        text += pointer_step(key);
    }
    return text;
}

void MaterialChange::apply_to(Json& material) const {
    Json* object = &material;
    for (const std::string& key : std::span(keys).first(keys.size() - 1)) {
        object =
            member(*object, key) != nullptr ? object->find(key) : &object->set(key, Json::object());
    }
    apply(removes() ? Change() : change, *object, keys.back());
}

std::optional<MaterialChange> material_rows(const FieldRows& rows, const Material& material,
                                            const Json* patch) {
    Form form(rows, material, patch);
    const Json* shader = member(material.json, "shader");
    if (const auto change = rows.row({.name = "shader",
                                      .tip = "How it is shaded",
                                      .kind = Kind::asset,
                                      .usual = shader != nullptr ? *shader : Json(),
                                      .choices = {"shader"}},
                                     nullptr)) {
        form.change = {{"shader"}, *change};
    }
    if (!material.shader) {
        callout(icon::error, "Its shader does not load. Problems has the cause.", color::error);
        return form.change;
    }

    if (material.is_for("mesh3d")) {
        form.row({.name = "alphaMode",
                  .tip = "What its alpha does",
                  .kind = Kind::choice,
                  .usual = "opaque",
                  .choices = {"opaque", "mask", "blend"}},
                 {"alphaMode"});
        form.row({.name = "doubleSided",
                  .tip = "Whether the backs of its triangles are drawn",
                  .kind = Kind::toggle,
                  .usual = false},
                 {"doubleSided"});
    } else if (!material.is_for("post")) {
        form.row({.name = "blend",
                  .tip = "How it is laid over what is behind it",
                  .kind = Kind::choice,
                  .usual = "alpha",
                  .choices = {"alpha", "additive", "multiply", "opaque"}},
                 {"blend"});
    }
    for (const std::string& variant : material.shader->variants) {
        form.variant_row(variant);
    }

    std::set<std::string_view> known;
    ImGui::Spacing();
    for (const ShaderParameter* parameter : in_order(material.shader->parameters)) {
        known.insert(parameter->name);
        if (parameter->type == ParameterType::texture) {
            form.map_row(field_of(*parameter));
        } else {
            form.row(field_of(*parameter), {"parameters", parameter->name});
        }
    }

    for (const Json& value : members_of(member(material.json, "parameters"))) {
        if (!known.contains(value.key())) {
            form.row({.name = value.key(),
                      .tip = "The shader has no such parameter now, so this does nothing",
                      .title = value.key() + " (inactive)"},
                     {"parameters", value.key()});
        }
    }
    return form.change;
}

} // namespace sconce::studio
