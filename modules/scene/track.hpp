#pragma once

#include "component_type.hpp"
#include "curve.hpp"
#include "entry.hpp"

namespace sconce::scene {

/// A keyed animation or a tween of one property.
struct Track {
    enum class Kind : uint8_t { position, rotation, scale, field, node_value, effect_value };
    static constexpr size_t unbound = SIZE_MAX;

    std::string property;
    Curve curve;
    uint32_t type = no_type; ///< Of its values. With none, its keys wait for their parameter.
    std::shared_ptr<const Json> written; ///< Null for a tween.
    uint32_t depth = 0;                  ///< Of the document that it is written in.
    double start = 0;
    bool told = false; ///< Whether a fault that was found since loading has been reported.

    // Where its values go. These are found again whenever the node or a shader changes.
    Kind kind = Kind::position;
    size_t holder = 0; ///< Among the node's components or effects.
    const Field* field = nullptr;
    size_t entry = unbound;

    [[nodiscard]] bool is_tween() const { return !written; }
    [[nodiscard]] bool of_parameter() const {
        return kind == Kind::node_value || kind == Kind::effect_value;
    }
    [[nodiscard]] std::string_view parameter() const {
        // An effect's key may have dots, and so may the name of a graph's parameter.
        const size_t stop = kind == Kind::node_value ? property.find('.') : property.rfind('.');
        return std::string_view(property).substr(stop + 1);
    }
    [[nodiscard]] Lanes at(double time) const { return curve.at(time - start); }
};

struct Motion {
    std::vector<Track> tracks; ///< Tweens come last, and so have the last word.
    sconce_pose pose;          ///< The node's own is the authored one.
};

} // namespace sconce::scene
