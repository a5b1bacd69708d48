#include "mesh.hpp"

#include <sconce/cpp/values.hpp>

namespace sconce::render3d {
namespace {

Owned<sconce_material> material_at(const sconce_materials& materials, const std::string& reference,
                                   const std::string& file) {
    const sconce_origin origin{.file = file.c_str()};
    sconce_material loaded{};
    if (!reference.empty() &&
        materials.load(materials.self, reference.c_str(), &origin, &loaded) == SCONCE_OK) {
        Owned<sconce_material> material(materials.self, materials.release, loaded);
        sconce_material_info info;
        if (materials.describe(materials.self, material, "mesh3d", &origin, &info) == SCONCE_OK) {
            return material;
        }
    }
    return default_material(materials);
}

} // namespace

Owned<sconce_material> default_material(const sconce_materials& materials) {
    return own(materials, materials.load, materials.release, "builtin:DefaultPBR", nullptr);
}

Mesh::Mesh(Context context, std::shared_ptr<const Source> source, std::span<const uint8_t> bytes,
           std::string name)
    : _gpu(context.require<sconce_gpu>()), _source(std::move(source)), _name(std::move(name)),
      _bytes(bytes), _artifact(read_mesh_artifact(bytes, _name, "MDL020")),
      _morphs(_gpu, "sconce_morphs", SCONCE_FORMAT_RGBA32F) {
    const auto text = [this](TextRun run) { return std::string(_artifact.text_of(run)); };
    _slots.reserve(_artifact.slots.size());
    for (const MeshSlot& slot : _artifact.slots) {
        _slots.push_back(
            {text(slot.name), text(slot.material_name),
             material_at(context.require<sconce_materials>(), text(slot.material), _name)});
    }
}

void Mesh::upload(uint32_t device_generation) {
    if (_uploaded_generation == device_generation) {
        return;
    }

    const auto filled = [this](auto create, std::span<const uint8_t> bytes) {
        Owned<sconce_buffer> buffer = own(_gpu, create, _gpu.destroy_buffer, bytes.size());
        check(_gpu.write_buffer(_gpu.self, buffer, 0, bytes.data(), bytes.size()));
        return buffer;
    };
    _vertices = filled(_gpu.create_buffer, _artifact.vertices);
    _indices = filled(_gpu.create_index_buffer, _artifact.indices);

    std::vector<Vec4> offsets(_artifact.morphs.size() / 3);
    for (size_t index = 0; index < offsets.size(); ++index) {
        std::copy_n(&_artifact.morphs[3 * index], 3, offsets[index].begin());
    }
    _morphs.write(std::as_bytes(std::span(offsets)));
    _uploaded_generation = device_generation;
}

void Mesh::bind(sconce_draw& draw) const {
    draw.vertices = _vertices;
    draw.indices = _indices;
    _morphs.bind();
}

} // namespace sconce::render3d
