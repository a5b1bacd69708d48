#include "material_service.hpp"

#include "material_file.hpp"

#include <sconce/cpp/drawing.hpp>
#include <sconce/cpp/names.hpp>
#include <sconce/cpp/sized.hpp>

#include <fmt/format.h>

#include <cmath>

namespace sconce::materials {
namespace {

size_t parameter_index(const Shader& shader, const char* name) {
    const size_t index = shader.find(required_text(name, "name"));
    if (index == shader.artifact().parameters.size()) {
        fail({.code = "SHD022",
              .message = fmt::format("'{}' has no parameter '{}'", shader.name(), name),
              .fix = suggest_name(name, shader.parameter_names()),
              .status = SCONCE_NOT_FOUND});
    }
    return index;
}

[[noreturn]] void refuse_value(const ShaderParameter& parameter, std::string_view given) {
    fail(
        {.code = "SHD022",
         .message = fmt::format("'{}' is a {}, and cannot take {}", parameter.name,
                                parameter_type_names[static_cast<size_t>(parameter.type)], given)});
}

} // namespace

MaterialService::MaterialService(Context context, const TextureStore& store)
    : Provider(context), _gpu(context.require<sconce_gpu>()),
      _textures(context.require<sconce_textures>()), _texels(context.require<sconce_texels>()),
      _store(store), _block_slot(slot_of(_gpu, "SconceMaterial")), _shaders(context),
      _table{.self = this,
             .load = method<&MaterialService::load>,
             .create = method<&MaterialService::create>,
             .retain = method<&MaterialService::retain>,
             .release = method<&MaterialService::release>,
             .set_floats = method<&MaterialService::set_floats>,
             .set_texture = method<&MaterialService::set_texture>,
             .describe = method<&MaterialService::describe>,
             .bind = method<&MaterialService::bind>} {
    context.provide(_table);
}

void MaterialService::load(const char* reference, const sconce_origin* origin,
                           sconce_material* out) {
    sconce_material& result = required(out, "out");
    const auto& assets = context().require<sconce_assets>();
    const sconce_asset_request request{.kind = "material",
                                       .reference = reference,
                                       .origin = origin != nullptr ? *origin : sconce_origin{}};
    Owned<sconce_asset> asset = own(assets, assets.acquire, assets.release, &request);

    const uint64_t id = asset.get().id;
    if (const auto known = _by_asset.find(id); known != _by_asset.end()) {
        retain(known->second);
        result = known->second;
        return;
    }

    sconce_asset_info info;
    check(assets.describe(assets.self, asset, &info));
    Material material =
        read_material(context(), _shaders, _store,
                      {static_cast<const char*>(info.bytes), info.byte_count}, {.file = info.name});
    material.asset = std::move(asset);
    result = _pool.add(std::move(material));
    _by_asset[id] = result;
}

void MaterialService::create(const char* json, const sconce_origin* origin, sconce_material* out) {
    sconce_material& result = required(out, "out");
    result = _pool.add(read_material(context(), _shaders, _store, required_text(json, "json"),
                                     Origin::from(origin)));
}

void MaterialService::retain(sconce_material material) {
    ++_pool[material].holds;
}

void MaterialService::release(sconce_material material) {
    if (--_pool[material].holds == 0) {
        _by_asset.erase(_pool.remove(material)->asset.get().id);
    }
}

void MaterialService::set_floats(sconce_material material, const char* name, const float* lanes,
                                 uint32_t count) {
    Material& target = _pool[material];
    const ShaderParameter& parameter =
        target.shader->artifact().parameters[parameter_index(*target.shader, name)];
    if (parameter.type == ParameterType::integer || parameter.type == ParameterType::boolean ||
        count == 0 || count != lane_count(parameter.type)) {
        refuse_value(parameter, fmt::format("{} floats", count));
    }

    std::array<double, 4> values{};
    std::copy_n(&required(lanes, "lanes"), count, values.begin());
    if (!std::all_of(values.begin(), values.end(),
                     [](double lane) { return std::isfinite(lane); })) {
        refuse_value(parameter, "a number that is not finite");
    }
    target.set_number(parameter, values);
}

void MaterialService::set_texture(sconce_material material, const char* name,
                                  sconce_texture texture) {
    Material& target = _pool[material];
    const size_t index = parameter_index(*target.shader, name);
    const ShaderParameter& parameter = target.shader->artifact().parameters[index];
    if (parameter.type != ParameterType::texture) {
        refuse_value(parameter, "a texture");
    }
    if (texture.id != 0) {
        check_role(_store[texture], parameter.role);
    }
    target.textures[index] = hold(_textures, texture);
}

void MaterialService::describe(sconce_material material, const char* domain,
                               sconce_material_info* out) const {
    const Material& found = _pool[material];
    const ShaderArtifact& shader = found.shader->artifact();
    if (std::find(shader.domains.begin(), shader.domains.end(), required_text(domain, "domain")) ==
        shader.domains.end()) {
        fail({.code = "SHD023",
              .message =
                  fmt::format("'{}' is a {} shader, and is used as a {} shader",
                              found.shader->name(), fmt::join(shader.domains, " and "), domain),
              .origin = found.origin});
    }

    sconce_material_info info{.channel_count = static_cast<uint32_t>(shader.channels.size())};
    const bool covers = found.blend == SCONCE_BLEND_ALPHA || found.blend == SCONCE_BLEND_OPAQUE;
    info.hides = shader.keeps_opaque && covers ? 1 : 0;
    for (size_t channel = 0; channel < shader.channels.size(); ++channel) {
        info.channels[channel] = shader.channels[channel].c_str();
        for (size_t index = 0; index < shader.parameters.size(); ++index) {
            if (found.textures[index] &&
                shader.parameters[index].channel == info.channels[channel]) {
                info.maps[channel] = found.textures[index];
            }
        }
    }
    write_sized(out, info);
}

void MaterialService::bind(sconce_material material, sconce_draw* draw) {
    const Material& found = _pool[material];
    required(draw, "draw").program = found.shader->program();
    draw->blend = found.blend;
    check(_gpu.bind_block(_gpu.self, _block_slot, found.block.data(), found.block.size()));

    const std::vector<ShaderParameter>& parameters = found.shader->artifact().parameters;
    for (size_t index = 0; index < parameters.size(); ++index) {
        if (parameters[index].type == ParameterType::texture && parameters[index].channel.empty()) {
            bind_texture(found.shader->slot(index),
                         found.textures[index] ? found.textures[index].get() : white());
        }
    }
}

void MaterialService::bind_texture(uint32_t slot, sconce_texture texture) {
    sconce_image image{};
    check(_texels.image(_texels.self, texture, &image));

    const sconce_texture_desc& desc = _store[texture].desc;
    const uint32_t sampling = SCONCE_SAMPLE_MIPS |
                              (desc.filter == SCONCE_FILTER_NEAREST ? SCONCE_SAMPLE_NEAREST : 0) |
                              (desc.wrap == SCONCE_WRAP_REPEAT ? SCONCE_SAMPLE_REPEAT : 0);
    check(_gpu.bind_image(_gpu.self, slot, image, sampling));
}

sconce_texture MaterialService::white() {
    if (!_white) {
        const sconce_texture_desc desc{.width = 1, .height = 1, .name = "white"};
        const std::array<uint8_t, 4> texel{255, 255, 255, 255};
        _white =
            own(_textures, _textures.create, _textures.release, &desc, texel.data(), texel.size());
    }
    return _white;
}

} // namespace sconce::materials
