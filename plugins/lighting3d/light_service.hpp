#pragma once

#include "light_array.hpp"
#include "node_lights.hpp"

#include <sconce/cpp/camera_problems.hpp>
#include <sconce/cpp/light_log.hpp>

#include <deque>

namespace sconce::lighting3d {

/// The `lights3d` table, and what each view is given between its `begin` and `end`.
class LightService : public Provider {
public:
    explicit LightService(Context context);

    void submit(sconce_view view, const sconce_light3d* lights, size_t count, size_t stride);

private:
    /// What is judged again for each camera of each frame.
    enum Topic : uint8_t {
        invalid_light,
        too_many_lights,
        too_many_faces,
        too_many_suns,
        topic_count
    };

    struct ViewLights {
        std::vector<sconce_light3d> lights;
        sconce_lighting3d lighting;
        CameraProblems<topic_count> problems;
        std::deque<ShadowAtlas> atlases; ///< By camera.
    };

    void configure(sconce_view view, const sconce_lighting3d* lighting);
    void set(sconce_node node, const char* name, const char* fields) const;
    void remove(sconce_node node, const char* name, uint32_t* existed) const;
    void set_headlights(sconce_node node, uint32_t on) const;
    void write_record(sconce_node node, sconce_writer out) const;
    void apply_record(sconce_node node, const void* bytes, size_t size) const;

    void prepare(const sconce_open_view* view, sconce_stats* stats);
    void finish(sconce_view view);
    void forget(sconce_view view);

    ShadowAtlas& atlas_of(const sconce_open_view& view);
    template <class Describe>
    void note(const sconce_open_view& view, Topic topic, Describe&& describe);
    void note_budgets(const sconce_open_view& view, const LeftOut& left_out);

    const sconce_draw_queue& _queue;
    const sconce_device& _device;
    LightArray _array;
    SideTable<sconce_view, ViewLights> _views;
    std::vector<SeenLight> _seen;
    LightLog _log{context()};
    sconce_lights3d _table;
    sconce_view_input _input;
};

} // namespace sconce::lighting3d
