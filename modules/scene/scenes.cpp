#include "scenes.hpp"

#include "animations.hpp"
#include "extraction.hpp"
#include "frame.hpp"
#include "node_fields.hpp"
#include "playback.hpp"
#include "properties.hpp"
#include "property_path.hpp"
#include "scene_copy.hpp"
#include "scene_reader.hpp"
#include "scene_writer.hpp"

#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

#include <cmath>

namespace sconce::scene {
namespace {

sconce_pose pose_at(const sconce_pose* poses, size_t index, size_t stride) {
    sconce_pose pose;
    std::memcpy(static_cast<void*>(&pose),
                reinterpret_cast<const std::byte*>(poses) + index * stride, sizeof pose);
    return pose;
}

void require_camera(const Scene& scene, const Node& node) {
    const auto& cameras = scene.draw_list.cameras();
    if (std::none_of(cameras.begin(), cameras.end(), [&](const DrawList::Camera& camera) {
            return camera.node == &node && !camera.component->refused;
        })) {
        fail({.code = "SCN008",
              .message = "the chosen node has no camera, or is disabled or in error",
              .origin = scene.origin_of(node),
              .status = SCONCE_NOT_FOUND});
    }
}

} // namespace

Scenes::Scenes(Context context)
    : Provider(context), _assets(context.require<sconce_assets>()),
      _views(context.require<sconce_views>()), _catalog(context) {}

sconce_scenes Scenes::table() {
    return {.self = this,
            .create = method<&Scenes::create>,
            .load = method<&Scenes::load>,
            .parse = method<&Scenes::parse>,
            .copy = method<&Scenes::copy>,
            .save = method<&Scenes::save>,
            .destroy = method<&Scenes::destroy>,
            .add_node = method<&Scenes::add_node>,
            .remove_node = method<&Scenes::remove_node>,
            .find_node = method<&Scenes::find_node>,
            .set_poses = method<&Scenes::set_poses>,
            .set_previous_poses = method<&Scenes::set_previous_poses>,
            .world_matrix = method<&Scenes::world_matrix>,
            .set = method<&Scenes::set>,
            .get = method<&Scenes::get>,
            .visit = method<&Scenes::visit>,
            .draw = method<&Scenes::draw>,
            .set_override = method<&Scenes::set_override>,
            .set_override_lane = method<&Scenes::set_override_lane>,
            .get_override = method<&Scenes::get_override>,
            .reset_override = method<&Scenes::reset_override>,
            .set_time = method<&Scenes::set_time>,
            .animate = method<&Scenes::animate>,
            .tween = method<&Scenes::tween>,
            .stop = method<&Scenes::stop>};
}

std::unique_ptr<Scene> Scenes::make_scene(Document document) {
    return std::make_unique<Scene>(context(), _nodes, _catalog, std::move(document));
}

uint32_t Scenes::free_edition() const {
    uint32_t edition = 0;
    _scenes.each([&](sconce_scene, const std::unique_ptr<Scene>& scene) {
        if (!scene->assets.empty()) {
            edition = std::max(edition, scene->edition + 1);
        }
    });
    return edition;
}

Node& Scenes::to_read(sconce_node node) const {
    Node& found = *_nodes[node];
    follow_materials(*found.scene);
    return found;
}

Node& Scenes::to_change(sconce_node node) const {
    changeable(*_nodes[node]->scene);
    return to_read(node);
}

void Scenes::create(sconce_scene* out) {
    sconce_scene& handle = required(out, "out");
    handle = _scenes.add(make_scene(Document("")));
}

void Scenes::load(const char* reference, sconce_scene* out) {
    sconce_scene& handle = required(out, "out");
    const uint32_t edition = free_edition();
    const SharedAsset asset =
        acquire_scene(context(), &required(reference, "reference"), {}, edition);
    sconce_asset_info info;
    check(_assets.describe(_assets.self, *asset, &info));

    _catalog.refresh();
    auto scene = make_scene(Document(info.name));
    scene->edition = edition;
    read_scene(*scene, asset);
    handle = _scenes.add(std::move(scene));
}

void Scenes::parse(const char* text, const char* file, sconce_scene* out) {
    sconce_scene& handle = required(out, "out");
    _catalog.refresh();
    auto scene = make_scene(Document(file != nullptr ? file : ""));
    scene->edition = free_edition();
    scene->text = std::make_shared<const std::string>(required_text(text, "text"));
    read_scene(*scene, nullptr);
    handle = _scenes.add(std::move(scene));
}

void Scenes::save(sconce_scene scene, const char* path) {
    Scene& saved = changeable(*_scenes[scene]);
    follow_materials(saved);
    save_scene(saved, std::string(required_text(path, "path")));
}

void Scenes::destroy(sconce_scene scene) {
    changeable(*_scenes[scene]);
    _scenes.remove(scene);
    context().each<sconce_system>([&](const sconce_system& system) {
        if (system.forget != nullptr) {
            system.forget(system.self, scene);
        }
    });
}

Node& Scenes::node_in(const Scene& scene, sconce_node node) const {
    Node& found = *_nodes[node];
    if (found.scene != &scene) {
        misuse(fmt::format("the node '{}' belongs to another scene", found.path));
    }
    return found;
}

void Scenes::add_node(sconce_scene scene, sconce_node parent, const char* name, sconce_node* out) {
    sconce_node& handle = required(out, "out");
    Scene& owner = changeable(*_scenes[scene]);
    Node& above = parent.id != 0 ? node_in(owner, parent) : owner.root();
    handle = owner.add_node(above, *above.document, name != nullptr ? name : "", "").handle;
    owner.note_edit(above);
}

void Scenes::remove_node(sconce_node node) {
    Node& found = *_nodes[node];
    changeable(*found.scene).note_edit(found);
    found.scene->remove_node(found);
}

void Scenes::find_node(sconce_scene scene, const char* reference, sconce_node* out) const {
    sconce_node& handle = required(out, "out");
    const Scene& owner = *_scenes[scene];
    const std::string_view text = required_text(reference, "reference");

    // The origin is only built for a failure, since a host may look a node up every frame.
    const Node* found = owner.index().find(text);
    handle = (found != nullptr ? *found : owner.index().require(text, {owner.file()})).handle;
}

void Scenes::check_poses(const sconce_node* nodes, const sconce_pose* poses, size_t count,
                         size_t stride) const {
    required(nodes, "nodes");
    if (poses != nullptr && stride < sizeof(sconce_pose)) {
        misuse("the stride of 'poses' is less than one pose's size");
    }

    for (size_t index = 0; index < count; ++index) {
        const Node& node = *_nodes[nodes[index]];
        changeable(*node.scene);
        if (poses != nullptr && !is_valid(pose_at(poses, index, stride))) {
            fail({.code = "SCN002",
                  .message = fmt::format("pose {} is not finite, or has a zero quaternion", index),
                  .fix = "Start each pose from SCONCE_POSE_INIT, and keep its numbers finite.",
                  .origin = node.scene->origin_of(node)});
        }
    }
}

void Scenes::set_poses(const sconce_node* nodes, const sconce_pose* poses, size_t count,
                       size_t stride) {
    if (count > 0) {
        check_poses(nodes, &required(poses, "poses"), count, stride);
    }
    for (size_t index = 0; index < count; ++index) {
        move_node(*_nodes[nodes[index]], pose_at(poses, index, stride));
    }
}

void Scenes::set_previous_poses(const sconce_node* nodes, const sconce_pose* poses, size_t count,
                                size_t stride) {
    if (count > 0) {
        check_poses(nodes, poses, count, stride);
    }
    for (size_t index = 0; index < count; ++index) {
        Node& node = *_nodes[nodes[index]];
        node.previous_pose =
            poses != nullptr ? std::optional(pose_at(poses, index, stride)) : std::nullopt;
        node.scene->draw_list.touch(node);
    }
}

void Scenes::set(sconce_node node, const char* property, const char* json) {
    Node& found = to_change(node);
    _catalog.refresh();
    set_property(found, required_text(property, "property"), required_text(json, "json"));
}

void Scenes::get(sconce_node node, const char* property, sconce_writer out) {
    _catalog.refresh();
    write(out, get_property(to_read(node), required_text(property, "property")));
}

void Scenes::relatives(sconce_node node, sconce_node* child, sconce_node* next) const {
    const Node& found = *_nodes[node];
    required(child, "child") =
        found.first_child != nullptr ? found.first_child->handle : sconce_node{};
    required(next, "next") = found.next != nullptr ? found.next->handle : sconce_node{};
}

void Scenes::read_data(sconce_node node, const char* component, const char* field, void* out,
                       size_t size) const {
    const Component* found = find_component(to_read(node), required_text(component, "component"));
    if (found == nullptr || found->type == nullptr || !found->usable()) {
        throw Failure(SCONCE_NOT_FOUND);
    }

    const Field* named = found->type->find(required_text(field, "field"));
    if (named == nullptr || named->size != size) {
        misuse(fmt::format("{} has no field '{}' of {} bytes", component, field, size));
    }
    std::memcpy(&required(static_cast<std::byte*>(out), "out"), &found->data[named->offset], size);
}

void Scenes::copy(sconce_scene scene, sconce_scene* out) {
    sconce_scene& handle = required(out, "out");
    Scene& original = changeable(*_scenes[scene]);
    original.find_lost_targets();

    auto made = make_scene(original.document().again());
    copy_scene(original, *made);
    handle = _scenes.add(std::move(made));
}

void Scenes::set_override(sconce_node node, const char* name, const sconce_value* value) const {
    set_node_value(to_change(node), required_text(name, "name"), required(value, "value"));
}

void Scenes::set_override_lane(sconce_node node, const char* name, uint32_t lane,
                               float value) const {
    set_node_lane(to_change(node), required_text(name, "name"), lane, value);
}

void Scenes::get_override(sconce_node node, const char* name, uint32_t type,
                          sconce_value* out) const {
    sconce_value& result = required(out, "out");
    result = get_node_value(to_read(node), required_text(name, "name"), type);
}

void Scenes::reset_override(sconce_node node, const char* name, uint32_t* had_entry) const {
    const bool had = reset_node_value(to_change(node), required_text(name, "name"));
    if (had_entry != nullptr) {
        *had_entry = had ? 1 : 0;
    }
}

void Scenes::set_time(sconce_scene scene, double seconds) {
    Scene& moved = changeable(*_scenes[scene]);
    if (!(std::abs(seconds) <= std::numeric_limits<float>::max())) {
        misuse("the time must be finite, as a float too");
    }
    set_scene_time(moved, seconds);
}

void Scenes::animate(sconce_node node, const char* json) {
    Node& found = to_change(node);
    _catalog.refresh();

    const Json written = Json::parse(required_text(json, "json"), {.node = found.path}, "SCN017");
    if (const Json* reference = written.find("node")) {
        reference->refuse("the node is given by its handle, not by \"node\"", "Remove the field.");
    }
    add_animation(found, written, 0, Occasion::call);
    found.scene->edited = true;
}

void Scenes::tween(sconce_node node, const char* property, const sconce_tween* tween) {
    Node& found = to_change(node);
    _catalog.refresh();
    add_tween(found, required_text(property, "property"), read_sized(tween, "tween"));
    found.scene->edited = true;
}

void Scenes::stop(sconce_node node, const char* property) {
    Node& found = to_change(node);
    _catalog.refresh();
    stop_property(found, required_text(property, "property"));
}

sconce_status Scenes::prepare(Scene& scene, sconce_scene handle, float blend) {
    if (scene.drawing) {
        return SCONCE_OK;
    }
    _catalog.refresh();
    follow_materials(scene);
    scene.find_lost_targets();
    scene.draw_list.update(scene.root(), _catalog, blend);
    return while_drawing(scene, [&] { return pose_nodes(scene, handle); });
}

void Scenes::world_matrix(sconce_node node, float* out) {
    required(out, "out");
    const Node& found = *_nodes[node];
    _scenes.each([&](sconce_scene handle, const std::unique_ptr<Scene>& scene) {
        if (scene.get() == found.scene) {
            prepare(*scene, handle, scene->draw_list.blend());
        }
    });

    const float* matrix = found.scene->draw_list.matrix(found);
    check(matrix != nullptr ? SCONCE_OK : SCONCE_NOT_FOUND);
    std::copy_n(matrix, 16, out);
}

void Scenes::visit(sconce_scene scene, const char* component, Visitor visitor, void* with) {
    Scene& visited = *_scenes[scene];
    const std::string_view name = required_text(component, "component");
    if (visitor == nullptr) {
        misuse("'visitor' is null");
    }
    prepare(visited, scene, visited.draw_list.blend());

    check(while_drawing(visited, [&] {
        for (const DrawList::Call& run : visited.draw_list.runs_of(name)) {
            const sconce_extraction extraction = extraction_for(visited, scene, run);
            check(visitor(with, &extraction));
        }
        return SCONCE_OK;
    }));
}

void Scenes::draw(sconce_scene scene, sconce_view view, const sconce_scene_draw* options) {
    Scene& drawn = changeable(*_scenes[scene]);
    const sconce_scene_draw given = read_optional(options, "options");
    if (!(given.zoom > 0) || !std::isfinite(given.zoom + given.pan[0] + given.pan[1])) {
        misuse("the zoom must be above 0, and the zoom and the pan must be finite");
    }
    if (!(given.scale > 0) || !std::isfinite(given.scale)) {
        misuse("the scale must be finite and above 0");
    }
    if (!std::isfinite(given.blend)) {
        misuse("the blend must be finite");
    }

    const sconce_status posed = prepare(drawn, scene, std::clamp(given.blend, 0.0F, 1.0F));
    if (given.camera.id != 0) {
        require_camera(drawn, node_in(drawn, given.camera));
    }

    check(while_drawing(drawn, [&] { return draw_frame(drawn, scene, _views, view, given); }));
    check(posed);
}

} // namespace sconce::scene
