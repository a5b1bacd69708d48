#pragma once

#include "presenter.hpp"

#include <sconce/assets.h>
#include <sconce/cpp/plugin.hpp>

namespace sconce::view {

/// The `views` and `draw_queue` tables.
class ViewService : public Provider {
public:
    explicit ViewService(Context context);

private:
    void create(uint32_t width, uint32_t height, sconce_view* out);
    void destroy(sconce_view view);
    void resize(sconce_view view, uint32_t width, uint32_t height);
    void pixel_size(sconce_view view, uint32_t* width, uint32_t* height) const;
    void begin(sconce_view view, const sconce_camera* camera);
    void add_effect(sconce_view view, sconce_material effect, const sconce_named_value* values,
                    size_t value_count);
    void set_output(sconce_view view, const sconce_output* output);
    void end(sconce_view view);
    void present(sconce_view view, uint32_t gl_framebuffer);
    void read(sconce_view view, void* pixels, size_t size);
    void texture(sconce_view view, sconce_texture* out);
    void to_world(sconce_view view, float* point) const;
    void to_screen(sconce_view view, float* point) const;
    void to_ray(sconce_view view, const float* point, float* origin, float* direction) const;
    void project(sconce_view view, float* point) const;
    void set_lighting(sconce_view view, uint32_t on);
    void get_lighting(sconce_view view, uint32_t* on) const;
    void set_debug(sconce_view view, const char* display);
    void get_debug(sconce_view view, const char** display) const;
    void stats(sconce_view view, sconce_stats* out) const;

    void open_view(sconce_view view, const sconce_open_view** out) const;
    void enqueue(sconce_view view, int32_t order, const sconce_drawer* drawer, uint32_t item);

    static uint32_t is_any_open(void* self);

    Services _services;
    Presenter _presenter;
    Pool<sconce_view, View> _views{"view"};
    sconce_views _views_table;
    sconce_draw_queue _queue_table;
    /// Holds nothing that reloads, but puts reloading off while a view is open.
    sconce_reloader _reloader;
};

} // namespace sconce::view
