#pragma once

#include <sconce/assets.h>
#include <sconce/cpp/context.hpp>
#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/shader_artifact.hpp>
#include <sconce/gpu.h>

#include <map>

namespace sconce::materials {

/// A prepared shader, which its materials share.
class Shader {
public:
    Shader(Context context, Owned<sconce_asset> asset);

    [[nodiscard]] const std::string& name() const { return _name; }
    [[nodiscard]] const ShaderArtifact& artifact() const { return _artifact; }

    /// The index of a parameter, or the number of parameters.
    [[nodiscard]] size_t find(std::string_view parameter) const;
    [[nodiscard]] std::vector<std::string_view> parameter_names() const;
    /// Of a texture parameter that has a sampler.
    [[nodiscard]] uint32_t slot(size_t parameter) const { return _slots[parameter]; }

    /// Links at the first call, so loading needs no device. A failure is reported once.
    sconce_program program();

private:
    const sconce_gpu& _gpu;
    Owned<sconce_asset> _asset;
    std::string _name;
    ShaderArtifact _artifact;
    std::vector<uint32_t> _slots;
    Owned<sconce_program> _program;
    sconce_status _link_status = SCONCE_OK;
};

class ShaderCache {
public:
    explicit ShaderCache(Context context) : _context(context) {}

    std::shared_ptr<Shader> load(const std::string& reference, const Origin& origin);

private:
    Context _context;
    std::map<uint64_t, std::weak_ptr<Shader>> _by_asset;
};

} // namespace sconce::materials
