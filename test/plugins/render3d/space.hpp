#pragma once

#include "support/folders.hpp"
#include "support/stage.hpp"

#include <cmath>

namespace sconce::test {

/// Sees from -1 to 1 across and up, along -Z.
inline constexpr sconce_camera square_camera{
    .flags = SCONCE_CAMERA_3D, .eye = {0, 0, 5}, .orthographic_height = 2};

/// The same light from every side.
inline constexpr sconce_environment3d furnace{.ambient = {0.5F, 0.5F, 0.5F}};

/// The corners of a square from -1 to 1 that faces +Z: top left, bottom left, top right, and last.
inline constexpr std::array<float, 12> square_corners = {-1, 1, 0, -1, -1, 0, 1, 1, 0, 1, -1, 0};
inline constexpr std::array<float, 12> square_normals = {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1};
inline constexpr std::array<float, 8> square_uvs = {0, 0, 0, 1, 1, 0, 1, 1};
inline constexpr std::array<uint32_t, 6> square_indices = {0, 1, 2, 2, 1, 3};
inline constexpr sconce_mesh_desc square_desc{.vertex_count = 4,
                                              .index_count = 6,
                                              .positions = square_corners.data(),
                                              .normals = square_normals.data(),
                                              .uvs = square_uvs.data(),
                                              .indices = square_indices.data()};

/// `material` must outlive the instance.
inline sconce_mesh_instance placed(sconce_mesh mesh, const sconce_material& material,
                                   Vec3 position = {}, Vec3 scale = {1, 1, 1}, float about_y = 0) {
    const float cosine = std::cos(about_y);
    const float sine = std::sin(about_y);
    return {.mesh = mesh,
            .world = {cosine * scale[0], 0, -sine * scale[0], 0, 0, scale[1], 0, 0, sine * scale[2],
                      0, cosine * scale[2], 0, position[0], position[1], position[2], 1},
            .material_count = 1,
            .materials = &material};
}

/// A stage for meshes. What it makes lasts as long as it does.
class Space : public Stage {
public:
    using Stage::Stage;

    [[nodiscard]] sconce_mesh load(const std::string& reference) const {
        sconce_mesh mesh{};
        check(meshes.load(meshes.self, reference.c_str(), nullptr, &mesh));
        return mesh;
    }

    [[nodiscard]] sconce_mesh create(const sconce_mesh_desc& desc = square_desc) const {
        sconce_mesh mesh{};
        check(meshes.create(meshes.self, &desc, &mesh));
        return mesh;
    }

    /// `fields` are members of the material, each with a comma after it.
    const sconce_material& pbr(const std::string& parameters, const std::string& fields = {}) {
        const std::string json =
            R"({"shader": "builtin:PBR", )" + fields + R"("parameters": {)" + parameters + "}}";
        const std::string file = files.path("inline.material");
        const sconce_origin origin{.file = file.c_str()};
        check(materials.create(materials.self, json.c_str(), &origin, &next_material()));
        return *_materials.back();
    }

    const sconce_material& flat(const std::string& color, const std::string& fields = {}) {
        return pbr(R"("Unlit": true, "BaseColor": )" + color, fields);
    }

    const sconce_material& material(const std::string& reference) {
        check(materials.load(materials.self, reference.c_str(), nullptr, &next_material()));
        return *_materials.back();
    }

    const sconce_material& custom(const std::string& code) {
        return material(files.write("shader" + std::to_string(_materials.size()) + ".glsl",
                                    "#pragma domain mesh3d\n" + code));
    }

    void submit(sconce_view view, const std::vector<sconce_mesh_instance>& instances) const {
        check(meshes.set_environment(meshes.self, view, &environment));
        check(meshes.draw(meshes.self, view, instances.data(), instances.size(),
                          sizeof(sconce_mesh_instance)));
    }

    Picture shot(const std::vector<sconce_mesh_instance>& instances, uint32_t side = 16) {
        return render({side, side}, camera, [&](const View& view) {
            view.set_output(output);
            submit(view, instances);
        });
    }

    const sconce_meshes& meshes = service<sconce_meshes>();
    const sconce_materials& materials = service<sconce_materials>();
    Scratch files;
    sconce_camera camera = square_camera;
    sconce_environment3d environment = furnace;
    sconce_output output;

private:
    sconce_material& next_material() {
        return *_materials.emplace_back(std::make_unique<sconce_material>());
    }

    std::vector<std::unique_ptr<sconce_material>> _materials;
};

} // namespace sconce::test
