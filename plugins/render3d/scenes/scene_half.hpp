#pragma once

#include "picking_service.hpp"
#include "systems.hpp"

namespace sconce::render3d::scenes {

/// All of the plugin that is a client of `sconce_meshes`, which must be provided first.
class SceneHalf {
public:
    explicit SceneHalf(Context context)
        : _picker(context), _animators(context), _instances(context, _animators),
          _systems(context, _instances, _picker), _picking(context, _instances, _picker) {
        for (const sconce_component* component :
             {&camera_component, &mesh_component, &environment_component, &animator_component,
              &clips_component, &punctual_light_component}) {
            context.contribute(*component);
        }
        context.contribute(explanations);
    }

private:
    static constexpr sconce_code codes[] = {
        {"MDL040", "A joint of a skin is not a node of the scene. The mesh is drawn at rest.",
         "Correct \"joints\". To hide a part of a skin, scale its joint to 0 and do not remove "
         "it."},
        {"MDL041", "A 3D environment's map or camera is missing, or two are for one camera.",
         "Correct the reference, and give each camera at most one environment."},
        {"MDL042", "An Animator names a clip that its model does not have. The model is at rest.",
         "Write one of the model's clips, or its number from 0, or leave \"clip\" out for the "
         "first."},
        {"MDL043", "An Animator has nothing to play.",
         "Put it on the node that has \"instance\": \"model.glb#hierarchy\", and keep the model's "
         "importAnimations setting on."},
        {"MDL044", "A model's cooked mesh or animations are damaged.",
         "Run `sconce import --full`, and export again."},
    };
    static constexpr sconce_codes explanations = code_table(codes);

    picking::Picker _picker;
    Animators _animators;
    MeshInstances _instances;
    Systems _systems;
    PickingService _picking;
};

} // namespace sconce::render3d::scenes
