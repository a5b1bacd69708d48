#include "scene_reader.hpp"

#include "component_reader.hpp"
#include "file_format.hpp"
#include "node_fields.hpp"

#include <sconce/cpp/names.hpp>

#include <fmt/core.h>

#include <set>

namespace sconce::scene {
namespace {

constexpr std::string_view file_members[] = {"format", "nodes"};
constexpr std::string_view node_members[] = {"name",       "id",      "position", "rotation",
                                             "scale",      "layers",  "enabled",  "sortY",
                                             "components", "children"};

std::string string_member(const Json& value, std::string_view key) {
    const Json* member = value.is(Json::Type::object) ? value.find(key) : nullptr;
    return member != nullptr && member->is(Json::Type::string) ? member->string() : "";
}

class SceneReader {
public:
    SceneReader(Scene& scene, const Catalog& catalog, std::string_view text)
        : _scene(scene), _catalog(catalog), _text(text) {}

    void read() {
        const Json document = parse_scene(_text, _scene.file());
        keep_unknown(document, file_members, {}, _scene.extras);
        for (const Json& item : document.at("nodes").items()) {
            read_node(_scene.root(), item);
        }

        // A component may refer to a node or a target that comes after it.
        for (const auto& [node, components] : _waiting) {
            for (const Json& value : *components) {
                declare_targets(*node, value);
            }
        }
        for (const auto& [node, components] : _waiting) {
            for (const Json& value : *components) {
                node->components.push_back(read_component(*node, value));
            }
        }
    }

private:
    void read_node(Node& parent, const Json& value) {
        if (parent.depth == max_file_depth) {
            fail({.code = "SCN010",
                  .message =
                      fmt::format("the nodes are nested deeper than the limit of {}", parent.depth),
                  .origin = value.origin(),
                  .status = SCONCE_TOO_LARGE});
        }

        const std::string id = string_member(value, "id");
        const bool id_taken = _scene.index().has_id(id);
        Node& node = _scene.add_node(parent, string_member(value, "name"), id);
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
        for (const Json& child : children != nullptr ? *children : std::span<const Json>()) {
            read_node(node, child);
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
                _targets.push_back(node.document->declare_target(_scene.context(), name));
            }
        }
    }

    Component read_component(Node& node, const Json& value) {
        if (const ComponentType* type = _catalog.find(value.key())) {
            return ComponentReader(node, _text, ComponentReader::Source::file).read(*type, value);
        }

        if (_absent.insert(value.key()).second) {
            const std::string_view nearest = nearest_name(value.key(), _catalog.names());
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
        object.warn_of_unknown(_scene.context(), known, "SCN003", node);
        for (const Json& member : object.members()) {
            if (std::find(known.begin(), known.end(), member.key()) == known.end()) {
                out.push_back({member.key(), member.dump()});
            }
        }
    }

    void report(const Node& node, Problem problem) const {
        problem.origin.node = node.path;
        _scene.context().report(problem);
    }

    Scene& _scene;
    const Catalog& _catalog;
    std::string_view _text;
    std::vector<std::pair<Node*, const std::vector<Json>*>> _waiting;
    std::vector<std::shared_ptr<Target>> _targets;
    std::set<std::string> _absent;
};

} // namespace

void read_scene(Scene& scene, const Catalog& catalog, std::string_view text) {
    SceneReader(scene, catalog, text).read();
}

} // namespace sconce::scene
