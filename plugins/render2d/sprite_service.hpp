#pragma once

#include "submissions.hpp"

namespace sconce::render2d {

template <class Thing>
inline constexpr const char* domain_of = std::is_same_v<Thing, sconce_mesh2d> ? "mesh2d" : "sprite";

/// The `sprites` table, and the ties to views and textures.
class SpriteService : public Provider {
public:
    explicit SpriteService(Context context);

    Looks& looks() { return _looks; }

    /// Those that a host has given in the style.
    Overrides overrides_of(const Look& look);

    /// `Things` is an array of sprites, meshes or texts.
    template <class Things>
    void submit(sconce_view view, const Look& look, const Things& things,
                const Overrides& overrides) {
        const sconce_open_view& open = open_view(_queue, view);
        submissions(view).add(open, look, things, overrides);
    }

    /// What `SCONCE_NATURAL_SIZE` comes to.
    std::array<float, 2> natural_size(sconce_texture texture);

private:
    void draw(sconce_view view, sconce_material material, const sconce_sprite* sprites,
              size_t count, size_t stride);
    template <class Thing>
    void draw_styled(sconce_view view, const sconce_sprite_style* style, const Thing* things,
                     size_t count, size_t stride);
    void create_list(const sconce_sprite_style* style, sconce_sprite_list* out);
    void destroy_list(sconce_sprite_list list);
    void style_list(sconce_sprite_list list, const sconce_sprite_style* style);
    void update_list(sconce_sprite_list list, size_t first, const sconce_sprite* sprites,
                     size_t count, size_t stride);
    void truncate_list(sconce_sprite_list list, size_t count);
    void override_list(sconce_sprite_list list, size_t first, size_t count,
                       const sconce_override* values);
    void draw_list(sconce_view view, sconce_sprite_list list);

    void prepare(const sconce_open_view* view, sconce_stats* stats);
    void finish(sconce_view view);
    void forget(sconce_view view);
    void texture_changed(sconce_texture texture, uint32_t change, sconce_rect area);

    Submissions& submissions(sconce_view view);

    const sconce_draw_queue& _queue;
    RegionTable _table;
    Looks _looks;
    Painter _painter;
    /// A view shares the lists that it is to draw, so one may be destroyed before the view ends.
    Pool<sconce_sprite_list, std::shared_ptr<SpriteList>> _lists{"sprite list"};
    SideTable<sconce_view, Submissions> _views;

    sconce_sprites _sprites_table;
    sconce_view_input _view_input;
    sconce_texture_watcher _watcher;
};

} // namespace sconce::render2d
