#include "material_service.hpp"

#include "material_file.hpp"

#include <sconce/cpp/contents.hpp>
#include <sconce/cpp/digest.hpp>
#include <sconce/cpp/material_references.hpp>
#include <sconce/cpp/names.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/values.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace sconce::materials {
namespace {

size_t parameter_index(const Shader& shader, const char* name) {
    const size_t index = shader.find(required_text(name, "name"));
    if (index == shader.parameters().size()) {
        fail({.code = "SHD022",
              .message = fmt::format("'{}' has no parameter '{}'", shader.name(), name),
              .fix = suggest_name(name, shader.parameter_names()),
              .status = SCONCE_NOT_FOUND});
    }
    return index;
}

[[noreturn]] void refuse_use(const Shader& shader, size_t index, std::string_view fault) {
    const ShaderParameter& parameter = shader.parameters()[index];
    fail({.code = "SHD022",
          .message = fmt::format("the {} '{}' of '{}' {}", value_type_names[value_type(parameter)],
                                 parameter.name, shader.name(), fault)});
}

/// With zeros in the fields that its type does not use.
sconce_value tidied(const sconce_value& value) {
    sconce_value tidy{.type = value.type};
    if (is_whole(value.type)) {
        tidy.integer = value.integer;
    } else {
        std::copy_n(value.lanes, value_lanes(value.type), tidy.lanes);
    }
    return tidy;
}

/// Allocates only the first time, so that a host may set a value each frame.
GivenEntry& given_entry(Material& material, std::string_view name) {
    const auto found = material.given.find(name);
    return found != material.given.end() ? found->second : material.given[std::string(name)];
}

} // namespace

MaterialService::MaterialService(Context context, TextureStore& store)
    : Provider(context), _textures(context.require<sconce_textures>()), _store(store),
      _binder(context, store), _shelf{.shaders{context, store}},
      _table{.self = this,
             .load = method<&MaterialService::load>,
             .create = method<&MaterialService::create>,
             .retain = method<&MaterialService::retain>,
             .release = method<&MaterialService::release>,
             .set = method<&MaterialService::set>,
             .set_lane = method<&MaterialService::set_lane>,
             .get = method<&MaterialService::get>,
             .reset = method<&MaterialService::reset>,
             .set_texture = method<&MaterialService::set_texture>,
             .describe = method<&MaterialService::describe>,
             .parameter = method<&MaterialService::parameter>,
             .revision = method<&MaterialService::revision>,
             .bind = method<&MaterialService::bind>} {
    context.provide(_table);
    context.provide(_states);
}

void MaterialService::load(const char* reference, const sconce_origin* origin,
                           sconce_material* out) {
    sconce_material& result = required(out, "out");
    const auto& assets = context().require<sconce_assets>();
    std::string whole;
    std::string part;
    check(assets.split(assets.self, &required(reference, "reference"), origin, append_to(whole),
                       append_to(part)));
    const bool shader = has_extension(whole, ".glsl") || has_extension(whole, ".shader");
    result = shader ? load_shader(reference, Origin::from(origin))
                    : load_file(reference, Origin::from(origin));
}

sconce_material MaterialService::load_shader(const char* reference, const Origin& origin) {
    std::shared_ptr<Shader> shader = _shelf.shaders.load(reference, {}, origin);
    const sconce_asset asset = shader->source()->asset;
    if (const sconce_material known = hold_shared(asset); known.id != 0) {
        return known;
    }

    Recipe recipe{.origin = {.file = shader->name()}};
    return share({.look = {std::move(recipe), Layout(std::move(shader))}, .shared_as = asset.id});
}

sconce_material MaterialService::load_file(const char* reference, const Origin& origin) {
    const auto& assets = context().require<sconce_assets>();
    const sconce_asset_request request{
        .kind = "material", .reference = reference, .origin = origin.view()};
    Owned<sconce_asset> asset = own(assets, assets.acquire, assets.release, &request);
    if (const sconce_material known = hold_shared(asset); known.id != 0) {
        return known;
    }

    sconce_asset_info info;
    check(assets.describe(assets.self, asset, &info));
    const std::string_view text = contents_as_text(info);
    std::optional<Look> look;
    try {
        look = read_material(context(), _shelf.shaders, _store, text, {.file = info.name});
    } catch (...) {
        await_change(context(), asset, origin);
        throw;
    }

    const uint64_t id = asset.get().id;
    return share({.look = std::move(*look), .asset = std::move(asset), .shared_as = id});
}

