#pragma once

#include "view_input.hpp"

#include <sconce/cpp/plugin.hpp>

namespace sconce::lighting {

/// The `lights2d` table, and each view's lights between its `begin` and `end`.
class LightService : public Provider {
public:
    explicit LightService(Context context);

    void submit(sconce_view view, const sconce_light2d* lights, size_t count, size_t stride);
    void set_environment(sconce_view view, const sconce_environment2d* environment);

private:
    /// These are judged again for each camera of each frame.
    struct CameraProblems {
        LastingProblem invalid_light;
        LastingProblem over_budget;
    };

    struct ViewLights {
        std::vector<sconce_light2d> lights;
        sconce_environment2d environment;
        bool any_invalid = false;
        std::vector<CameraProblems> problems;

        CameraProblems& problems_of(const sconce_open_view& view);
    };

    void prepare(const sconce_open_view* view, sconce_stats* stats);
    void finish(sconce_view view);
    void forget(sconce_view view);
    [[nodiscard]] const sconce_open_view& open_view(sconce_view view) const;

    const sconce_draw_queue& _queue;
    ViewInput _input;
    SideTable<sconce_view, ViewLights> _views;
    std::vector<SeenLight> _seen;
    sconce_lights2d _table;
    sconce_view_input _view_input;
};

} // namespace sconce::lighting
