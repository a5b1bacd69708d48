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

Scene::Scene(Context context, NodePool& nodes, const Catalog& catalog, Document document)
    : faults(context), _context(context), _nodes(nodes), _catalog(catalog),
      _document(std::move(document)) {
    resources = std::make_shared<Resources>(context);
    materials_revision = resources->revision();
    _root.document = &_document;
}

Scene::~Scene() {
    no_camera.clear(_context);
    lost_camera.clear(_context);
    not_reloaded.clear(_context);
    while (_root.first_child != nullptr) {
        remove_node(*_root.first_child);
    }
}

Origin Scene::origin_of(const Node& node) const {
    return {.file = node.document->file, .node = node.path};
}

Node& Scene::add_node(Node& parent, Document& document, std::string name, std::string id,
                      Succession* succession) {
    auto made = std::make_unique<Node>();
    Node& node = *made;
    node.path = path_below(parent, name);
    node.scene = this;
    node.document = &document;
    node.parent = &parent;
    node.previous = parent.last_child;
    node.depth = parent.depth + 1;
    node.name = std::move(name);
    node.id = std::move(id);

    node.handle = succession != nullptr ? succession->claim(node) : sconce_node{};
    if (node.handle.id != 0) {
        _unlisted.push_back(std::move(made));
    } else {
        node.handle = _nodes.add(std::move(made));
    }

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
        animated.erase(current->handle.id);
        if (const auto* listed = _nodes.find(current->handle);
            listed != nullptr && listed->get() == current) {
            _nodes.remove(current->handle);
        }
        current = &parent;
    }
}

void Scene::take_over(Scene& old) noexcept {
    for (std::unique_ptr<Node>& node : _unlisted) {
        node.swap(*_nodes.find(node->handle));
    }
    old._unlisted.swap(_unlisted);
    std::swap(no_camera, old.no_camera);
    draw_list.succeed(old.draw_list);
}

void Scene::account_for(const Resource& resource, Occasion occasion) {
    if (occasion == Occasion::call) {
        check(resource.status);
    } else if (resource.status != SCONCE_OK) {
        faults.note(resource.label + " does not load");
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
    Node& node = *_nodes[target];
    if (const std::string* reference = _index.reference_to(node)) {
        return *reference;
    }

    // An instanced node is not saved, and nor would its id be.
    if (node.document != &_document) {
        return node.path;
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

Document& open_instance(Node& node, const Document& source) {
    node.instance = std::make_unique<Document>(source.again());
    node.instance->outer = node.document;
    node.instance->scope = node.handle.id;
    node.instance->depth = node.document->depth + 1;
    return *node.instance;
}

Resources::Request request_for(const Node& node, const Json& value, std::string_view text,
                               Occasion occasion) {
    // A call's text is not in the node's file, but its paths start from there all the same.
    Origin origin =
        occasion == Occasion::file ? value.origin() : Origin{node.document->absolute_file};
    origin.node = node.path;

    const auto [begin, end] = value.extent();
    return {.value = value,
            .text = text.substr(begin, end - begin),
            .origin = std::move(origin),
            .folder = node.document->folder,
            .retry = occasion == Occasion::call};
}

} // namespace sconce::scene
