#include "light_service.hpp"

#include <sconce/cpp/drawing.hpp>
#include <sconce/cpp/sized.hpp>

#include <fmt/core.h>

#include <functional>

namespace sconce::lighting {
namespace {

Problem over_budget(std::string message, std::string fix) {
    return {.code = "LGT008", .message = std::move(message), .fix = std::move(fix)};
}

} // namespace

LightService::LightService(Context context)
    : Provider(context), _view_service(context.require<sconce_views>()),
      _queue(context.require<sconce_draw_queue>()), _input(context.require<sconce_gpu>()),
      _cookies(context), _table{.self = this,
                                .submit = method<&LightService::submit>,
                                .submit_occluders = method<&LightService::submit_occluders>,
                                .set_environment = method<&LightService::set_environment>},
      _view_input{.self = this,
                  .prepare = method<&LightService::prepare>,
                  .finish = method<&LightService::finish>,
                  .forget = method<&LightService::forget>} {
    context.provide(_table);
    context.contribute(_view_input);
}

template <class Describe>
void LightService::note(const sconce_open_view& view, Topic topic, Describe&& describe) {
    _views.obtain(view.view).problems.note(context(), view.camera_index, topic, describe);
}

void LightService::submit(sconce_view view, const sconce_light2d* lights, size_t count,
                          size_t stride) {
    const sconce_open_view& open = open_view(_queue, view);
    const Strided<sconce_light2d> given(lights, count, stride, "lights");
    ViewLights& state = _views.obtain(view);

    sconce_status status = SCONCE_OK;
    for (size_t index = 0; index < count; ++index) {
        const sconce_light2d light = given[index];
        if (const Fault fault = judge(light)) {
            status = SCONCE_INVALID;
            note(open, invalid_light, [&] {
                return fault.problem(fmt::format("light {} (id {}) is left out", index, light.id));
            });
        } else {
            state.lights.push_back(light);
        }
    }
    check(status);
}

void LightService::submit_occluders(sconce_view view, const sconce_occluder2d* occluders,
                                    size_t count, size_t stride) {
    const sconce_open_view& open = open_view(_queue, view);
    const Strided<sconce_occluder2d> given(occluders, count, stride, "occluders");
    Casters& casters = _views.obtain(view).casters;

    sconce_status status = SCONCE_OK;
    for (size_t index = 0; index < count; ++index) {
        const sconce_occluder2d occluder = given[index];
        if (const Fault fault = casters.add(occluder)) {
            status = SCONCE_INVALID;
            note(open, invalid_occluder, [&] {
                return fault.problem(
                    fmt::format("occluder {} (id {}) is left out", index, occluder.id));
            });
        }
    }
    check(status);
}

void LightService::set_environment(sconce_view view, const sconce_environment2d* environment) {
    (void)open_view(_queue, view);
    const sconce_environment2d given = read_optional(environment, "environment");
    if (const Fault fault = judge(given)) {
        fail(fault.problem("the environment is refused"));
    }

    const sconce_output output{
        .exposure = given.exposure, .tone_map = given.tone_map, .mode = given.mode};
    check(_view_service.set_output(_view_service.self, view, &output));
    _views.obtain(view).environment = given;
}

void LightService::prepare(const sconce_open_view* view, sconce_stats* stats) {
    ViewLights& state = _views.obtain(view->view);
    const sconce_environment2d& environment = state.environment;
    const auto lights = std::span(state.lights)
                            .first(view->display != SCONCE_DISPLAY_UNLIT ? state.lights.size() : 0);

    const Budget budget{environment.max_lights, environment.shadow_budget,
                        state.casters.excess_bounds()};
    const LeftOut left_out = select_lights(lights, *view, budget, _seen);
    stats->lights += static_cast<uint32_t>(_seen.size());
    stats->lights_excluded += static_cast<uint32_t>(left_out.lights);
    stats->shadows_omitted +=
        static_cast<uint32_t>(left_out.shadows + left_out.near_unknown_casters);
    note_budgets(*view, left_out);
    if (LightLog::Reports* reports = _log.open(*view)) {
        report_lights(lights, *view, budget, environment.shadow_resolution, *reports);
    }

    // Or the pass would be lit by the lights of whichever camera was bound last.
    const sconce_status status = context().guard([&] { bind(*view, lights, *stats); });
    if (status != SCONCE_OK) {
        _input.bind({}, {}, {}, environment, *view);
        throw Failure(status);
    }

    state.problems.clear_stopped(context(), view->camera_index);
}

void LightService::bind(const sconce_open_view& view, std::span<const sconce_light2d> lights,
                        sconce_stats& stats) {
    ViewLights& state = _views.obtain(view.view);
    if (!state.shadows) {
        state.shadows.emplace(context().require<sconce_gpu>(), context().find<sconce_tasks>());
    }
    const auto shadows =
        state.shadows->bind({lights, _seen, state.casters, state.environment}, view, stats);
    _input.bind(_seen, shadows, _cookies.bind(_seen, view), state.environment, view);

    if (_cookies.fault()) {
        note(view, invalid_cookie, [&] { return _cookies.fault().problem("a light is flat"); });
    }
    if (std::any_of(shadows.begin(), shadows.end(), std::mem_fn(&ShadowPlace::lacks_outlines))) {
        note(view, too_many_outlines, [] {
            return over_budget(
                fmt::format("more than {} polygons with selfShadow off are concave or near a soft "
                            "light; the rest shade parts of themselves",
                            Outlines::capacity),
                "Use convex polygons and hard shadows for some, or disable distant lights.");
        });
    }
}

void LightService::note_budgets(const sconce_open_view& view, const LeftOut& left_out) {
    const ViewLights& state = _views.obtain(view.view);
    if (const size_t budget = state.environment.max_lights; left_out.lights > 0) {
        note(view, too_many_lights, [&] {
            return over_budget(fmt::format("maxLights is {}, which leaves out {} of the {} in view",
                                           budget, left_out.lights, budget + left_out.lights),
                               "Raise maxLights in the environment (up to 4096), or use fewer or "
                               "smaller lights.");
        });
    }
    if (const size_t budget = state.environment.shadow_budget; left_out.shadows > 0) {
        note(view, too_many_shadows, [&] {
            return over_budget(
                fmt::format(
                    "shadowBudget is {}, which leaves out {} of the lights in view with shadows",
                    budget, left_out.shadows),
                "Raise shadowBudget in the environment (up to 256), or turn off some shadows.");
        });
    }
    if (const size_t excess = state.casters.excess(); excess > 0) {
        note(view, too_many_occluders, [&] {
            return over_budget(
                fmt::format("there are {} occluders, and the limit is {}; the rest are left "
                            "out, with the lights that would shine through them",
                            SCONCE_MAX_OCCLUDERS2D + excess, SCONCE_MAX_OCCLUDERS2D),
                "Join neighbouring occluders into one contour, or disable distant ones.");
        });
    }
}

void LightService::finish(sconce_view view) {
    if (ViewLights* state = _views.find(view)) {
        state->lights.clear();
        state->casters.clear();
        state->environment = {};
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

} // namespace sconce::lighting
