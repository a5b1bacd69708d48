#include "shaders.hpp"

#include <sconce/cpp/drawing.hpp>

#include <algorithm>

namespace sconce::materials {

Shader::Shader(Context context, Owned<sconce_asset> asset)
    : _gpu(context.require<sconce_gpu>()), _asset(std::move(asset)) {
    const auto& assets = context.require<sconce_assets>();
    sconce_asset_info info;
    check(assets.describe(assets.self, _asset, &info));
    _name = info.name;
    _artifact = read_shader_artifact({static_cast<const char*>(info.bytes), info.byte_count}, _name,
                                     "SHD024");

    for (const ShaderParameter& parameter : _artifact.parameters) {
        _slots.push_back(slot_of(_gpu, parameter.name.c_str()));
    }
}

size_t Shader::find(std::string_view parameter) const {
    const std::vector<ShaderParameter>& all = _artifact.parameters;
    const auto named = [parameter](const ShaderParameter& each) { return each.name == parameter; };
    return static_cast<size_t>(std::find_if(all.begin(), all.end(), named) - all.begin());
}

std::vector<std::string_view> Shader::parameter_names() const {
    std::vector<std::string_view> names;
    names.reserve(_artifact.parameters.size());
    for (const ShaderParameter& parameter : _artifact.parameters) {
        names.emplace_back(parameter.name);
    }
    return names;
}

sconce_program Shader::program() {
    check(_link_status);
    if (!_program) {
        try {
            _program = link_program(_gpu, _artifact, _name.c_str());
        } catch (const Failure& failure) {
            _link_status = failure.status();
            throw;
        }
    }
    return _program;
}

std::shared_ptr<Shader> ShaderCache::load(const std::string& reference, const Origin& origin) {
    const auto& assets = _context.require<sconce_assets>();
    const sconce_asset_request request{
        .kind = "shader", .reference = reference.c_str(), .origin = origin.view()};
    Owned<sconce_asset> asset = own(assets, assets.acquire, assets.release, &request);

    const uint64_t id = asset.get().id;
    std::shared_ptr<Shader> shader = _by_asset[id].lock();
    if (!shader) {
        std::erase_if(_by_asset, [](const auto& entry) { return entry.second.expired(); });
        shader = std::make_shared<Shader>(_context, std::move(asset));
        _by_asset[id] = shader;
    }
    return shader;
}

} // namespace sconce::materials
