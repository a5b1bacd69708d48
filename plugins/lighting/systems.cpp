#include "systems.hpp"

#include "components.hpp"

#include <sconce/cpp/instances.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace sconce::lighting {
namespace {

bool is_usable(const float (&world)[6]) {
    const auto finite = [](float value) { return std::isfinite(value); };
    return std::all_of(std::begin(world), std::end(world), finite) &&
           (world[0] != 0 || world[1] != 0) && (world[2] != 0 || world[3] != 0);
}

void mend(Context context, std::unordered_map<uint64_t, LastingProblem>& problems,
          sconce_node node) {
    if (auto found = problems.extract(node.id)) {
        found.mapped().clear(context);
    }
}

} // namespace

Systems::Systems(Context context, LightService& service)
    : Provider(context), _service(service),
      _light_system{.self = this,
                    .component = light_component.name,
                    .extract = method<&Systems::extract_lights>},
      _environment_system{.self = this,
                          .component = environment_component.name,
                          .extract = method<&Systems::extract_environment>} {
    context.contribute(_light_system);
    context.contribute(_environment_system);
}

void Systems::extract_lights(const sconce_extraction* extraction) {
    _lights.clear();
    each_instance<Light2D>(*extraction, [&](const sconce_instance& instance, const Light2D& data) {
        if (is_usable(instance.world)) {
            mend(context(), _bad_transforms, instance.node);
            sconce_light2d& light = _lights.emplace_back(data.light());
            light.id = instance.node.id;
            light.x = instance.world[4];
            light.y = instance.world[5];
        } else if (LastingProblem& problem = _bad_transforms[instance.node.id]; !problem.raised()) {
            problem.raise(context(), {.code = "LGT007",
                                      .message = "the light is left out: its transform is not "
                                                 "finite, or has a scale of 0",
                                      .origin = Origin::from(instance.origin),
                                      .severity = SCONCE_WARNING});
        }
    });
    _service.submit(extraction->view, _lights.data(), _lights.size(), sizeof(sconce_light2d));
}

void Systems::extract_environment(const sconce_extraction* extraction) {
    // The first two for every camera, and the first two that name this one.
    std::array<std::array<const sconce_instance*, 2>, 2> matches{};
    each_instance<LightingEnvironment2D>(*extraction, [&](const auto& instance, const auto& data) {
        if (data.camera.id == 0 || data.camera.id == extraction->camera.id) {
            auto& [first, second] = matches[data.camera.id == 0 ? 0 : 1];
            (first == nullptr ? first : second) = &instance;
        }
    });

    const auto [first, second] = matches[matches[1][0] != nullptr ? 1 : 0];
    if (second != nullptr) {
        report_conflict(*first, *second, _conflicts[extraction->camera.id]);
        return;
    }

    mend(context(), _conflicts, extraction->camera);
    if (first != nullptr) {
        const auto environment =
            static_cast<const LightingEnvironment2D*>(first->data)->environment();
        _service.set_environment(extraction->view, &environment);
    }
}

void Systems::report_conflict(const sconce_instance& first, const sconce_instance& second,
                              LastingProblem& problem) const {
    if (!problem.raised()) {
        problem.raise(
            context(),
            {.code = "LGT003",
             .message = fmt::format("this environment and the one on '{}' are for the same camera, "
                                    "so neither is used",
                                    Origin::from(first.origin).node),
             .fix = "Remove one, or give each its own \"camera\".",
             .origin = Origin::from(second.origin)});
    }
}

} // namespace sconce::lighting
