#include "scenes.hpp"

#include "frame.hpp"
#include "node_fields.hpp"
#include "properties.hpp"
#include "scene_reader.hpp"
#include "scene_writer.hpp"

#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

#include <cmath>

namespace sconce::scene {
namespace {

/// Systems hold pointers into a scene while it is drawn.
Scene& changeable(Scene& scene) {
    if (scene.drawing) {
        misuse("a scene cannot be changed, saved or drawn again while it is being drawn");
    }
    return scene;
}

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
            .save = method<&Scenes::save>,
            .destroy = method<&Scenes::destroy>,
            .add_node = method<&Scenes::add_node>,
            .remove_node = method<&Scenes::remove_node>,
            .find_node = method<&Scenes::find_node>,
            .set_poses = method<&Scenes::set_poses>,
            .set = method<&Scenes::set>,
            .get = method<&Scenes::get>,
            .draw = method<&Scenes::draw>};
}

void Scenes::create(sconce_scene* out) {
    sconce_scene& handle = required(out, "out");
    handle = _scenes.adopt(std::make_unique<Scene>(context(), _nodes, ""));
}

void Scenes::load(const char* reference, sconce_scene* out) {
    sconce_scene& handle = required(out, "out");
    const sconce_asset_request request{.kind = "scene",
                                       .reference = &required(reference, "reference")};
    const auto asset = own(_assets, _assets.acquire, _assets.release, &request);
    sconce_asset_info info;
    check(_assets.describe(_assets.self, asset, &info));

    _catalog.refresh();
    auto scene = std::make_unique<Scene>(context(), _nodes, info.name);
    read_scene(*scene, _catalog, {static_cast<const char*>(info.bytes), info.byte_count});
    handle = _scenes.adopt(std::move(scene));
}

void Scenes::save(sconce_scene scene, const char* path) {
    save_scene(changeable(_scenes[scene]), std::string(required_text(path, "path")));
}

void Scenes::destroy(sconce_scene scene) {
    changeable(_scenes[scene]);
    _scenes.remove(scene);
}

Node& Scenes::node_in(const Scene& scene, sconce_node node) const {
    Node& found = _nodes[node];
    if (found.scene != &scene) {
        misuse(fmt::format("the node '{}' belongs to another scene", found.path));
    }
    return found;
}

void Scenes::add_node(sconce_scene scene, sconce_node parent, const char* name, sconce_node* out) {
    sconce_node& handle = required(out, "out");
    Scene& owner = changeable(_scenes[scene]);
    Node& above = parent.id != 0 ? node_in(owner, parent) : owner.root();
    handle = owner.add_node(above, name != nullptr ? name : "", "").handle;
}

void Scenes::remove_node(sconce_node node) {
    Node& found = _nodes[node];
    changeable(*found.scene).remove_node(found);
}

void Scenes::find_node(sconce_scene scene, const char* reference, sconce_node* out) const {
    sconce_node& handle = required(out, "out");
    const Scene& owner = _scenes[scene];
    const std::string_view text = required_text(reference, "reference");

    // The origin is only built for a failure, since a host may look a node up every frame.
    const Node* found = owner.index().find(text);
    handle = (found != nullptr ? *found : owner.index().require(text, {owner.file()})).handle;
}

void Scenes::set_poses(const sconce_node* nodes, const sconce_pose* poses, size_t count,
                       size_t stride) {
    if (count == 0) {
        return;
    }
    required(nodes, "nodes");
    required(poses, "poses");
    if (stride < sizeof(sconce_pose)) {
        misuse("the stride of 'poses' is less than one pose's size");
    }

    for (size_t index = 0; index < count; ++index) {
        const Node& node = _nodes[nodes[index]];
        changeable(*node.scene);
        if (!is_valid(pose_at(poses, index, stride))) {
            fail({.code = "SCN002",
                  .message = fmt::format("pose {} is not finite, or has a zero quaternion", index),
                  .fix = "Start each pose from SCONCE_POSE_INIT, and keep its numbers finite.",
                  .origin = node.scene->origin_of(node)});
        }
    }

    for (size_t index = 0; index < count; ++index) {
        Node& node = _nodes[nodes[index]];
        if (!node.faults.empty()) {
            node.scene->draw_list.invalidate();
        }
        set_pose(node, pose_at(poses, index, stride));
        node.scene->draw_list.touch(node);
    }
}

void Scenes::set(sconce_node node, const char* property, const char* json) {
    Node& found = _nodes[node];
    changeable(*found.scene);
    _catalog.refresh();
    set_property(found, _catalog, required_text(property, "property"), required_text(json, "json"));
}

void Scenes::get(sconce_node node, const char* property, sconce_writer out) {
    _catalog.refresh();
    write(out, get_property(_nodes[node], _catalog, required_text(property, "property")));
}

void Scenes::draw(sconce_scene scene, sconce_view view, const sconce_scene_draw* options) {
    Scene& drawn = changeable(_scenes[scene]);
    const sconce_scene_draw given = read_optional(options, "options");
    if (!(given.zoom > 0) || !std::isfinite(given.zoom + given.pan[0] + given.pan[1])) {
        misuse("the zoom must be above 0, and the zoom and the pan must be finite");
    }
    if (!std::isfinite(given.blend)) {
        misuse("the blend must be finite");
    }

    _catalog.refresh();
    drawn.find_lost_targets();
    drawn.draw_list.update(drawn.root(), _catalog, std::clamp(given.blend, 0.0F, 1.0F));
    if (given.camera.id != 0) {
        require_camera(drawn, node_in(drawn, given.camera));
    }

    drawn.drawing = true;
    sconce_status status = SCONCE_OK;
    const sconce_status thrown =
        context().guard([&] { status = draw_frame(drawn, _views, view, given); });
    drawn.drawing = false;
    check(thrown != SCONCE_OK ? thrown : status);
}

} // namespace sconce::scene
