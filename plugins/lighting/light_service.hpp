#pragma once

#include "view_input.hpp"

#include <sconce/cpp/camera_problems.hpp>
#include <sconce/cpp/light_log.hpp>

#include <optional>

namespace sconce::lighting {

/// The `lights2d` table, and what each view is given between its `begin` and `end`.
class LightService : public Provider {
public:
    explicit LightService(Context context);

    void submit(sconce_view view, const sconce_light2d* lights, size_t count, size_t stride);
    void submit_occluders(sconce_view view, const sconce_occluder2d* occluders, size_t count,
                          size_t stride);
    void set_environment(sconce_view view, const sconce_environment2d* environment);

    [[nodiscard]] const CookiePage& cookies() const { return _cookies; }

private:
    /// What is judged again for each camera of each frame.
    enum Topic : uint8_t {
        invalid_light,
        invalid_occluder,
        invalid_cookie,
        too_many_lights,
        too_many_shadows,
        too_many_occluders,
        too_many_outlines,
        topic_count
    };

    struct ViewLights {
        std::vector<sconce_light2d> lights;
        Casters casters;
        sconce_environment2d environment;
        std::optional<ShadowAtlas> shadows;
        CameraProblems<topic_count> problems;
    };

    void prepare(const sconce_open_view* view, sconce_stats* stats);
    void finish(sconce_view view);
    void forget(sconce_view view);

    template <class Describe>
    void note(const sconce_open_view& view, Topic topic, Describe&& describe);
    void bind(const sconce_open_view& view, std::span<const sconce_light2d> lights,
              sconce_stats& stats);
    void note_budgets(const sconce_open_view& view, const LeftOut& left_out);

    const sconce_views& _view_service;
    const sconce_draw_queue& _queue;
    ViewInput _input;
    CookiePage _cookies;
    SideTable<sconce_view, ViewLights> _views;
    std::vector<SeenLight> _seen;
    LightLog _log{context()};
    sconce_lights2d _table;
    sconce_view_input _view_input;
};

} // namespace sconce::lighting
