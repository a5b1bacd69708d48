#include "extraction.hpp"

#include "node_fields.hpp"

namespace sconce::scene {
namespace {

uint32_t locate_node(void* self, sconce_node handle, float* world) {
    const auto& scene = *static_cast<const Scene*>(self);
    const Node* node = scene.find(handle);
    return node != nullptr && scene.draw_list.locate(*node, std::span<float, 6>(world, 6)) ? 1 : 0;
}

uint32_t node_has_component(void* self, sconce_node handle, const char* name) {
    const Node* node = static_cast<const Scene*>(self)->find(handle);
    const auto named = [name](const Component& component) { return component.name == name; };
    return node != nullptr && name != nullptr &&
                   std::any_of(node->components.begin(), node->components.end(), named)
               ? 1
               : 0;
}

const float* matrix_of_node(void* self, sconce_node handle) {
    const auto& scene = *static_cast<const Scene*>(self);
    const Node* node = scene.find(handle);
    return node != nullptr ? scene.draw_list.matrix(*node) : nullptr;
}

sconce_node find_node(void* self, sconce_node from, const char* reference, uint32_t inside) {
    const auto& scene = *static_cast<const Scene*>(self);
    const Node* node = scene.find(from);
    if (node == nullptr || reference == nullptr) {
        return {};
    }

    const Node* found =
        scene.index().find(reference, inside != 0 ? from.id : node->document->scope);
    return found != nullptr ? found->handle : sconce_node{};
}

const void* instanced_component(void* self, sconce_node handle, const char* name) {
    const Node* node = static_cast<const Scene*>(self)->find(handle);
    if (node == nullptr || name == nullptr) {
        return nullptr;
    }

    // Instanced nodes come before the node's own children.
    for (const Node* top = node->first_child;
         top != nullptr && top->document == node->instance.get(); top = top->next) {
        for (const Component& component : top->components) {
            if (component.name == name && component.type != nullptr && component.usable()) {
                return component.data.data();
            }
        }
    }
    return nullptr;
}

uint32_t overrides_of_node(void* self, sconce_node handle, sconce_named_value* out) {
    const Node* node = static_cast<const Scene*>(self)->find(handle);
    uint32_t count = 0;
    for (const Entry& entry : node != nullptr ? node->overrides : std::span<const Entry>()) {
        if (entry.active() && count < SCONCE_MAX_OVERRIDES) {
            out[count++] = {*entry.value_as(entry.type), entry.name.c_str(), nullptr};
        }
    }
    return count;
}

void pose_node(void* self, sconce_node handle, uint32_t parts, const sconce_pose* pose) {
    auto& scene = *static_cast<Scene*>(self);
    const Node* node = scene.find(handle);
    if (node != nullptr && pose != nullptr && is_valid(*pose)) {
        scene.context().guard([&] { scene.draw_list.pose(*node, parts, *pose); });
    }
}

} // namespace

sconce_extraction extraction_for(Scene& scene, sconce_scene handle, const DrawList::Call& call) {
    return {.size = sizeof(sconce_extraction),
            .stride = sizeof(sconce_instance),
            .instances = call.instances,
            .count = call.count,
            .scene = handle,
            .time = scene.time,
            .self = &scene,
            .locate = locate_node,
            .has_component = node_has_component,
            .matrix_of = matrix_of_node,
            .find = find_node,
            .instanced_component = instanced_component,
            .overrides_of = overrides_of_node,
            .revision = scene.draw_list.revision()};
}

sconce_status pose_nodes(Scene& scene, sconce_scene handle) {
    sconce_status first = SCONCE_OK;
    scene.draw_list.begin_poses();
    for (const DrawList::Call& call : scene.draw_list.extractions()) {
        if (call.system->pose != nullptr) {
            sconce_extraction extraction = extraction_for(scene, handle, call);
            extraction.pose = pose_node;
            const sconce_status status = call.system->pose(call.system->self, &extraction);
            first = first != SCONCE_OK ? first : status;
        }
    }
    scene.draw_list.end_poses();
    return first;
}

} // namespace sconce::scene
