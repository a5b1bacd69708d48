#pragma once

#include <sconce/assets.h>
#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/json.hpp>
#include <sconce/materials.h>

#include <functional>
#include <memory>
#include <optional>
#include <unordered_map>

namespace sconce::scene {

struct Parameter {
    std::string name;
    uint32_t type = 0;
    uint32_t instance = SCONCE_NOT_INSTANCE;
    sconce_material material{};
    uint32_t index = 0;
};

using Layout = std::vector<Parameter>;

/// Null for an unknown name.
const Parameter* find_parameter(const Layout& layout, std::string_view name);

/// A hold on a texture, a material or another asset, or the failure to load one, which has been
/// reported.
struct Resource {
    Owned<sconce_texture> texture;
    Owned<sconce_material> material;
    Owned<sconce_asset> asset;
    std::shared_ptr<const uint64_t> loaded; ///< From a `sconce_loader`, in place of `asset`.
    sconce_status status = SCONCE_OK;
    std::string label; ///< Names it in a message.

    // What has been learnt of the material, and at which revision.
    mutable uint64_t revision = 0;
    mutable std::optional<Layout> layout;
    mutable std::optional<bool> is_effect;

    /// What an `ASSET` field holds.
    [[nodiscard]] uint64_t handle() const { return loaded ? *loaded : asset.get().id; }
};

/// Whether a material field holds a material of its own, and not a reference to one.
bool is_material_in_place(const Json& value);

/// The textures and materials of a scene and its copies. Each is loaded once, and released with
/// its last user. It must outlive what it gives out.
class Resources {
public:
    struct Request {
        const Json& value;
        std::string_view text; ///< As written, so that lines inside a material can be counted.
        Origin origin;
        std::string_view folder; ///< That its paths start from.
        bool retry = false;      ///< Whether an earlier failure is tried, and so reported, again.
    };

    explicit Resources(Context context);

    std::shared_ptr<const Resource> texture(const Request& request, uint32_t role);
    std::shared_ptr<const Resource> material(const Request& request);
    std::shared_ptr<const Resource> asset(const Request& request, const char* kind);

    [[nodiscard]] uint64_t revision() const;
    /// These two ask the materials service once for each material and revision.
    const Layout& layout(const Resource& material, uint64_t revision) const;
    bool is_effect(const Resource& material, uint64_t revision, const Origin& origin) const;
    /// The material's value now, or else the shader's default.
    [[nodiscard]] sconce_value value_of(const Parameter& parameter) const;

private:
    std::shared_ptr<const Resource> obtain(const Request& request, const std::string& what,
                                           const std::function<void(Resource&)>& load);

    Context _context;
    const sconce_assets& _assets;
    const sconce_textures& _textures;
    const sconce_materials& _materials;
    std::unordered_map<std::string, std::weak_ptr<const Resource>> _loaded;
};

} // namespace sconce::scene
