#pragma once

#include <sconce/cpp/context.hpp>
#include <sconce/cpp/drawing.hpp>
#include <sconce/cpp/mesh_artifact.hpp>
#include <sconce/meshes.h>

#include <optional>

namespace sconce::render3d {

/// One version of a mesh, with its own materials. A reload makes another.
class Mesh {
public:
    struct Slot {
        std::string name;
        std::string material_name;
        Owned<sconce_material> material;
    };

    /// What keeps an artifact's bytes where they are. All versions of a mesh share it.
    struct Source {
        Owned<sconce_asset> asset;
        std::vector<uint8_t> storage;
    };

    /// A material that fails is reported, and the default one stands in for it.
    Mesh(Context context, std::shared_ptr<const Source> source, std::span<const uint8_t> bytes,
         std::string name);

    [[nodiscard]] const std::shared_ptr<const Source>& source() const { return _source; }
    [[nodiscard]] const std::string& name() const { return _name; }
    [[nodiscard]] std::span<const uint8_t> bytes() const { return _bytes; }
    [[nodiscard]] const MeshArtifact& artifact() const { return _artifact; }
    [[nodiscard]] std::span<const Slot> slots() const { return _slots; }

    /// Puts it on the device, unless it is there since that generation began.
    void upload(uint32_t device_generation);
    /// Binds its morphs, and names its buffers in `draw`.
    void bind(sconce_draw& draw) const;

private:
    const sconce_gpu& _gpu;
    std::shared_ptr<const Source> _source;
    std::string _name;
    std::span<const uint8_t> _bytes;
    MeshArtifact _artifact;
    std::vector<Slot> _slots;

    uint32_t _uploaded_generation = 0;
    Owned<sconce_buffer> _vertices;
    Owned<sconce_buffer> _indices;
    DataImage _morphs;
};

/// `builtin:DefaultPBR`.
Owned<sconce_material> default_material(const sconce_materials& materials);

} // namespace sconce::render3d
