#pragma once

#include "clusters.hpp"
#include "shadow_atlas.hpp"

#include <sconce/cpp/drawing.hpp>

namespace sconce::lighting3d {

/// Fills and binds the lights and their clusters, as `sconce/lights3d.glsl` reads them.
class LightArray {
public:
    explicit LightArray(const sconce_gpu& gpu);

    /// Leaves every pixel with no lights.
    void unbind() const;
    /// `faces` are those of `lights`, in their order.
    void bind(std::span<const SeenLight> lights, std::span<const PlacedFace> faces,
              sconce_image atlas, const sconce_open_view& view, bool clustered);

private:
    void bind_hints(bool lights, bool traits, bool shadows) const;
    void add_light(const SeenLight& light, size_t first_face, const sconce_open_space& camera);
    void add_face(const PlacedFace& placed, const sconce_open_space& camera);
    void build_clusters(std::span<const SeenLight> lights, const sconce_open_view& view);

    const sconce_gpu& _gpu;
    uint32_t _block_slot;
    uint32_t _array_slot;
    uint32_t _atlas_slot;
    std::array<uint32_t, 3> _hint_slots;
    DataImage _image;

    std::vector<glm::vec4> _texels;
    Spheres _spheres;
    Clusters _clusters;
};

} // namespace sconce::lighting3d
