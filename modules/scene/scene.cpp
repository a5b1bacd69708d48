#include "scene.hpp"

#include <fmt/core.h>

namespace sconce::scene {
namespace {

/// Whole paths would take quadratic memory in a deep chain.
constexpr size_t longest_path = 256;

/// A node with no name is known by its place among its siblings.
std::string path_below(const Node& parent, const std::string& name) {
    std::string label = name.empty() ? fmt::format("[{}]", parent.children_added) : name;
    if (parent.depth == 0) {
        return label;
    }

    std::string path = parent.path + '/' + label;
    if (path.size() <= longest_path) {
        return path;
    }
    return "..." +
           path.substr(path.find('/', std::min(path.size() - longest_path, parent.path.size())));
}

} // namespace

Scene::Scene(Context context, NodePool& nodes, std::string file)
    : resources(context), _context(context), _nodes(nodes), _document(std::move(file)) {}

Scene::~Scene() {
    no_camera.clear(_context);
    lost_camera.clear(_context);
    while (_root.first_child != nullptr) {
        remove_node(*_root.first_child);
    }
}

Origin Scene::origin_of(const Node& node) const {
    return {.file = node.document->file, .node = node.path};
}

Node& Scene::add_node(Node& parent, std::string name, std::string id) {
    std::string path = path_below(parent, name);
    const sconce_node handle = _nodes.add({.scene = this,
                                           .document = &_document,
                                           .parent = &parent,
                                           .previous = parent.last_child,
                                           .depth = parent.depth + 1,
                                           .name = std::move(name),
                                           .id = std::move(id),
                                           .path = std::move(path)});
    Node& node = _nodes[handle];
    node.handle = handle;

    (parent.last_child != nullptr ? parent.last_child->next : parent.first_child) = &node;
    parent.last_child = &node;
    ++parent.children_added;

    draw_list.invalidate();
    _index.add(node);
    return node;
}

void Scene::remove_node(Node& node) {
    draw_list.invalidate();
    _nodes_removed = true;

    // Leaves go first, so each node's parent is still there when it is unlinked.
    const Node* const stop = node.parent;
    for (Node* current = &node; current != stop;) {
        if (current->first_child != nullptr) {
            current = current->first_child;
            continue;
        }

        Node& parent = *current->parent;
        (current->previous != nullptr ? current->previous->next : parent.first_child) =
            current->next;
        (current->next != nullptr ? current->next->previous : parent.last_child) =
            current->previous;
        _index.remove(*current);
        _nodes.remove(current->handle);
        current = &parent;
    }
}

void Scene::find_lost_targets() {
    if (!std::exchange(_nodes_removed, false)) {
        return;
    }
    for (Node* node = _root.first_child; node != nullptr; node = node->following(_root)) {
        for (Component& component : node->components) {
            report_lost_targets(*node, component);
        }
    }
}

void Scene::report_lost_targets(const Node& node, Component& component) const {
    for (Setting& setting : component.settings) {
        if (setting.field == nullptr || setting.field->type != SCONCE_FIELD_NODE) {
            continue;
        }
        const auto target = component.load<sconce_node>(*setting.field);
        if (!setting.usable || target.id == 0 || _nodes.find(target) != nullptr) {
            continue;
        }

        setting.usable = false;
        _context.report(
            {.code = component.type->code.empty() ? "SCN005" : component.type->code,
             .message = fmt::format("'{}' of {} refers to {}, a node that has been removed",
                                    setting.written.name, component.name, setting.written.text),
             .fix = "Set the field to another node or to \"\", or remove the component.",
             .origin = {node.document->file, node.path, component.line, component.column}});
    }
}

std::string Scene::reference_to(sconce_node target) {
    Node& node = _nodes[target];
    for (const std::string& reference : {node.id, node.path, node.name}) {
        if (_index.find(reference) == &node) {
            return reference;
        }
    }

    std::string id;
    do {
        id = fmt::format("node-{}", ++_ids_made);
    } while (_index.has_id(id) || _index.find(id) != nullptr);

    _index.remove(node);
    node.id = id;
    _index.add(node);
    return id;
}

} // namespace sconce::scene
