#pragma once

#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/json.hpp>
#include <sconce/materials.h>

#include <functional>
#include <memory>
#include <unordered_map>

namespace sconce::scene {

/// A hold on a texture or a material, or the failure to load one, which has been reported.
struct Resource {
    Owned<sconce_texture> texture;
    Owned<sconce_material> material;
    sconce_status status = SCONCE_OK;
};

/// Whether a material field holds a material of its own, and not a reference to one.
bool is_material_in_place(const Json& value);

/// The textures and materials of one scene. Each is loaded once, and released with its last user.
/// It must outlive what it gives out.
class Resources {
public:
    struct Request {
        const Json& value;
        std::string_view text; ///< As written, so that lines inside a material can be counted.
        Origin origin;
        bool retry = false; ///< Whether an earlier failure is tried, and so reported, again.
    };

    explicit Resources(Context context);

    std::shared_ptr<const Resource> texture(const Request& request, uint32_t role);
    std::shared_ptr<const Resource> material(const Request& request);

private:
    std::shared_ptr<const Resource> obtain(const std::string& key, bool retry,
                                           const std::function<void(Resource&)>& load);

    const sconce_textures& _textures;
    const sconce_materials& _materials;
    std::unordered_map<std::string, std::weak_ptr<const Resource>> _loaded;
};

} // namespace sconce::scene
