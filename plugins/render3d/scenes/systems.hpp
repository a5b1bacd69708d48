#pragma once

#include "../picking/picker.hpp"
#include "mesh_instances.hpp"

#include <sconce/cpp/orbit.hpp>

namespace sconce::render3d::scenes {

/// Hands a scene's meshes and environment to `sconce_meshes`, as a host would.
class Systems : public Provider {
public:
    Systems(Context context, MeshInstances& instances, picking::Picker& picker);

private:
    /// What a default camera shows. It is kept, so that the camera does not follow what moves.
    struct Framed {
        uint64_t revision = 0;
        Bounds bounds{};
    };

    void load(const char* reference, const sconce_origin* origin, uint64_t* out) const;
    void release(uint64_t handle) const;

    void extract_meshes(const sconce_extraction* extraction);
    void frame_meshes(const sconce_extraction* extraction, sconce_camera* out);
    void forget(sconce_scene scene) { _framed.erase(scene.id); }

    /// A scene with lights of its own has no studio. This runs before any environment is set.
    void extract_lights(const sconce_extraction* extraction) const;
    void extract_environment(const sconce_extraction* extraction);
    /// Null where there is none for the camera.
    const Environment3D* choose_environment(const sconce_extraction& extraction);

    const sconce_meshes& _meshes;
    const sconce_views& _views;
    MeshInstances& _instances;
    picking::Picker& _picker;
    std::unordered_map<uint64_t, Framed> _framed; ///< By scene.
    NodeNotes<> _environment_notes;
    NodeNotes<> _camera_notes;
    sconce_loader _loader;
    std::array<sconce_system, 4> _tables;
};

} // namespace sconce::render3d::scenes
