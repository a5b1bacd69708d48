#include "trees.hpp"

#include "footprints.hpp"
#include "frame.hpp"
#include "overrides.hpp"
#include "post_process.hpp"
#include "properties.hpp"

#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

#include <charconv>

namespace sconce::scene {
namespace {

void require(bool found) {
    check(found ? SCONCE_OK : SCONCE_NOT_FOUND);
}

sconce_node handle_of(const Node* node) {
    return node != nullptr ? node->handle : sconce_node{};
}

bool is_instanced(const Node& node) {
    return node.document != &node.scene->document();
}

bool is_faulty(const Component& component) {
    return component.type == nullptr || !component.usable();
}

uint32_t flags_of(const Node& node) {
    const bool faulty = !node.faults.empty() || !node.unread.empty() ||
                        std::any_of(node.components.begin(), node.components.end(), is_faulty);
    const bool instances = !node.instance_reference.empty() && node.instance_reference != "null";
    return (is_instanced(node) ? SCONCE_NODE_INSTANCED : 0) |
           (instances ? SCONCE_NODE_INSTANCES : 0) | (node.enabled ? 0 : SCONCE_NODE_DISABLED) |
           (faulty ? SCONCE_NODE_FAULTY : 0) | (node.tracks().empty() ? 0 : SCONCE_NODE_ANIMATED);
}

/// Counts only the children that the scene's own file has.
const Node* written_child(const Node& parent, size_t index) {
    const Node* child = parent.first_child;
    while (child != nullptr && (is_instanced(*child) || index-- > 0)) {
        child = child->next;
    }
    return child;
}

} // namespace

sconce_scene_trees Trees::table() {
    return {.self = this,
            .settle = method<&Trees::settle>,
            .describe = method<&Trees::describe>,
            .component = method<&Trees::component>,
            .pointer = method<&Trees::pointer>,
            .node_at = method<&Trees::node_at>,
            .find = method<&Trees::find>,
            .reference = method<&Trees::reference>,
            .preview = method<&Trees::preview>,
            .camera = method<&Trees::camera>,
            .draw = method<&Trees::draw>,
            .pick = method<&Trees::pick>,
            .box = method<&Trees::box>};
}

Scene& Trees::settled(sconce_scene scene) {
    Scene& found = _scenes.scene_of(scene);
    _scenes.prepare(found, scene, found.draw_list.blend());
    return found;
}

Node& Trees::existing(sconce_node node) const {
    Node* found = _scenes.node_of(node);
    if (found == nullptr) {
        throw Failure(SCONCE_NOT_FOUND);
    }
    return *found;
}

void Trees::settle(sconce_scene scene, sconce_node* first, uint64_t* revision) {
    const Scene& found = settled(scene);
    required(first, "first") = handle_of(found.root().first_child);
    required(revision, "revision") = found.draw_list.revision();
}

void Trees::describe(sconce_node node, sconce_node_info* out) const {
    const Node& found = existing(node);
    write_sized(out, {.flags = flags_of(found),
                      .parent = handle_of(found.parent),
                      .first_child = handle_of(found.first_child),
                      .next = handle_of(found.next),
                      .name = found.name.c_str(),
                      .path = found.path.c_str(),
                      .file = found.document->file.c_str(),
                      .matrix = found.scene->draw_list.matrix(found),
                      .pose = found.current_pose(),
                      .layers = found.layers});
}

void Trees::component(sconce_node node, uint32_t index, const char** name, uint32_t* valid) const {
    const Node& found = existing(node);
    const size_t count = found.components.size();
    const size_t overrides = found.has_overrides() ? 1 : 0;
    require(index < count + overrides + (found.post ? 1 : 0));

    const std::string_view own = index < count + overrides ? override_component : post_component;
    required(name, "name") = index < count ? found.components[index].name.c_str() : own.data();
    required(valid, "valid") = index < count && is_faulty(found.components[index]) ? 0 : 1;
}

void Trees::pointer(sconce_node node, sconce_writer out) const {
    const Node& found = existing(node);
    require(!is_instanced(found));

    std::string text;
    for (const Node* step = &found; step->depth > 0; step = step->parent) {
        size_t index = 0;
        for (const Node* earlier = step->previous; earlier != nullptr && !is_instanced(*earlier);
             earlier = earlier->previous) {
            ++index;
        }
        text.insert(0, fmt::format("/{}/{}", step->depth == 1 ? "nodes" : "children", index));
    }
    write(out, text);
}

void Trees::node_at(sconce_scene scene, const char* pointer, sconce_node* out) const {
    std::string_view rest = required_text(pointer, "pointer");
    const Node* node = &_scenes.scene_of(scene).root();
    for (std::string_view list = "/nodes/"; node != nullptr && rest.starts_with(list);
         list = "/children/") {
        size_t index = SIZE_MAX;
        const char* end =
            std::from_chars(rest.data() + list.size(), rest.data() + rest.size(), index).ptr;
        rest.remove_prefix(end - rest.data());
        node = written_child(*node, index);
    }
    require(rest.empty() && handle_of(node).id != 0);
    required(out, "out") = handle_of(node);
}

void Trees::find(sconce_scene scene, const char* reference, sconce_node* out) const {
    const Node* found = _scenes.scene_of(scene).index().find(required_text(reference, "reference"));
    require(found != nullptr);
    required(out, "out") = handle_of(found);
}

void Trees::reference(sconce_node node, sconce_writer out) const {
    const Node& found = existing(node);
    const std::string* text = found.scene->index().reference_to(found);
    if (text == nullptr) {
        throw Failure(SCONCE_NOT_FOUND);
    }
    write(out, *text);
}

void Trees::preview(sconce_node node, const char* property, const char* json,
                    sconce_writer refusal) {
    Node& found = _scenes.to_change(node);
    Scene& scene = *found.scene;
    const std::pair edited(scene.edited, scene.instance_edited);
    try {
        if (std::string_view(required_text(property, "property")) == "animations") {
            _scenes.animate(node, json);
        } else {
            set_property(found, property, required_text(json, "json"));
        }
    } catch (const Error& error) {
        write(refusal, error.problem().message);
        throw Failure(error.problem().status);
    }
    std::tie(scene.edited, scene.instance_edited) = edited;
}

void Trees::camera(sconce_scene scene, uint32_t index, sconce_node* node, sconce_camera* out,
                   uint32_t* draws) {
    DrawList& list = settled(scene).draw_list;
    require(index < list.cameras().size());
    const DrawList::Camera& found = list.cameras()[index];

    sconce_camera camera;
    uint32_t active = 1;
    check(found.system.camera(found.system.self, &list.instance_of(*found.component), &camera,
                              &active));
    write_sized(out, camera);
    required(node, "node") = found.node->handle;
    required(draws, "draws") = target_of(*found.component) == nullptr ? active : 0;
}

void Trees::draw(sconce_scene scene, sconce_view view, const sconce_camera* camera,
                 const sconce_scene_look* look) {
    const sconce_camera given = read_sized(camera, "camera");
    const sconce_scene_look borrowed = read_optional(look, "look");
    Scene& drawn = changeable(settled(scene));
    check(while_drawing(drawn, [&] {
        return draw_from_outside(drawn, scene, context().require<sconce_views>(), view, given,
                                 borrowed);
    }));
}

void Trees::pick(sconce_scene scene, const float* area, uint32_t layers, sconce_writer out) {
    Area given{};
    std::copy_n(&required(area, "area"), given.size(), given.begin());
    const std::vector<sconce_node> nodes = pick_nodes(settled(scene), given, layers);
    require(!nodes.empty());
    write(out, std::span(reinterpret_cast<const uint8_t*>(nodes.data()),
                         nodes.size() * sizeof(sconce_node)));
}

void Trees::box(sconce_node node, float* out) const {
    const std::optional<Area> found = box_of(existing(node));
    require(found.has_value());
    std::copy(found->begin(), found->end(), &required(out, "out"));
}

} // namespace sconce::scene
