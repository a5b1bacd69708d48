#include "systems.hpp"

#include <sconce/cpp/instances.hpp>
#include <sconce/lights3d.h>

#include <fmt/core.h>

namespace sconce::render3d::scenes {

Systems::Systems(Context context, MeshInstances& instances, picking::Picker& picker)
    : Provider(context), _meshes(context.require<sconce_meshes>()),
      _views(context.require<sconce_views>()), _instances(instances), _picker(picker),
      _environment_notes(context), _camera_notes(context),
      _loader{.self = this,
              .kind = "mesh",
              .load = method<&Systems::load>,
              .release = method<&Systems::release>},
      _tables{{{.flags = SCONCE_SYSTEM_3D,
                .self = this,
                .component = "Lights",
                .extract = method<&Systems::extract_lights>},
               {.flags = SCONCE_SYSTEM_3D,
                .self = this,
                .component = "Sun",
                .extract = method<&Systems::extract_lights>},
               {.flags = SCONCE_SYSTEM_3D,
                .self = this,
                .component = environment_component.name,
                .extract = method<&Systems::extract_environment>},
               {.flags = SCONCE_SYSTEM_3D,
                .self = this,
                .component = mesh_component.name,
                .extract = method<&Systems::extract_meshes>,
                .forget = method<&Systems::forget>,
                .default_camera = method<&Systems::frame_meshes>}}} {
    context.contribute(_loader);
    context.contribute(camera_system);
    for (const sconce_system& table : _tables) {
        context.contribute(table);
    }
}

void Systems::load(const char* reference, const sconce_origin* origin, uint64_t* out) const {
    sconce_mesh mesh{};
    check(_meshes.load(_meshes.self, reference, origin, &mesh));
    *out = mesh.id;
}

void Systems::release(uint64_t handle) const {
    check(_meshes.release(_meshes.self, {handle}));
}

void Systems::extract_meshes(const sconce_extraction* extraction) {
    const auto instances = _instances.list(*extraction);
    check(_meshes.draw(_meshes.self, extraction->view, instances.data(), instances.size(),
                       sizeof(sconce_mesh_instance)));
}

void Systems::frame_meshes(const sconce_extraction* extraction, sconce_camera* out) {
    Framed& framed = _framed[extraction->scene.id];
    if (std::exchange(framed.revision, extraction->revision) != extraction->revision) {
        const picking::Box box =
            _picker.bounds(picking::instances_in(_instances.list(*extraction)));
        (box.empty() ? picking::Box{{}, {}} : box).write(framed.bounds.data());
    }

    uint32_t width = 0;
    uint32_t height = 0;
    check(_views.pixel_size(_views.self, extraction->view, &width, &height));

    Orbit orbit{.target = centre_of(framed.bounds)};
    orbit.fit(framed.bounds, out->fov, static_cast<double>(width) / height);
    orbit.place(*out);
    orbit.fit_planes(framed.bounds, *out);
}

const Environment3D* Systems::choose_environment(const sconce_extraction& extraction) {
    // The first two for every camera, and the first two that name this one.
    std::array<std::array<const sconce_instance*, 2>, 2> matches{};
    each_instance<Environment3D>(extraction, [&](const auto& instance, const Environment3D& data) {
        if (data.camera.id != 0 &&
            extraction.has_component(extraction.self, data.camera, camera_component.name) == 0) {
            _environment_notes.raise(instance.node, "no camera", [&] {
                return Problem{.code = "MDL041",
                               .message = "the environment is left out: its 'camera' names a node "
                                          "with no Camera3D",
                               .origin = Origin::from(instance.origin)};
            });
            return;
        }

        _environment_notes.mend(instance.node);
        auto& pair = matches[data.camera.id == 0 ? 0 : 1];
        if ((data.camera.id == 0 || data.camera.id == extraction.camera.id) && pair[1] == nullptr) {
            pair[pair[0] == nullptr ? 0 : 1] = &instance;
        }
    });

    const auto& pair = matches[matches[1][0] != nullptr ? 1 : 0];
    if (pair[1] == nullptr) {
        _camera_notes.mend(extraction.camera);
    } else {
        _camera_notes.raise(extraction.camera, "two environments", [&] {
            return Problem{.code = "MDL041",
                           .message = fmt::format("the environment is left out: the one on '{}' is "
                                                  "for the same camera",
                                                  Origin::from(pair[0]->origin).node),
                           .origin = Origin::from(pair[1]->origin)};
        });
    }
    return pair[0] != nullptr ? static_cast<const Environment3D*>(pair[0]->data) : nullptr;
}

void Systems::extract_lights(const sconce_extraction* extraction) const {
    if (extraction->count > 0) {
        const sconce_environment3d darkness{};
        check(_meshes.set_environment(_meshes.self, extraction->view, &darkness));
    }
}

void Systems::extract_environment(const sconce_extraction* extraction) {
    _environment_notes.grow_older();
    _camera_notes.grow_older();
    const Environment3D* data = choose_environment(*extraction);
    if (data == nullptr) {
        return;
    }

    const sconce_environment3d environment{
        .flags = (data->skybox != 0 ? SCONCE_ENVIRONMENT_SKYBOX : 0) |
                 (data->studio != 0 ? SCONCE_ENVIRONMENT_STUDIO : 0),
        .map = data->map,
        .ambient = {data->ambient[0], data->ambient[1], data->ambient[2]},
        .intensity = data->intensity,
        .rotation = data->rotation};
    const sconce_output output{.exposure = data->exposure, .tone_map = data->tone_map};
    check(_views.set_output(_views.self, extraction->view, &output));
    check(_meshes.set_environment(_meshes.self, extraction->view, &environment));

    if (const auto* lights = context().find<sconce_lights3d>()) {
        const sconce_lighting3d lighting{.shadow_faces = static_cast<uint32_t>(data->shadow_faces),
                                         .shadow_resolution =
                                             static_cast<uint32_t>(data->shadow_resolution)};
        check(lights->configure(lights->self, extraction->view, &lighting));
    }
}

} // namespace sconce::render3d::scenes