sconce_material MaterialService::hold_shared(sconce_asset asset) {
    const auto known = _shelf.by_asset.find(asset.id);
    if (known == _shelf.by_asset.end()) {
        return {};
    }
    retain(known->second);
    return known->second;
}

sconce_material MaterialService::share(Material material) {
    const uint64_t asset = material.shared_as;
    const sconce_material handle = _shelf.materials.add(std::move(material));
    _shelf.by_asset[asset] = handle;
    return handle;
}

void MaterialService::create(const char* json, const sconce_origin* origin, sconce_material* out) {
    sconce_material& result = required(out, "out");
    result = _shelf.materials.add(
        {.look = read_material(context(), _shelf.shaders, _store, required_text(json, "json"),
                               Origin::from(origin))});
}

void MaterialService::retain(sconce_material material) {
    ++shelf().materials[material].holds;
}

void MaterialService::release(sconce_material material) {
    if (--shelf().materials[material].holds == 0) {
        _shelf.by_asset.erase(_shelf.materials.remove(material)->shared_as);
    }
}

void MaterialService::set(sconce_material material, const char* name, const sconce_value* value) {
    Material& target = shelf().materials[material];
    Layout& layout = target.look.layout;
    const size_t index = parameter_index(layout.shader(), name);
    const std::string fault = value_fault(required(value, "value"), layout.value(index).type);
    if (!fault.empty()) {
        refuse_use(layout.shader(), index, "cannot take a value that " + fault);
    }

    given_entry(target, name) = {.value = tidied(*value)};
    layout.set_value(index, tidied(*value));
}

void MaterialService::set_lane(sconce_material material, const char* name, uint32_t lane,
                               float value) {
    const Layout& layout = _shelf.materials[material].look.layout;
    const size_t index = parameter_index(layout.shader(), name);
    sconce_value whole = layout.value(index);
    if (value_lanes(whole.type) < 2 || lane >= value_lanes(whole.type)) {
        refuse_use(layout.shader(), index, fmt::format("has no lane {}", lane));
    }

    whole.lanes[lane] = value;
    set(material, name, &whole);
}

void MaterialService::get(sconce_material material, const char* name, uint32_t type,
                          sconce_value* out) const {
    const Layout& layout = _shelf.materials[material].look.layout;
    const size_t index = parameter_index(layout.shader(), name);
    if (type != layout.value(index).type || type == SCONCE_VALUE_TEXTURE) {
        const std::string_view asked = value_lanes(type) > 0 ? value_type_names[type] : "a value";
        refuse_use(layout.shader(), index, fmt::format("cannot be read as {}", asked));
    }
    required(out, "out") = layout.value(index);
}

void MaterialService::reset(sconce_material material, const char* name, uint32_t* had_entry) {
    Material& target = shelf().materials[material];
    const std::string key(required_text(name, "name"));
    const auto named = [&](const WrittenEntry& entry) { return entry.json.key() == key; };
    const size_t erased =
        target.given.erase(key) + std::erase_if(target.look.recipe.entries, named);

    Layout& layout = target.look.layout;
    if (const size_t index = layout.shader().find(key);
        index < layout.shader().parameters().size()) {
        layout.set_default(index);
    }
    if (had_entry != nullptr) {
        *had_entry = erased > 0 ? 1 : 0;
    }
}

void MaterialService::set_texture(sconce_material material, const char* name,
                                  sconce_texture texture) {
    Material& target = shelf().materials[material];
    Layout& layout = target.look.layout;
    const size_t index = parameter_index(layout.shader(), name);
    const ShaderParameter& parameter = layout.shader().parameters()[index];
    if (parameter.type != ParameterType::texture) {
        refuse_use(layout.shader(), index, "cannot take a texture");
    }
    if (texture.id != 0) {
        check_role(_store[texture], parameter.role);
    }

    given_entry(target, name) = {.value = {.type = SCONCE_VALUE_TEXTURE},
                                 .texture = hold(_textures, texture)};
    layout.set_texture(index, hold(_textures, texture));
}

