#include "light_service.hpp"

#include "rules.hpp"

#include <sconce/cpp/sized.hpp>

#include <fmt/core.h>

namespace sconce::lighting {

LightService::LightService(Context context)
    : Provider(context), _queue(context.require<sconce_draw_queue>()),
      _input(context.require<sconce_gpu>()),
      _table{.self = this,
             .submit = method<&LightService::submit>,
             .set_environment = method<&LightService::set_environment>},
      _view_input{.self = this,
                  .prepare = method<&LightService::prepare>,
                  .finish = method<&LightService::finish>,
                  .forget = method<&LightService::forget>} {
    context.provide(_table);
    context.contribute(_view_input);
}

LightService::CameraProblems& LightService::ViewLights::problems_of(const sconce_open_view& view) {
    problems.resize(std::max<size_t>(problems.size(), view.camera_index + 1));
    return problems[view.camera_index];
}

void LightService::submit(sconce_view view, const sconce_light2d* lights, size_t count,
                          size_t stride) {
    const sconce_open_view& open = open_view(view);
    const Strided<sconce_light2d> given(lights, count, stride, "lights");
    ViewLights& state = _views.obtain(view);

    sconce_status status = SCONCE_OK;
    for (size_t index = 0; index < count; ++index) {
        const sconce_light2d light = given[index];
        const Fault fault = judge(light);
        if (fault.field == nullptr) {
            state.lights.push_back(light);
            continue;
        }

        status = SCONCE_INVALID;
        state.any_invalid = true;
        LastingProblem& problem = state.problems_of(open).invalid_light;
        if (!problem.raised()) {
            problem.raise(context(),
                          {.code = "LGT001",
                           .message = fmt::format("light {} (id {}) is left out: its {} {}", index,
                                                  light.id, fault.field, fault.rule)});
        }
    }
    check(status);
}

void LightService::set_environment(sconce_view view, const sconce_environment2d* environment) {
    (void)open_view(view);
    const sconce_environment2d given = read_optional(environment, "environment");
    if (const Fault fault = judge(given); fault.field != nullptr) {
        fail({.code = "LGT003",
              .message = fmt::format("the environment's {} {}", fault.field, fault.rule)});
    }
    _views.obtain(view).environment = given;
}

void LightService::prepare(const sconce_open_view* view, sconce_stats* stats) {
    ViewLights& state = _views.obtain(view->view);
    const bool unlit = view->display == SCONCE_DISPLAY_UNLIT;
    const uint32_t budget = state.environment.max_lights;
    const size_t excluded = select_lights(
        std::span(state.lights).first(unlit ? 0 : state.lights.size()), *view, budget, _seen);
    stats->lights += static_cast<uint32_t>(_seen.size());
    stats->lights_excluded += static_cast<uint32_t>(excluded);

    CameraProblems& problems = state.problems_of(*view);
    if (!state.any_invalid) {
        problems.invalid_light.clear(context());
    }
    if (excluded == 0) {
        problems.over_budget.clear(context());
    } else if (!problems.over_budget.raised()) {
        problems.over_budget.raise(
            context(),
            {.code = "LGT008",
             .message = fmt::format("{} lights are in view, and maxLights is {}; {} left out",
                                    budget + excluded, budget, excluded)});
    }

    _input.bind(_seen, state.environment, *view);
}

void LightService::finish(sconce_view view) {
    if (ViewLights* state = _views.find(view)) {
        state->lights.clear();
        state->environment = {};
        state->any_invalid = false;
    }
}

void LightService::forget(sconce_view view) {
    if (ViewLights* state = _views.find(view)) {
        for (CameraProblems& problems : state->problems) {
            problems.invalid_light.clear(context());
            problems.over_budget.clear(context());
        }
    }
    _views.erase(view);
}

const sconce_open_view& LightService::open_view(sconce_view view) const {
    const sconce_open_view* open = nullptr;
    check(_queue.open_view(_queue.self, view, &open));
    return *open;
}

} // namespace sconce::lighting
