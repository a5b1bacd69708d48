#include "light_array.hpp"

#include <glm/gtc/type_ptr.hpp>
#include <glm/trigonometric.hpp>

#include <cstring>

namespace sconce::lighting3d {
namespace {

constexpr size_t record_texels = 4;
constexpr const char* array_name = "sconce_lights3d";

/// The block `SconceLights3D`.
struct LightBlock {
    uint32_t layout = 0;
    float slice_start = 0;
    float slice_scale = 0;
};

/// 1 - the cosine.
float versine(float degrees) {
    const float half = std::sin(glm::radians(degrees) / 2);
    return 2 * half * half;
}

} // namespace

LightArray::LightArray(const sconce_gpu& gpu)
    : _gpu(gpu), _block_slot(slot_of(gpu, "SconceLights3D")), _array_slot(slot_of(gpu, array_name)),
      _atlas_slot(slot_of(gpu, "sconce_shadow_atlas")),
      _hint_slots{slot_of(gpu, "sconce_any_light3d"), slot_of(gpu, "sconce_any_light3d_traits"),
                  slot_of(gpu, "sconce_any_shadow3d")},
      _image(gpu, array_name, SCONCE_FORMAT_RGBA32UI) {}

void LightArray::bind_hints(bool lights, bool traits, bool shadows) const {
    for (size_t hint = 0; const bool on : {lights, traits, shadows}) {
        check(_gpu.bind_hint(_gpu.self, _hint_slots[hint++], on ? 1 : 0));
    }
}

void LightArray::unbind() const {
    check(_gpu.bind_image(_gpu.self, _array_slot, {}, 0));
    bind_hints(false, false, false);
}

void LightArray::add_light(const SeenLight& light, size_t first_face,
                           const sconce_open_space& camera) {
    glm::vec4 aim(0, 0, 0, 4);
    glm::vec4 traits(1, light.is_physical() ? 1 : 0, light.is_point() ? 1 : 0, 0);
    if (light.is_sun()) {
        // Shadows fade over their last tenth, unless the picture ends with them.
        const auto depths = cascade_depths(light, camera);
        aim = glm::make_vec4(&depths[1]);
        traits.x = aim.w < camera.far_plane ? 10 / (aim.w - depths[0]) : 1e12F;
    } else if (!light.is_point()) {
        aim = {light.axis, versine(light.given->outer_degrees)};
        traits.x = 1 / std::max(aim.w - versine(light.given->inner_degrees), 1e-12F);
    }

    _texels.push_back(light.is_sun() ? glm::vec4(-light.axis, 0)
                                     : glm::vec4(light.offset, 1 / light.range));
    _texels.emplace_back(light.light, light.face_count > 0 ? static_cast<float>(first_face) : 0);
    _texels.push_back(aim);
    _texels.push_back(traits);
}

void LightArray::add_face(const PlacedFace& placed, const sconce_open_space& camera) {
    const auto& [face, tile] = placed;
    const glm::mat3x4 rows = face.rows(vector_of(camera.eye));
    const float half = static_cast<float>(tile.width) / 2;
    _texels.push_back(rows[0] * (half / face.extent));
    _texels.push_back(rows[1] * (half / face.extent));
    _texels.push_back(rows[2]);
    _texels.emplace_back(glm::vec2(tile.x, tile.y) + half, half,
                         face.near_plane > 0 ? face.near_plane : -1 / face.depth);
}

void LightArray::build_clusters(std::span<const SeenLight> lights, const sconce_open_view& view) {
    const sconce_open_space& camera = view.space;
    const glm::mat3 to_camera(glm::make_mat4(camera.to_camera));
    _spheres.clear();
    for (const SeenLight& light : lights) {
        const glm::vec3 center = to_camera * light.center;
        _spheres.add(center.x, center.y, -center.z, light.radius);
    }
    _clusters.build(_spheres, {view.viewport.width, view.viewport.height, camera.projection[0],
                               camera.projection[5], camera.near_plane, camera.far_plane,
                               has_perspective(camera)});
}

void LightArray::bind(std::span<const SeenLight> lights, std::span<const PlacedFace> faces,
                      sconce_image atlas, const sconce_open_view& view, bool clustered) {
    _texels.clear();
    bool traits = !faces.empty();
    for (size_t face = lights.size(); const SeenLight& light : lights) {
        add_light(light, record_texels * face, view.space);
        face += light.face_count;
        traits = traits || !light.is_point() || light.is_physical();
    }
    for (const PlacedFace& face : faces) {
        add_face(face, view.space);
    }

    if (clustered) {
        build_clusters(lights, view);
    } else {
        _clusters.build_whole(lights.size());
    }

    const auto words = std::as_bytes(_clusters.words());
    const auto entries = std::as_bytes(_clusters.entries());
    const size_t row = (_texels.size() + DataImage::row_texels - 1) / DataImage::row_texels;
    const size_t first = row * DataImage::row_texels;
    _texels.resize(first + (words.size() + entries.size()) / sizeof(glm::vec4) + 1);
    auto* bytes = reinterpret_cast<std::byte*>(&_texels[first]);
    std::copy(entries.begin(), entries.end(), std::copy(words.begin(), words.end(), bytes));
    _image.write(std::as_bytes(std::span(_texels)));

    const Grid& grid = _clusters.grid();
    const uint32_t perspective = has_perspective(view.space) ? 1 : 0;
    const LightBlock block{grid.shift | grid.slices << 5 | static_cast<uint32_t>(row) << 10 |
                               perspective << 15 | grid.columns << 16,
                           grid.slice_start, grid.slice_scale};
    check(_gpu.bind_block(_gpu.self, _block_slot, &block, sizeof block));
    check(_gpu.bind_image(_gpu.self, _atlas_slot, atlas, SCONCE_SAMPLE_NEAREST));
    _image.bind();
    bind_hints(true, traits, !faces.empty());
}

} // namespace sconce::lighting3d
