#include "scene_copy.hpp"

#include <unordered_map>

namespace sconce::scene {
namespace {

class Copier {
public:
    Copier(const Scene& original, Scene& copy) : _original(original), _copy(copy) {}

    void run() {
        const Node& root = _original.root();
        _nodes[0] = &_copy.root();
        _documents[root.document] = _copy.root().document;
        copy_targets(*root.document, *_copy.root().document);

        for (const Node* node = root.first_child; node != nullptr; node = node->following(root)) {
            copy_node(*node);
        }
        for (const auto& [handle, node] : _nodes) {
            for (Component& component : node->components) {
                redirect(component);
            }
        }
    }

private:
    void copy_targets(const Document& from, Document& to) {
        for (const auto& [name, held] : from.targets()) {
            if (const auto target = held.lock()) {
                _targets[target.get()] = to.declare_target(_copy.context(), name);
            }
        }
    }

    void copy_node(const Node& from) {
        Node& node = _copy.add_node(*_nodes.at(from.parent->handle.id),
                                    *_documents.at(from.document), from.name, from.id);
        _nodes[from.handle.id] = &node;
        static_cast<NodeValues&>(node) = from;

        if (from.instance) {
            Document& document = open_instance(node, *from.instance);
            _documents[from.instance.get()] = &document;
            copy_targets(*from.instance, document);
        }
        if (from.motion) {
            node.motion = std::make_unique<Motion>(*from.motion);
            _copy.animated[node.handle.id] = &node;
        }
    }

    /// Makes the fields that name nodes and targets name the copy's.
    void redirect(Component& component) const {
        for (Setting& setting : component.settings) {
            if (setting.target) {
                setting.target = _targets.at(setting.target.get());
                const bool draws = setting.field->type == SCONCE_FIELD_TARGET;
                component.store(*setting.field, draws ? setting.target->view.get().id : 0);
            } else if (setting.field != nullptr && setting.field->type == SCONCE_FIELD_NODE) {
                const auto found = _nodes.find(component.load<sconce_node>(*setting.field).id);
                if (found != _nodes.end()) {
                    component.store(*setting.field, found->second->handle);
                }
            }
        }
    }

    const Scene& _original;
    Scene& _copy;
    std::unordered_map<uint64_t, Node*> _nodes; ///< By the original's handle.
    std::unordered_map<const Document*, Document*> _documents;
    std::unordered_map<const Target*, std::shared_ptr<Target>> _targets;
};

} // namespace

void copy_scene(const Scene& original, Scene& copy) {
    static_cast<SceneValues&>(copy) = original;
    copy.is_copy = true;
    copy.faults.know_of(original.faults);
    Copier(original, copy).run();
}

} // namespace sconce::scene
