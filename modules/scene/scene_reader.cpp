#include "scene_reader.hpp"

#include "animations.hpp"
#include "component_reader.hpp"
#include "file_format.hpp"
#include "node_fields.hpp"
#include "overrides.hpp"
#include "post_process.hpp"
#include "property_path.hpp"

#include <sconce/cpp/names.hpp>

#include <fmt/core.h>

#include <list>
#include <set>

namespace sconce::scene {
namespace {

constexpr std::string_view file_members[] = {"format", "nodes", "animations"};
constexpr std::string_view node_members[] = {"name",     "id",         "position", "rotation",
                                             "scale",    "layers",     "enabled",  "sortY",
                                             "instance", "components", "children"};

std::string string_member(const Json& value, std::string_view key) {
    const Json* member = value.find(key, Json::Type::string);
    return member != nullptr ? member->string() : "";
}

/// Reads one use of a file. Its instances each get a reader of their own.
class SceneReader {
public:
    /// What the readers of one scene share.
    struct Load {
        Scene& scene;
        Succession* succession = nullptr;
        std::set<std::string> absent;
        std::set<const SceneFile*> seen;
        std::vector<std::shared_ptr<Target>> targets;
    };

    SceneReader(Load& load, const SceneFile& file, Document& document)
        : _load(load), _scene(load.scene), _catalog(load.scene.catalog()), _file(file),
          _document(document), _first_use(load.seen.insert(&file).second) {}

    void read_nodes(Node& parent) {
        std::vector<Written> not_saved;
        keep_unknown(_file.document, file_members, {}, is_outermost() ? _scene.extras : not_saved);
        for (const Json& item : _file.document.at("nodes").items()) {
            read_node(parent, item);
        }

        for (const auto& [node, components] : _waiting) {
            for (const Json& value : *components) {
                declare_targets(*node, value);
            }
        }
    }

    /// Comes once all nodes and targets are there, since these may refer to later ones.
    void read_contents() {
        for (SceneReader& instance : _instances) {
            instance.read_contents();
        }
        for (const auto& [node, components] : _waiting) {
            read_components(*node, *components);
        }
        if (const Json* animations = _file.document.find("animations")) {
            read_animations(*animations);
        }
    }

private:
    [[nodiscard]] bool is_outermost() const { return _document.depth == 0; }

    void read_node(Node& parent, const Json& value) {
        if (parent.depth == max_file_depth) {
            fail({.code = "SCN010",
                  .message =
                      fmt::format("the nodes are nested deeper than the limit of {}", parent.depth),
                  .origin = value.origin(),
                  .status = SCONCE_TOO_LARGE});
        }

        const std::string id = string_member(value, "id");
        const bool id_taken = _scene.index().has_id(id, _document.scope);
        Node& node =
            _scene.add_node(parent, _document, string_member(value, "name"), id, _load.succession);
        if (!value.is(Json::Type::object)) {
            report(node, {.code = "SCN002",
                          .message = "a node must be an object",
                          .fix = R"(Write it in { }, as in {"name": "Lamp"}.)",
                          .origin = value.origin()});
            node.unread = value.dump();
            return;
        }
        if (id_taken) {
            report(node, {.code = "SCN005",
                          .message = fmt::format("an earlier node has the id '{}' too", id),
                          .fix = "Give each node an id of its own.",
                          .origin = value.at("id").origin()});
        }

        keep_unknown(value, node_members, node.path, node.extras);
        const std::vector<Json>* children = read_members(node, value);
        if (const Json* reference = value.find("instance")) {
            read_instance(node, *reference);
        }
        for (const Json& child : children != nullptr ? *children : std::span<const Json>()) {
            read_node(node, child);
        }
    }

    void read_instance(Node& node, const Json& reference) {
        node.instance_reference = reference.dump();
        if (const auto found = _file.instances.find(&reference); found != _file.instances.end()) {
            const SceneFile& file = *found->second;
            _instances.emplace_back(_load, file, open_instance(node, Document(file.name)))
                .read_nodes(node);
        }
    }

    /// Returns the node's children, or null.
    const std::vector<Json>* read_members(Node& node, const Json& value) {
        const std::vector<Json>* children = nullptr;
        for (const Json& member : value.members()) {
            const std::string& key = member.key();
            try {
                if (is_node_field(key)) {
                    read_node_field(node, member);
                } else if (key == "components") {
                    _waiting.emplace_back(&node, &member.members());
                } else if (key == "children") {
                    children = &member.items();
                } else if (key == "name" || key == "id") {
                    static_cast<void>(member.string());
                }
            } catch (Error& error) {
                error.problem().code = "SCN002";
                report(node, error.problem());
                (is_node_field(key) ? node.faults : node.extras).push_back({key, member.dump()});
            }
        }
        return children;
    }

