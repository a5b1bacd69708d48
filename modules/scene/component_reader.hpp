#pragma once

#include "scene.hpp"

namespace sconce::scene {

/// What a type's `check` has against its values.
struct Complaint {
    std::string field;
    std::string message;
};

std::optional<Complaint> judge(const Component& component);

/// Turns JSON into a node's components. It does not change the node.
class ComponentReader {
public:
    /// `text` is what the values were parsed from.
    ComponentReader(Node& node, std::string_view text, Occasion occasion)
        : _scene(*node.scene), _node(node), _text(text), _occasion(occasion) {}

    [[nodiscard]] Component read(const ComponentType& type, const Json& object) const;

    /// A copy of the component with one field changed.
    [[nodiscard]] Component with_field(Component component, const Field& field,
                                       const Json& value) const;

private:
    void read_items(Component& component, const Json& list) const;
    Setting read_setting(Component& component, const Field* field, const Json& value) const;
    void read_frames(Component& component, Setting& setting, const Json& value) const;
    void read_materials(Component& component, Setting& setting, const Json& value) const;
    void read_handle(Component& component, Setting& setting, const Json& value) const;
    void reject(const std::string& code, Problem problem) const;

    Scene& _scene;
    const Node& _node;
    std::string_view _text;
    Occasion _occasion;
};

} // namespace sconce::scene
