#include "systems.hpp"

#include <sconce/cpp/instances.hpp>
#include <sconce/cpp/values.hpp>

#include <fmt/core.h>

#include <cmath>

namespace sconce::lighting {
namespace {

constexpr Fault no_cookie{"cookie", "is not given", "LGT006", SCONCE_WARNING};

bool is_usable(const float (&world)[6]) {
    return all_finite(world) && has_scale(world);
}

template <class Notes>
void raise(Notes& notes, const sconce_instance& instance, const Fault& fault, const char* outcome) {
    notes.raise(instance.node, fault.rule,
                [&] { return fault.problem(outcome, Origin::from(instance.origin)); });
}

} // namespace

Systems::Systems(Context context, LightService& service)
    : Provider(context), _service(service), _shapes(context), _light_notes(context),
      _occluder_notes(context), _environment_notes(context), _camera_notes(context),
      _tables{{{.self = this,
                .component = light_component.name,
                .extract = method<&Systems::extract_lights>},
               {.self = this,
                .component = occluder_component.name,
                .extract = method<&Systems::extract_occluders>},
               {.self = this,
                .component = environment_component.name,
                .extract = method<&Systems::extract_environment>}}} {
    for (const sconce_system& table : _tables) {
        context.contribute(table);
    }
}

void Systems::extract_lights(const sconce_extraction* extraction) {
    _lights.clear();
    _light_notes.grow_older();
    each_instance<Light2D>(*extraction, [&](const sconce_instance& instance, const Light2D& data) {
        add_light(instance, data);
    });
    _service.submit(extraction->view, _lights.data(), _lights.size(), sizeof(sconce_light2d));
}

void Systems::add_light(const sconce_instance& instance, const Light2D& data) {
    if (!is_usable(instance.world)) {
        raise(_light_notes, instance, transform_fault, "the light is left out");
        return;
    }

    const auto [xx, xy, yx, yy, x, y] = instance.world;
    sconce_light2d& light = _lights.emplace_back(data.unplaced());
    light.id = instance.node.id;
    light.x = x;
    light.y = y;
    light.rotation = light.type != SCONCE_LIGHT2D_POINT ? std::atan2(xy, xx) : 0;
    light.flags |= double{xx} * yy < double{xy} * yx ? SCONCE_LIGHT2D_MIRRORED : 0;

    // The scene has told of a cookie that does not load.
    Fault fault;
    if (light.type == SCONCE_LIGHT2D_SPRITE && light.cookie.id != 0) {
        fault = _service.cookies().judge(light.cookie);
    } else if (light.type == SCONCE_LIGHT2D_SPRITE && (instance.given & cookie_given) == 0) {
        fault = no_cookie;
    }
    if (fault) {
        light.cookie = {};
        raise(_light_notes, instance, fault, "the sprite light is flat");
    } else {
        _light_notes.mend(instance.node);
    }
}

void Systems::extract_occluders(const sconce_extraction* extraction) {
    _occluders.clear();
    _occluder_notes.grow_older();
    _shapes.find_providers();
    each_instance<LightOccluder2D>(*extraction, [&](const auto& instance, const auto& data) {
        add_occluder(*extraction, instance, data);
    });
    _service.submit_occluders(extraction->view, _occluders.data(), _occluders.size(),
                              sizeof(sconce_occluder2d));
}

void Systems::add_occluder(const sconce_extraction& extraction, const sconce_instance& instance,
                           const LightOccluder2D& data) {
    sconce_occluder2d occluder{
        .id = instance.node.id, .layers = instance.layers, .cull_mode = data.cull_mode};
    std::copy_n(instance.world, 6, occluder.transform);
    std::span<const Point> points = data.own_points();
    bool closed = data.closed != 0;

    if (data.shape.key != nullptr) {
        // The shape of a disabled node is switched off with it.
        if (data.shape.node.id != 0 &&
            extraction.locate(extraction.self, data.shape.node, occluder.transform) == 0) {
            return;
        }

        KnownShape& shape = _occluder_notes.extra(instance.node);
        if (const char* fault = _shapes.refresh(data.shape, shape)) {
            _occluder_notes.raise(instance.node, fault, [&] {
                return _shapes.explain(data.shape, fault, Origin::from(instance.origin));
            });
            return;
        }
        points = shape.points;
        closed = shape.closed;
    }
    if (!is_usable(occluder.transform)) {
        raise(_occluder_notes, instance, transform_fault, "the occluder is left out");
        return;
    }

    occluder.flags = (closed ? 0 : SCONCE_OCCLUDER2D_CHAIN) |
                     (data.self_shadow != 0 ? 0 : SCONCE_OCCLUDER2D_NO_SELF_SHADOW);
    occluder.points = points[0].data();
    occluder.point_count = points.size();
    _occluders.push_back(occluder);
    _occluder_notes.mend(instance.node);
}

bool Systems::check_camera(const sconce_extraction& extraction, const sconce_instance& instance,
                           sconce_node camera) {
    if (camera.id == 0 || extraction.has_component(extraction.self, camera, "Camera2D") != 0) {
        _environment_notes.mend(instance.node);
        return true;
    }
    raise(_environment_notes, instance, {"camera", "names a node with no Camera2D", "LGT003"},
          "the environment is left out");
    return false;
}

void Systems::extract_environment(const sconce_extraction* extraction) {
    _environment_notes.grow_older();
    _camera_notes.grow_older();

    // The first two for every camera, and the first two that name this one.
    std::array<std::array<const sconce_instance*, 2>, 2> matches{};
    each_instance<LightingEnvironment2D>(*extraction, [&](const auto& instance, const auto& data) {
        if (check_camera(*extraction, instance, data.camera) &&
            (data.camera.id == 0 || data.camera.id == extraction->camera.id)) {
            auto& pair = matches[data.camera.id == 0 ? 0 : 1];
            pair[pair[0] == nullptr ? 0 : 1] = &instance;
        }
    });

    const auto& pair = matches[matches[1][0] != nullptr ? 1 : 0];
    if (pair[1] != nullptr) {
        _camera_notes.raise(extraction->camera, environment_component.name, [&] {
            return Problem{.code = "LGT003",
                           .message = fmt::format("this environment and the one on '{}' are for "
                                                  "the same camera, so neither is used",
                                                  Origin::from(pair[0]->origin).node),
                           .fix = "Remove one, or give each its own \"camera\".",
                           .origin = Origin::from(pair[1]->origin)};
        });
        return;
    }

    _camera_notes.mend(extraction->camera);
    if (pair[0] != nullptr) {
        const auto environment =
            static_cast<const LightingEnvironment2D*>(pair[0]->data)->environment();
        _service.set_environment(extraction->view, &environment);
    }
}

} // namespace sconce::lighting
