#include "mesh_service.hpp"

#include "host_meshes.hpp"

#include <sconce/cpp/contents.hpp>
#include <sconce/cpp/drawing.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/sprites.h>

namespace sconce::render3d {
namespace {

void store(const MeshBounds& bounds, float* out) {
    std::copy(bounds.max.begin(), bounds.max.end(),
              std::copy(bounds.min.begin(), bounds.min.end(), out));
}

} // namespace

MeshService::MeshService(Context context)
    : Provider(context), _assets(context.require<sconce_assets>()),
      _materials(context.require<sconce_materials>()), _queue(context.require<sconce_draw_queue>()),
      _device(context.require<sconce_device>()), _environments(context), _casters(context),
      _painter(context, Audience::camera),
      _table{.self = this,
             .load = method<&MeshService::load>,
             .create = method<&MeshService::create>,
             .retain = method<&MeshService::retain>,
             .release = method<&MeshService::release>,
             .describe = method<&MeshService::describe>,
             .slot = method<&MeshService::slot>,
             .draw = method<&MeshService::draw>,
             .set_environment = method<&MeshService::set_environment>},
      _caster_table{.self = this,
                    .survey = method<&MeshService::survey_casters>,
                    .draw = method<&MeshService::draw_casters>},
      _drawer{this, method<&MeshService::draw_view>},
      _input{.self = this,
             .prepare = method<&MeshService::prepare_view>,
             .finish = method<&MeshService::finish_view>,
             .forget = method<&MeshService::forget_view>},
      _reloader{.self = this,
                .prepare = method<&MeshService::prepare_reload>,
                .commit = method<&MeshService::commit_reload>,
                .discard = method<&MeshService::discard_reload>} {
    context.provide(_table);
    context.provide(_caster_table);
    context.contribute(_input);
    context.contribute(_reloader);
}

void MeshService::load(const char* reference, const sconce_origin* origin, sconce_mesh* out) {
    sconce_mesh& result = required(out, "out");
    const sconce_asset_request request{.kind = "mesh",
                                       .reference = &required(reference, "reference"),
                                       .origin = origin != nullptr ? *origin : sconce_origin{}};
    const auto source = std::make_shared<Mesh::Source>(
        Mesh::Source{.asset = own(_assets, _assets.acquire, _assets.release, &request)});
    const sconce_asset asset = source->asset;
    if (const auto known = _by_asset.find(asset.id); known != _by_asset.end()) {
        retain(result = known->second);
        return;
    }

    sconce_asset_info info;
    check(_assets.describe(_assets.self, asset, &info));
    result = _meshes.add(
        {std::make_shared<Mesh>(context(), source, contents_as_bytes(info), info.name)});
    _by_asset[asset.id] = result;
}

void MeshService::create(const sconce_mesh_desc* desc, sconce_mesh* out) {
    sconce_mesh& result = required(out, "out");
    const sconce_mesh_desc given = read_sized(desc, "desc");
    const auto source = std::make_shared<Mesh::Source>(Mesh::Source{.storage = artifact_of(given)});
    result = _meshes.add({std::make_shared<Mesh>(context(), source, source->storage,
                                                 given.name != nullptr ? given.name : "unnamed")});
}

void MeshService::retain(sconce_mesh mesh) {
    ++_meshes[mesh].holds;
}

void MeshService::release(sconce_mesh mesh) {
    if (--_meshes[mesh].holds == 0) {
        _by_asset.erase(_meshes.remove(mesh)->mesh->source()->asset.get().id);
    }
}

void MeshService::describe(sconce_mesh mesh, sconce_mesh_info* out) const {
    const HeldMesh& held = _meshes[mesh];
    const MeshArtifact& artifact = held.mesh->artifact();
    sconce_mesh_info info{.slot_count = static_cast<uint32_t>(artifact.slots.size()),
                          .joint_count = artifact.header.joint_count,
                          .morph_count = static_cast<uint32_t>(artifact.targets.size()),
                          .revision = held.revision,
                          .bytes = held.mesh->bytes().data(),
                          .byte_count = held.mesh->bytes().size()};
    for (const MeshBatch& batch : artifact.batches) {
        info.triangle_count += batch.mode == MeshMode::triangles ? batch.index_count / 3 : 0;
    }
    store(artifact.header.bounds, info.bounds);
    write_sized(out, info);
}

void MeshService::slot(sconce_mesh mesh, uint32_t index, sconce_mesh_slot* out) const {
    const Mesh& found = *_meshes[mesh].mesh;
    if (index >= found.slots().size()) {
        throw Failure(SCONCE_NOT_FOUND);
    }

    const MeshSlot& stored = found.artifact().slots[index];
    const auto& [name, material_name, material] = found.slots()[index];
    sconce_mesh_slot slot{.source_material = stored.source_material,
                          .material = material,
                          .number = stored.number,
                          .name = name.c_str(),
                          .material_name = material_name.c_str()};
    store(stored.bounds, slot.bounds);
    write_sized(out, slot);
}

MeshService::Camera& MeshService::camera_of(sconce_view view) {
    Camera& camera = _cameras.obtain(view, _materials);
    if (!camera.queued) {
        check(_queue.enqueue(_queue.self, view, 0, &_drawer, 0));
        camera.queued = true;
    }
    return camera;
}

void MeshService::load_defaults() {
    if (!_default_3d) {
        _default_3d = default_material(_materials);
        if (context().find<sconce_sprites>() != nullptr) {
            _default_2d =
                own(_materials, _materials.load, _materials.release, "builtin:Default", nullptr);
        }
    }
}

void MeshService::draw(sconce_view view, const sconce_mesh_instance* instances, size_t count,
                       size_t stride) {
    const sconce_open_space& space = open_view(_queue, view).space;
    const Strided<sconce_mesh_instance> all(instances, count, stride, "instances");
    if (space.layers == 0 || count == 0) {
        return;
    }

    load_defaults();
    Submissions& submissions = camera_of(view).submissions;
    submissions.substitute(_default_2d, _default_3d);

    // Of Sconce's own objections, only the first is reported.
    std::exception_ptr fault;
    for (size_t index = 0; index < count; ++index) {
        try {
            const sconce_mesh_instance instance = all[index];
            submissions.add(instance, _meshes[instance.mesh].mesh, space);
        } catch (const std::exception&) {
            fault = fault ? fault : std::current_exception();
        }
    }
    if (fault) {
        std::rethrow_exception(fault);
    }
}

void MeshService::set_environment(sconce_view view, const sconce_environment3d* environment) {
    const bool in_3d = open_view(_queue, view).space.layers != 0;
    const sconce_environment3d given = read_sized(environment, "environment");
    _environments.check_environment(given);
    if (in_3d) {
        Camera& camera = camera_of(view);
        camera.map = hold(context().require<sconce_textures>(), given.map);
        camera.environment = given;
    }
}

void MeshService::survey_casters(sconce_view view, const sconce_open_space* space,
                                 sconce_caster_survey* out) {
    (void)open_view(_queue, view);
    write_sized(out, _casters.survey(_cameras.obtain(view, _materials).submissions,
                                     required(space, "space")));
}

void MeshService::draw_casters(sconce_view view, const sconce_open_space* space,
                               const sconce_pass* pass) {
    const uint32_t generation = open_view(_queue, view).device_generation;
    _casters.draw(_cameras.obtain(view, _materials).submissions, required(space, "space"),
                  read_sized(pass, "pass"), generation);
}

void MeshService::prepare_view(const sconce_open_view* view, sconce_stats* stats) {
    _casters.start_camera();
    Camera* camera = _cameras.find(view->view);
    if (camera == nullptr || !camera->queued) {
        return;
    }

    sconce_device_info device;
    check(_device.describe(_device.self, &device));
    Submissions& submissions = camera->submissions;
    submissions.refresh_looks();
    _list.build(submissions, view->space, (device.traits & SCONCE_DEVICE_PLAIN) != 0);
    _painter.upload(submissions, _list, view->device_generation);
    _environments.bind(camera->environment, *view);
    camera->prepared = true;

    stats->meshes += _list.seen_count();
    stats->culled += static_cast<uint32_t>(submissions.instances().size()) - _list.seen_count() +
                     submissions.degenerate_count();
}

void MeshService::draw_view(const sconce_open_view* view, const uint32_t* /*items*/,
                            size_t /*count*/, sconce_stats* stats) {
    const Camera* camera = _cameras.find(view->view);
    if (camera != nullptr && camera->prepared) {
        _environments.draw_skybox(*stats);
        _painter.paint(camera->submissions, _list, *stats);
    }
}

void MeshService::finish_view(sconce_view view) {
    if (Camera* camera = _cameras.find(view)) {
        camera->submissions.clear();
        camera->environment = {.flags = SCONCE_ENVIRONMENT_STUDIO};
        camera->map = {};
        camera->queued = camera->prepared = false;
    }
}

void MeshService::forget_view(sconce_view view) {
    _cameras.erase(view);
}

void MeshService::prepare_reload(sconce_asset asset, const sconce_asset_info* next) {
    if (const auto known = _by_asset.find(asset.id); known != _by_asset.end()) {
        const sconce_asset_info info = read_sized(next, "next");
        _reloaded = {known->second,
                     std::make_shared<Mesh>(context(), _meshes[known->second].mesh->source(),
                                            contents_as_bytes(info), info.name)};
    }
}

void MeshService::commit_reload() {
    auto [handle, mesh] = std::exchange(_reloaded, {});
    // A reloader that commits earlier may have released it.
    if (HeldMesh* held = _meshes.find(handle)) {
        held->mesh = std::move(mesh);
        ++held->revision;
        _casters.note_mesh_reload();
    }
}

void MeshService::discard_reload() {
    _reloaded = {};
}

} // namespace sconce::render3d