void MaterialService::describe(sconce_material material, const char* domain,
                               const sconce_origin* origin, sconce_material_info* out) {
    Material& found = shelf().materials[material];
    const auto& [recipe, layout] = found.look;
    if (!layout.shader().has_domain(required_text(domain, "domain"))) {
        refuse_domain(layout.shader(), domain,
                      origin != nullptr ? Origin::from(origin) : recipe.origin);
    }

    const ShaderArtifact& shader = layout.shader().artifact();
    const bool covers = recipe.blend == SCONCE_BLEND_ALPHA || recipe.blend == SCONCE_BLEND_OPAQUE;
    sconce_material_info info{.channel_count = static_cast<uint32_t>(shader.channels.size()),
                              .hides = shader.keeps_opaque && covers && !shader.moves ? 1U : 0U,
                              .moves = shader.moves ? 1U : 0U,
                              .alpha_mode = recipe.alpha_mode,
                              .double_sided = recipe.double_sided ? 1U : 0U,
                              .shader = layout.shader().source()->asset.get().id};
    for (size_t channel = 0; channel < shader.channels.size(); ++channel) {
        info.channels[channel] = shader.channels[channel].c_str();
    }
    for (size_t need = 0; need < shader.needs.size(); ++need) {
        info.needs[need] = shader.needs[need].c_str();
    }

    for (size_t index = 0; index < shader.parameters.size(); ++index) {
        const ShaderParameter& parameter = shader.parameters[index];
        const auto channel =
            std::find(shader.channels.begin(), shader.channels.end(), parameter.channel);
        if (channel != shader.channels.end() && layout.texture(index).id != 0) {
            info.maps[channel - shader.channels.begin()] = layout.texture(index);
        }
        if (parameter.expands) {
            // In 3D, such a parameter promises how far `vertex()` reaches, either way.
            const bool in_3d = domain == mesh3d_domain;
            const float reach = layout.value(index).lanes[0];
            info.expand = in_3d ? std::abs(reach) : std::max(0.0F, reach);
            info.expand_instance = layout.shader().instance_number(index);
            info.moves = in_3d ? 0 : info.moves;
        }
    }
    write_sized(out, info);

    if (std::find(found.domains.begin(), found.domains.end(), domain) == found.domains.end()) {
        found.domains.emplace_back(domain);
    }
}

void MaterialService::parameter(sconce_material material, uint32_t index,
                                sconce_parameter* out) const {
    const Layout& layout = _shelf.materials[material].look.layout;
    const Shader& shader = layout.shader();
    if (index >= shader.parameters().size()) {
        throw Failure(SCONCE_NOT_FOUND);
    }
    write_sized(out, sconce_parameter{.instance = shader.instance_number(index),
                                      .value = layout.value(index),
                                      .name = shader.parameters()[index].name.c_str()});
}

void MaterialService::revision(uint64_t* out) const {
    required(out, "out") = _shelf.revision;
}

void MaterialService::state(sconce_material material, uint64_t* digest, uint32_t* timed) const {
    const Layout& layout = _shelf.materials[material].look.layout;
    const std::span<const uint32_t> block = layout.block();
    uint64_t sum = digest_of({reinterpret_cast<const char*>(block.data()), block.size_bytes()}).low;
    for (size_t index = 0; index < layout.shader().parameters().size(); ++index) {
        const std::array<uint64_t, 2> link{sum, layout.texture(index).id};
        sum = digest_of({reinterpret_cast<const char*>(link.data()), sizeof link}).low;
    }
    required(digest, "digest") = sum;
    required(timed, "timed") = layout.shader().reads_time() ? 1 : 0;
}

void MaterialService::bind(sconce_material material, const sconce_named_value* values,
                           size_t value_count, sconce_draw* draw) {
    _binder.bind(_shelf.materials[material].look,
                 {value_count > 0 ? &required(values, "values") : nullptr, value_count},
                 required(draw, "draw"));
}

} // namespace sconce::materials
