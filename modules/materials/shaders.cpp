#include "shaders.hpp"

#include "texture_loading.hpp"

#include <sconce/cpp/contents.hpp>
#include <sconce/cpp/drawing.hpp>
#include <sconce/materials.h>

#include <fmt/format.h>

#include <algorithm>

namespace sconce::materials {

uint32_t value_type(const ShaderParameter& parameter) {
    constexpr std::array<uint32_t, 7> by_parameter_type = {
        SCONCE_VALUE_FLOAT, SCONCE_VALUE_INT,  SCONCE_VALUE_BOOL,   SCONCE_VALUE_VEC2,
        SCONCE_VALUE_VEC3,  SCONCE_VALUE_VEC4, SCONCE_VALUE_TEXTURE};
    const uint32_t type = by_parameter_type[static_cast<size_t>(parameter.type)];
    return type == SCONCE_VALUE_VEC4 && parameter.color ? SCONCE_VALUE_COLOR : type;
}

sconce_value default_value(const ShaderParameter& parameter) {
    if (parameter.type == ParameterType::integer) {
        return sconce_int(
            static_cast<int64_t>(std::clamp<double>(parameter.defaults[0], INT32_MIN, INT32_MAX)));
    }
    if (parameter.type == ParameterType::boolean) {
        return sconce_bool(parameter.defaults[0] != 0 ? 1 : 0);
    }

    sconce_value value{.type = value_type(parameter)};
    for (size_t lane = 0; lane < lane_count(parameter.type); ++lane) {
        value.lanes[lane] = static_cast<float>(parameter.defaults[lane]);
    }
    return value;
}

Owned<sconce_texture> load_sampler_texture(Context context, TextureStore& store,
                                           const std::string& reference,
                                           const ShaderParameter& parameter, const Origin& origin,
                                           bool opaque) {
    const auto& textures = context.require<sconce_textures>();
    const bool for_lighting = parameter.channel == "normal" || parameter.channel == "emission";
    Owned<sconce_texture> texture;
    try {
        check(context.guard([&] {
            texture = {textures.self, textures.release,
                       load_texture(context, store, reference, parameter.role, origin, opaque)};
        }));
        check_role(store[texture], parameter.role);
        return texture;
    } catch (const Failure& failure) {
        if (for_lighting && failure.status() == SCONCE_NOT_FOUND) {
            warn_of_flat_map(context, parameter.channel, missing_map(reference), origin);
        }
        return {};
    } catch (Error& error) {
        error.problem().origin = origin;
        if (for_lighting) {
            warn_of_flat_map(context, parameter.channel, error.problem(), origin);
        } else {
            context.warn(error.problem());
        }
        store.await_change(texture, origin);
        return {};
    }
}

Shader::Shader(Context context, TextureStore& store, std::shared_ptr<const Source> source,
               const sconce_asset_info& info)
    : _gpu(context.require<sconce_gpu>()), _source(std::move(source)), _name(info.name),
      _artifact(read_shader_artifact(contents_as_text(info), _name, "SHD024")) {
    // The compiler gives every block an instance name, so only a use has the full stop.
    for (const auto* stage : {&_artifact.vertex, &_artifact.fragment}) {
        _reads_time = _reads_time || stage->front().find(".sconce_time") != std::string::npos;
    }

    for (const ShaderParameter& parameter : parameters()) {
        const bool sampler = parameter.type == ParameterType::texture;
        // A graph's names are any text, so its samplers go by a number, which is in `offset`.
        const std::string symbol =
            parameter.offset > 0 ? "map" + std::to_string(parameter.offset) : parameter.name;
        _slots.push_back(sampler ? slot_of(_gpu, symbol.c_str()) : 0);

        Owned<sconce_texture>& texture = _default_textures.emplace_back();
        if (sampler && !parameter.default_texture.empty()) {
            texture = load_sampler_texture(context, store, parameter.default_texture, parameter,
                                           {.file = _name});
        }
    }

    constexpr std::string_view prefix = "sconce_has_";
    for (const std::string& hint : _artifact.hints) {
        const size_t index = hint.starts_with(prefix) ? find(hint.substr(prefix.size())) : SIZE_MAX;
        if (index < parameters().size()) {
            _presence_hints.push_back({slot_of(_gpu, hint.c_str()), index});
        }
    }
}

size_t Shader::find(std::string_view parameter) const {
    const std::vector<ShaderParameter>& all = parameters();
    const auto named = [parameter](const ShaderParameter& each) { return each.name == parameter; };
    return static_cast<size_t>(std::find_if(all.begin(), all.end(), named) - all.begin());
}

std::vector<std::string_view> Shader::parameter_names() const {
    std::vector<std::string_view> names;
    names.reserve(parameters().size());
    for (const ShaderParameter& parameter : parameters()) {
        names.emplace_back(parameter.name);
    }
    return names;
}

uint32_t Shader::instance_number(size_t parameter) const {
    if (!parameters()[parameter].instance) {
        return SCONCE_NOT_INSTANCE;
    }
    const auto earlier = std::span(parameters()).first(parameter);
    return static_cast<uint32_t>(std::count_if(
        earlier.begin(), earlier.end(), [](const ShaderParameter& each) { return each.instance; }));
}

bool Shader::has_domain(std::string_view domain) const {
    const std::vector<std::string>& all = _artifact.domains;
    return std::find(all.begin(), all.end(), domain) != all.end();
}

bool Shader::has_variant(std::string_view variant) const {
    const std::vector<std::string>& all = _artifact.variants;
    return std::find(all.begin(), all.end(), variant) != all.end();
}

sconce_program Shader::program() {
    check(_link_status);
    try {
        link();
    } catch (const Failure& failure) {
        _link_status = failure.status();
        throw;
    }
    return _program;
}

void Shader::link() {
    if (!_program) {
        _program = link_program(_gpu, _artifact, _name.c_str());
        _link_status = SCONCE_OK;
    }
}

std::shared_ptr<Shader> ShaderCache::load(const std::string& reference,
                                          std::vector<std::string> variants, const Origin& origin) {
    const auto& assets = _context.require<sconce_assets>();
    const std::string options = fmt::format("{}", fmt::join(variants, ","));
    const sconce_asset_request request{.kind = "shader",
                                       .reference = reference.c_str(),
                                       .origin = origin.view(),
                                       .options = options.empty() ? nullptr : options.c_str()};
    Owned<sconce_asset> asset = own(assets, assets.acquire, assets.release, &request);
    if (std::shared_ptr<Shader> known = find(asset)) {
        return known;
    }

    sconce_asset_info info;
    check(assets.describe(assets.self, asset, &info));
    auto source = std::make_shared<Shader::Source>(
        Shader::Source{.asset = std::move(asset), .variants = std::move(variants)});
    auto shader = std::make_shared<Shader>(_context, _store, std::move(source), info);

    std::erase_if(_by_asset, [](const auto& entry) { return entry.second.expired(); });
    replace(shader);
    return shader;
}

std::shared_ptr<Shader> ShaderCache::find(sconce_asset asset) const {
    const auto found = _by_asset.find(asset.id);
    return found != _by_asset.end() ? found->second.lock() : nullptr;
}

void ShaderCache::replace(const std::shared_ptr<Shader>& shader) {
    _by_asset[shader->source()->asset.get().id] = shader;
}

} // namespace sconce::materials
