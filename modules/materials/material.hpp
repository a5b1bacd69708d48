#pragma once

#include "map_settings.hpp"
#include "shaders.hpp"

#include <sconce/cpp/json.hpp>
#include <sconce/materials.h>

#include <filesystem>
#include <optional>

namespace sconce::materials {

/// An entry of a material's "parameters".
struct WrittenEntry {
    Json json;
    /// A plain value has no type until it first fits a parameter, and keeps that one from then on.
    std::optional<uint32_t> type;
};

/// An entry that a host has set.
struct GivenEntry {
    sconce_value value;
    Owned<sconce_texture> texture; ///< Where the value's type is `SCONCE_VALUE_TEXTURE`.
};

using GivenEntries = std::map<std::string, GivenEntry, std::less<>>;

/// What a material's JSON says.
struct Recipe {
    uint32_t blend = SCONCE_BLEND_ALPHA;
    uint32_t alpha_mode = SCONCE_ALPHA_OPAQUE;
    bool double_sided = false;
    std::vector<WrittenEntry> entries;
    Origin origin;                        ///< Of the reference to the shader.
    std::filesystem::path working_folder; ///< From which its origins' relative paths start.
};

/// A material's active entries over its shader's defaults, in the shader's layout.
class Layout {
public:
    /// With the shader's defaults.
    explicit Layout(std::shared_ptr<Shader> shader);

    [[nodiscard]] Shader& shader() const { return *_shader; }
    [[nodiscard]] const sconce_value& value(size_t parameter) const { return _values[parameter]; }
    /// The material's own, or else the shader's default, which may be null.
    [[nodiscard]] sconce_texture texture(size_t parameter) const;
    [[nodiscard]] const MapSettings& map(size_t parameter) const { return _maps[parameter]; }
    [[nodiscard]] std::span<const uint32_t> block() const { return _block; }

    /// `value` is valid, and of the parameter's type.
    void set_value(size_t parameter, const sconce_value& value);
    void set_texture(size_t parameter, Owned<sconce_texture> texture);
    void set_map(size_t parameter, const MapSettings& map) { _maps[parameter] = map; }
    void set_default(size_t parameter);

private:
    std::shared_ptr<Shader> _shader;
    std::vector<sconce_value> _values;
    std::vector<Owned<sconce_texture>> _textures;
    std::vector<MapSettings> _maps;
    std::vector<uint32_t> _block;
};

/// The part of a material that a reload replaces.
struct Look {
    Recipe recipe;
    Layout layout;
};

struct Material {
    Look look;
    GivenEntries given;
    std::vector<std::string> domains; ///< Those that it has been used in.
    Owned<sconce_asset> asset;        ///< Of its `.material`, if it has one.
    uint64_t shared_as = 0;           ///< The asset whose every `load` gives this material.
    size_t holds = 1;
};

/// Writes a valid value into a parameter's place in the block `SconceMaterial`.
void write_to_block(const ShaderParameter& parameter, const sconce_value& value,
                    std::span<uint32_t> block);

/// Lays the entries that fit a parameter over `layout`. Fails for a texture of the wrong role.
void apply_given(Context context, const TextureStore& store, const GivenEntries& given,
                 Layout& layout);

/// Fails at `origin`, because the shader is not for `domain`.
[[noreturn]] void refuse_domain(const Shader& shader, std::string_view domain,
                                const Origin& origin);

} // namespace sconce::materials