    void declare_targets(const Node& node, const Json& component) {
        const ComponentType* type = _catalog.find(component.key());
        for (const Field& field : type != nullptr ? type->fields : std::span<const Field>()) {
            const std::string name =
                field.type == SCONCE_FIELD_TARGET ? string_member(component, field.name) : "";
            if (!name.empty()) {
                _load.targets.push_back(node.document->declare_target(_scene.context(), name));
            }
        }
    }

    void read_components(Node& node, const std::vector<Json>& values) {
        const auto is_own = [](const Json& value) {
            return value.key() == override_component || value.key() == post_component;
        };

        // Overrides are for the materials of the others.
        for (const Json& value : values) {
            if (!is_own(value)) {
                node.components.push_back(read_component(node, value));
            }
        }
        for (const Json& value : values) {
            if (is_own(value)) {
                read_own_component(node, value);
            }
        }
    }

    void read_own_component(Node& node, const Json& value) {
        try {
            if (value.key() == override_component) {
                read_overrides(node, value, Occasion::file);
                settle_overrides(node, Occasion::file);
            } else {
                node.post = read_post_process(node, value, _file.text, Occasion::file);
                warn_unless_camera(node, value);
            }
        } catch (Error& error) {
            error.problem().code = "SCN002";
            report(node, error.problem());
            node.components.push_back({.name = value.key(), .unread = value.dump()});
        }
    }

    void warn_unless_camera(const Node& node, const Json& value) {
        const auto& systems = _catalog.systems();
        if (std::none_of(systems.begin(), systems.end(), [&](const System& system) {
                return system.table.camera != nullptr &&
                       find_component(node, system.type->name) != nullptr;
            })) {
            report(node, {.code = "SCN016",
                          .message = "PostProcess does nothing on a node with no camera",
                          .fix = "Move it to the camera's node.",
                          .origin = value.origin(),
                          .severity = SCONCE_WARNING});
        }
    }

    void read_animations(const Json& list) {
        if (!list.is(Json::Type::array)) {
            _scene.faults.report({.code = "SCN017",
                                  .message = "'animations' must be an array",
                                  .origin = list.origin()});
            if (is_outermost()) {
                _scene.extras.push_back({list.key(), list.dump()});
            }
            return;
        }

        for (const Json& item : list.items()) {
            if (!read_animation(item) && is_outermost()) {
                _scene.unread_animations.push_back(item.dump());
            }
        }
    }

    /// Returns whether it is in effect.
    bool read_animation(const Json& value) {
        Node* node = nullptr;
        try {
            const Json& reference = value.at("node");
            node = &_scene.index().require(reference.string(), reference.origin(), _document.scope);

            // A component that could not be read has been reported.
            const Component* component =
                find_component(*node, split_path(value.at("property").string()).component);
            if (component != nullptr && component->type == nullptr) {
                return false;
            }
            add_animation(*node, value, _document.depth, Occasion::file);
            return true;
        } catch (Error& error) {
            Problem& problem = error.problem();
            problem.code = problem.code == "SCN001" ? "SCN017" : problem.code;
            report(node != nullptr ? *node : _scene.root(), problem);
            return false;
        }
    }

    Component read_component(Node& node, const Json& value) {
        if (const ComponentType* type = _catalog.find(value.key())) {
            return ComponentReader(node, _file.text, Occasion::file).read(*type, value);
        }

        if (_load.absent.insert(value.key()).second) {
            const std::string_view nearest = nearest_name(value.key(), component_names(_catalog));
            report(
                node,
                {.code = "SCN004",
                 .message = fmt::format(
                     "no loaded plugin offers the component '{}', so it does nothing", value.key()),
                 .fix = nearest.empty()
                            ? ""
                            : fmt::format("Did you mean '{}'? If not, load its plugin.", nearest),
                 .origin = value.origin(),
                 .severity = SCONCE_WARNING});
        }
        return {.name = value.key(), .unread = value.dump()};
    }

    void keep_unknown(const Json& object, std::span<const std::string_view> known,
                      std::string_view node, std::vector<Written>& out) const {
        if (_first_use) {
            object.warn_of_unknown(_scene.context(), known, "SCN003", node);
        }
        for (const Json& member : object.members()) {
            if (std::find(known.begin(), known.end(), member.key()) == known.end()) {
                out.push_back({member.key(), member.dump()});
            }
        }
    }

    void report(const Node& node, Problem problem) const {
        problem.origin.node = node.path;
        _scene.faults.report(problem);
    }

    Load& _load;
    Scene& _scene;
    const Catalog& _catalog;
    const SceneFile& _file;
    Document& _document;
    bool _first_use;
    std::vector<std::pair<Node*, const std::vector<Json>*>> _waiting;
    std::list<SceneReader> _instances;
};

} // namespace

void read_scene(Scene& scene, const SharedAsset& asset, NextVersion next, Succession* succession) {
    SceneFiles files(scene, next);
    SceneReader::Load load{.scene = scene, .succession = succession};
    SceneReader reader(load, files.open(asset), *scene.root().document);

    reader.read_nodes(scene.root());
    reader.read_contents();
}

} // namespace sconce::scene
