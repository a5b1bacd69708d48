#pragma once

#include "scene.hpp"

namespace sconce::scene {

/// Turns JSON into a node's components. It does not change the node.
class ComponentReader {
public:
    enum class Source : uint8_t {
        file, ///< A bad value is reported and kept, and makes its component unusable.
        call, ///< A bad value fails the call.
    };

    /// `text` is what the values were parsed from.
    ComponentReader(Node& node, std::string_view text, Source source)
        : _scene(*node.scene), _node(node), _text(text), _source(source) {}

    [[nodiscard]] Component read(const ComponentType& type, const Json& object) const;

    /// A copy of the component with one field changed.
    [[nodiscard]] Component with_field(Component component, const Field& field,
                                       const Json& value) const;

private:
    Setting read_setting(Component& component, const Field* field, const Json& value) const;
    void read_handle(Component& component, Setting& setting, const Json& value) const;
    void reject(const ComponentType& type, Problem problem) const;

    Scene& _scene;
    const Node& _node;
    std::string_view _text;
    Source _source;
};

} // namespace sconce::scene
