#pragma once

#include "texture_store.hpp"

#include <sconce/cpp/shader_artifact.hpp>
#include <sconce/values.h>

#include <map>

namespace sconce::materials {

/// A `SCONCE_VALUE_`.
uint32_t value_type(const ShaderParameter& parameter);
sconce_value default_value(const ShaderParameter& parameter);

/// The texture for a sampler. One that fails is reported, and gives null.
Owned<sconce_texture> load_sampler_texture(Context context, TextureStore& store,
                                           const std::string& reference,
                                           const ShaderParameter& parameter, const Origin& origin,
                                           bool opaque = false);

/// One version of a prepared shader, which its materials share. A reload makes another.
class Shader {
public:
    /// What all versions have in common.
    struct Source {
        Owned<sconce_asset> asset;
        std::vector<std::string> variants; ///< Those that are on.
    };

    Shader(Context context, TextureStore& store, std::shared_ptr<const Source> source,
           const sconce_asset_info& info);

    [[nodiscard]] const std::shared_ptr<const Source>& source() const { return _source; }
    [[nodiscard]] const std::string& name() const { return _name; }
    [[nodiscard]] const ShaderArtifact& artifact() const { return _artifact; }
    [[nodiscard]] const std::vector<ShaderParameter>& parameters() const {
        return _artifact.parameters;
    }

    /// The index of a parameter, or the number of parameters.
    [[nodiscard]] size_t find(std::string_view parameter) const;
    [[nodiscard]] std::vector<std::string_view> parameter_names() const;
    /// A parameter's number among the `@instance` ones, or `SCONCE_NOT_INSTANCE`.
    [[nodiscard]] uint32_t instance_number(size_t parameter) const;
    /// Of a texture parameter that has a sampler.
    [[nodiscard]] uint32_t slot(size_t parameter) const { return _slots[parameter]; }
    /// May be null.
    [[nodiscard]] sconce_texture default_texture(size_t parameter) const {
        return _default_textures[parameter];
    }

    /// A hint `sconce_has_NAME`, which is off while that parameter has no texture, or is 0.
    struct PresenceHint {
        uint32_t slot;
        size_t parameter;
    };
    [[nodiscard]] std::span<const PresenceHint> presence_hints() const { return _presence_hints; }

    [[nodiscard]] bool has_domain(std::string_view domain) const;
    [[nodiscard]] bool has_variant(std::string_view variant) const;
    [[nodiscard]] bool reads_time() const { return _reads_time; }

    /// Links at the first call, so loading needs no device. A failure is reported once.
    sconce_program program();
    /// Links unless it has. A failure is reported at each call.
    void link();
    /// Whether it has been linked, or was to be drawn with.
    [[nodiscard]] bool in_use() const { return _program || _link_status != SCONCE_OK; }

private:
    const sconce_gpu& _gpu;
    std::shared_ptr<const Source> _source;
    std::string _name;
    ShaderArtifact _artifact;
    bool _reads_time = false;
    std::vector<uint32_t> _slots;
    std::vector<PresenceHint> _presence_hints;
    std::vector<Owned<sconce_texture>> _default_textures;
    Owned<sconce_program> _program;
    sconce_status _link_status = SCONCE_OK;
};

/// The current version of each shader that a material holds.
class ShaderCache {
public:
    ShaderCache(Context context, TextureStore& store) : _context(context), _store(store) {}

    /// `variants` are sorted, and none is there twice.
    std::shared_ptr<Shader> load(const std::string& reference, std::vector<std::string> variants,
                                 const Origin& origin);
    /// Null if no shader is made from the asset.
    [[nodiscard]] std::shared_ptr<Shader> find(sconce_asset asset) const;
    /// Makes `shader` the current version of its asset.
    void replace(const std::shared_ptr<Shader>& shader);

private:
    Context _context;
    TextureStore& _store;
    std::map<uint64_t, std::weak_ptr<Shader>> _by_asset;
};

} // namespace sconce::materials
