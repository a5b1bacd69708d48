#include "light_service.hpp"

#include "rules.hpp"

#include <sconce/cpp/drawing.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

namespace sconce::lighting3d {
namespace {

Problem over_budget(std::string message, std::string fix) {
    return {.code = "LGT022",
            .message = std::move(message),
            .fix = std::move(fix),
            .severity = SCONCE_WARNING};
}

} // namespace

LightService::LightService(Context context)
    : Provider(context), _queue(context.require<sconce_draw_queue>()),
      _device(context.require<sconce_device>()), _array(context.require<sconce_gpu>()),
      _table{.self = this,
             .submit = method<&LightService::submit>,
             .configure = method<&LightService::configure>,
             .set = method<&LightService::set>,
             .remove = method<&LightService::remove>,
             .set_headlights = method<&LightService::set_headlights>,
             .write_record = method<&LightService::write_record>,
             .apply_record = method<&LightService::apply_record>},
      _input{.self = this,
             .prepare = method<&LightService::prepare>,
             .finish = method<&LightService::finish>,
             .forget = method<&LightService::forget>} {
    context.provide(_table);
    context.contribute(_input);
}

ShadowAtlas& LightService::atlas_of(const sconce_open_view& view) {
    std::deque<ShadowAtlas>& atlases = _views.obtain(view.view).atlases;
    while (atlases.size() <= view.camera_index) {
        atlases.emplace_back(context());
    }
    return atlases[view.camera_index];
}

template <class Describe>
void LightService::note(const sconce_open_view& view, Topic topic, Describe&& describe) {
    _views.obtain(view.view).problems.note(context(), view.camera_index, topic, describe);
}

void LightService::submit(sconce_view view, const sconce_light3d* lights, size_t count,
                          size_t stride) {
    const sconce_open_view& open = open_view(_queue, view);
    const Strided<sconce_light3d> given(lights, count, stride, "lights");
    ViewLights& state = _views.obtain(view);

    sconce_status status = SCONCE_OK;
    for (size_t index = 0; index < count; ++index) {
        const sconce_light3d light = given[index];
        if (const Fault fault = judge(light); fault.field != nullptr) {
            status = SCONCE_INVALID;
            note(open, invalid_light, [&] {
                return Problem{.code = "LGT020",
                               .message = fmt::format("light {} is left out: its '{}' {}", index,
                                                      fault.field, fault.rule)};
            });
        } else {
            state.lights.push_back(light);
        }
    }
    check(status);
}

void LightService::configure(sconce_view view, const sconce_lighting3d* lighting) {
    (void)open_view(_queue, view);
    const sconce_lighting3d given = read_optional(lighting, "lighting");
    if (const Fault fault = judge(given); fault.field != nullptr) {
        fail({.code = "LGT020", .message = fmt::format("'{}' {}", fault.field, fault.rule)});
    }
    _views.obtain(view).lighting = given;
}

void LightService::set(sconce_node node, const char* name, const char* fields) const {
    NodeLights(context(), node).set(required_text(name, "name"), required_text(fields, "fields"));
}

void LightService::remove(sconce_node node, const char* name, uint32_t* existed) const {
    const bool removed = NodeLights(context(), node).remove(required_text(name, "name"));
    if (existed != nullptr) {
        *existed = removed ? 1 : 0;
    }
}

void LightService::set_headlights(sconce_node node, uint32_t on) const {
    NodeLights(context(), node).set_headlights(on != 0);
}

void LightService::write_record(sconce_node node, sconce_writer out) const {
    write(out, NodeLights(context(), node).record());
}

void LightService::apply_record(sconce_node node, const void* bytes, size_t size) const {
    NodeLights(context(), node).apply({&required(static_cast<const char*>(bytes), "bytes"), size});
}

void LightService::note_budgets(const sconce_open_view& view, const LeftOut& left_out) {
    if (left_out.lights > 0) {
        note(view, too_many_lights, [&] {
            return over_budget(fmt::format("a camera takes {} lights, which leaves out {} in view",
                                           SCONCE_MAX_LIGHTS3D, left_out.lights),
                               "Use fewer lights, or shorter ranges.");
        });
    }
    if (left_out.shadows > 0) {
        note(view, too_many_faces, [&] {
            return over_budget(
                fmt::format(
                    "shadowFaces is {}, which leaves out {} of the lights in view with shadows",
                    _views.obtain(view.view).lighting.shadow_faces, left_out.shadows),
                "Raise shadowFaces in the environment (up to 16), or turn off some shadows. A "
                "point takes six faces, and a spot one.");
        });
    }
    if (left_out.suns > 0) {
        note(view, too_many_suns, [&] {
            return over_budget(
                fmt::format("one sun can have shadows, which leaves out {}", left_out.suns),
                "Turn off the shadows of all suns but one.");
        });
    }
}

void LightService::prepare(const sconce_open_view* view, sconce_stats* stats) {
    // Or casters, and a pass after a failure, would be lit by the last camera's lights.
    _array.unbind();
    LightLog::Reports* reports = _log.open(*view);
    ViewLights* state = _views.find(view->view);
    if (state == nullptr) {
        return;
    }

    const bool lit =
        view->display == SCONCE_DISPLAY_LIGHTING || view->display == SCONCE_DISPLAY_SHADOWS;
    const LeftOut left_out =
        select_lights(std::span(state->lights).first(lit ? state->lights.size() : 0), view->space,
                      state->lighting.shadow_faces, _seen);
    stats->lights += static_cast<uint32_t>(_seen.size());
    stats->lights_excluded += left_out.lights;
    stats->shadows_omitted += left_out.shadows + left_out.suns;
    note_budgets(*view, left_out);
    if (reports != nullptr && lit) {
        report_lights(state->lights, view->space, _seen, state->lighting, *reports);
    }

    state->problems.clear_stopped(context(), view->camera_index);
    if (_seen.empty()) {
        return;
    }

    ShadowAtlas& atlas = atlas_of(*view);
    const auto has_faces = [](const SeenLight& light) { return light.face_count > 0; };
    const auto faces = std::any_of(_seen.begin(), _seen.end(), has_faces)
                           ? atlas.update(_seen, state->lighting, *view, *stats)
                           : std::span<const PlacedFace>();

    sconce_device_info device;
    check(_device.describe(_device.self, &device));
    const bool clustered = (device.traits & SCONCE_DEVICE_PLAIN) == 0 &&
                           (state->lighting.flags & SCONCE_LIGHTING3D_UNCLUSTERED) == 0;
    _array.bind(_seen, faces, atlas.image(), *view, clustered);
}

void LightService::finish(sconce_view view) {
    if (ViewLights* state = _views.find(view)) {
        state->lights.clear();
        state->lighting = {};
        state->problems.start_again();
    }
}

void LightService::forget(sconce_view view) {
    if (ViewLights* state = _views.find(view)) {
        state->problems.clear_all(context());
    }
    _views.erase(view);
    _log.forget(view);
}

} // namespace sconce::lighting3d
