#pragma once

#include "submissions.hpp"

namespace sconce::render2d {

/// The `sprites` table, and the ties to views and textures.
class SpriteService : public Provider {
public:
    explicit SpriteService(Context context);

    void draw_styled(sconce_view view, const sconce_sprite_style* style,
                     const sconce_sprite* sprites, size_t count, size_t stride);

    /// What `SCONCE_NATURAL_SIZE` comes to.
    std::array<float, 2> natural_size(sconce_texture texture);

private:
    void draw(sconce_view view, sconce_material material, const sconce_sprite* sprites,
              size_t count, size_t stride);
    void create_list(const sconce_sprite_style* style, sconce_sprite_list* out);
    void destroy_list(sconce_sprite_list list);
    void style_list(sconce_sprite_list list, const sconce_sprite_style* style);
    void update_list(sconce_sprite_list list, size_t first, const sconce_sprite* sprites,
                     size_t count, size_t stride);
    void truncate_list(sconce_sprite_list list, size_t count);
    void draw_list(sconce_view view, sconce_sprite_list list);

    void prepare(const sconce_open_view* view, sconce_stats* stats);
    void finish(sconce_view view);
    void forget(sconce_view view);
    void texture_changed(sconce_texture texture, uint32_t change);

    [[nodiscard]] const sconce_open_view& open_view(sconce_view view) const;
    Submissions& submissions(sconce_view view);
    sconce_sprite_style read_style(const sconce_sprite_style* style);

    const sconce_draw_queue& _queue;
    Owned<sconce_material> _unlit;
    RegionTable _table;
    Painter _painter;
    /// A view shares the lists that it is to draw, so one may be destroyed before the view ends.
    Pool<sconce_sprite_list, std::shared_ptr<SpriteList>> _lists{"sprite list"};
    SideTable<sconce_view, Submissions> _views;

    sconce_sprites _sprites_table;
    sconce_view_input _view_input;
    sconce_texture_watcher _watcher;
};

} // namespace sconce::render2d
