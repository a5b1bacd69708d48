#include "sprite_service.hpp"

#include <sconce/cpp/drawing.hpp>

namespace sconce::render2d {

template <class Thing>
void SpriteService::draw_styled(sconce_view view, const sconce_sprite_style* style,
                                const Thing* things, size_t count, size_t stride) {
    const Look look = _looks.read(style, domain_of<Thing>);
    submit(view, look, Strided(things, count, stride, "the array"), overrides_of(look));
}

Overrides SpriteService::overrides_of(const Look& look) {
    if (look.style.override_count == 0) {
        return {};
    }
    return {std::span(&required(look.style.overrides, "overrides"), look.style.override_count),
            _looks.layout_of(look.style.material)};
}

SpriteService::SpriteService(Context context)
    : Provider(context), _queue(context.require<sconce_draw_queue>()), _table(context),
      _looks(context, _table), _painter(context, _table),
      _sprites_table{.self = this,
                     .draw = method<&SpriteService::draw>,
                     .draw_styled = method<&SpriteService::draw_styled<sconce_sprite>>,
                     .create_list = method<&SpriteService::create_list>,
                     .destroy_list = method<&SpriteService::destroy_list>,
                     .style_list = method<&SpriteService::style_list>,
                     .update_list = method<&SpriteService::update_list>,
                     .truncate_list = method<&SpriteService::truncate_list>,
                     .draw_list = method<&SpriteService::draw_list>,
                     .override_list = method<&SpriteService::override_list>,
                     .draw_meshes = method<&SpriteService::draw_styled<sconce_mesh2d>>},
      _view_input{.self = this,
                  .prepare = method<&SpriteService::prepare>,
                  .finish = method<&SpriteService::finish>,
                  .forget = method<&SpriteService::forget>},
      _watcher{.self = this, .changed = method<&SpriteService::texture_changed>} {
    context.provide(_sprites_table);
    context.contribute(_view_input);
    context.contribute(_watcher);
}

void SpriteService::draw(sconce_view view, sconce_material material, const sconce_sprite* sprites,
                         size_t count, size_t stride) {
    const sconce_sprite_style style{.material = material};
    draw_styled(view, &style, sprites, count, stride);
}

std::array<float, 2> SpriteService::natural_size(sconce_texture texture) {
    return _table.natural_size(texture);
}

void SpriteService::create_list(const sconce_sprite_style* style, sconce_sprite_list* out) {
    sconce_sprite_list& result = required(out, "out");
    auto list = std::make_shared<SpriteList>(context(), _table, _looks);
    list->set_style(style);
    result = _lists.add(std::move(list));
}

void SpriteService::destroy_list(sconce_sprite_list list) {
    _lists.remove(list);
}

void SpriteService::style_list(sconce_sprite_list list, const sconce_sprite_style* style) {
    _lists[list]->set_style(style);
}

void SpriteService::update_list(sconce_sprite_list list, size_t first, const sconce_sprite* sprites,
                                size_t count, size_t stride) {
    _lists[list]->update(first, {sprites, count, stride, "sprites"});
}

void SpriteService::truncate_list(sconce_sprite_list list, size_t count) {
    _lists[list]->truncate(count);
}

void SpriteService::override_list(sconce_sprite_list list, size_t first, size_t count,
                                  const sconce_override* values) {
    _lists[list]->set_override(first, count, required(values, "values"));
}

void SpriteService::draw_list(sconce_view view, sconce_sprite_list list) {
    const sconce_open_view& open = open_view(_queue, view);
    submissions(view).add(open, _lists[list]);
}

void SpriteService::prepare(const sconce_open_view* view, sconce_stats* stats) {
    if (Submissions* submitted = _views.find(view->view)) {
        submitted->prepare(*view, *stats);
    }
}

void SpriteService::finish(sconce_view view) {
    if (Submissions* submitted = _views.find(view)) {
        submitted->finish();
    }
}

void SpriteService::forget(sconce_view view) {
    _views.erase(view);
}

void SpriteService::texture_changed(sconce_texture texture, uint32_t change, sconce_rect area) {
    _table.texture_changed(texture, change, area);
}

Submissions& SpriteService::submissions(sconce_view view) {
    return _views.obtain(view, context(), _table, _painter);
}

} // namespace sconce::render2d
