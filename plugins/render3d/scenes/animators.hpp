#pragma once

#include "components.hpp"

#include <sconce/cpp/mesh_artifact.hpp>
#include <sconce/cpp/node_notes.hpp>
#include <sconce/cpp/plugin.hpp>

#include <vector>

namespace sconce::render3d::scenes {

/// The morph weights that one scene's animators give in a frame.
class Morphs {
public:
    void clear();
    /// Room for a node's weights, until the next call.
    float* add(sconce_node node, size_t count);
    /// Comes between the last `add` and the first `find`.
    void sort();
    /// Empty for a node that has none.
    [[nodiscard]] std::span<const float> find(sconce_node node) const;

private:
    struct Run {
        uint64_t node = 0;
        size_t first = 0;
        size_t count = 0;

        auto operator<=>(const Run&) const = default;
    };

    std::vector<Run> _runs;
    std::vector<float> _weights;
};

/// The system of `Animator`. A pose depends only on the scene's time and the component's fields.
class Animators : public Provider {
public:
    explicit Animators(Context context);

    /// Null for a scene in which no weights have been animated.
    [[nodiscard]] const Morphs* morphs_of(sconce_scene scene) const;

private:
    /// A clip with its nodes found, and all that this depends on.
    struct Binding {
        uint64_t revision = 0;
        uint64_t reloads = 0;
        sconce_asset source{};
        std::string name;

        ClipsArtifact clips;
        const Clip* clip = nullptr;
        std::vector<sconce_node> nodes; ///< By channel.
    };

    void pose(const sconce_extraction* extraction);
    void forget(sconce_scene scene) { _morphs.erase(scene.id); }
    void count_reload() { ++_reloads; }

    const Binding& binding_of(const sconce_extraction& extraction, const sconce_instance& instance,
                              const Animator& animator);
    /// Fails where there is no such clip.
    void bind(const sconce_extraction& extraction, sconce_node node, Binding& binding) const;
    void play(const sconce_extraction& extraction, const Binding& binding, double time);

    const sconce_assets& _assets;
    NodeNotes<Binding> _notes;
    std::unordered_map<uint64_t, Morphs> _morphs; ///< By scene.
    uint64_t _reloads = 0;
    sconce_system _system;
    sconce_reloader _reloader;
};

} // namespace sconce::render3d::scenes
