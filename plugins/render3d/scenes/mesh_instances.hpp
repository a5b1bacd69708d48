#pragma once

#include "animators.hpp"

namespace sconce::render3d::scenes {

/// Turns a scene's `MeshRenderer`s into the instances that a host would submit.
class MeshInstances {
public:
    MeshInstances(Context context, const Animators& animators)
        : _animators(animators), _notes(context) {}

    /// Of all the nodes, or of `only`. What it gives lasts until the next call, and no longer than
    /// the extraction.
    std::span<const sconce_mesh_instance> list(const sconce_extraction& extraction,
                                               sconce_node only = {});
    /// Of an instance in the last list.
    [[nodiscard]] sconce_node node_of(size_t instance) const { return _nodes[instance]; }

private:
    struct Skin {
        uint64_t revision = 0;
        std::vector<sconce_node> joints; ///< Empty where one is missing.
    };

    void add(const sconce_extraction& extraction, const sconce_instance& instance,
             const MeshRenderer& data, const Morphs* morphs);
    std::span<const sconce_node> joints_of(const sconce_extraction& extraction,
                                           const sconce_instance& instance,
                                           const MeshRenderer& data);
    void add_joints(const sconce_extraction& extraction, std::span<const sconce_node> joints,
                    const MeshRenderer& data, sconce_mesh_instance& out);

    const Animators& _animators;
    NodeNotes<Skin> _notes;
    std::vector<sconce_mesh_instance> _instances;
    std::vector<sconce_node> _nodes;
    std::vector<float> _joints;
    std::vector<sconce_named_value> _overrides;
};

} // namespace sconce::render3d::scenes
