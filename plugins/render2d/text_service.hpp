#pragma once

#include "layout_cache.hpp"
#include "sprite_service.hpp"

namespace sconce::render2d {

/// The `texts` table.
class TextService : public Provider {
public:
    TextService(Context context, SpriteService& sprites);

    /// `origins` is empty, or says where each text is written.
    void submit(sconce_view view, const Look& look, const Strided<sconce_text>& texts,
                const Overrides& overrides, std::span<const sconce_origin* const> origins);

private:
    void load_font(const char* reference, const sconce_origin* origin, sconce_font* out);
    void release_font(sconce_font font);
    void draw(sconce_view view, const sconce_sprite_style* style, const sconce_text* texts,
              size_t count, size_t stride);
    void measure(const sconce_text* given, sconce_text_extent* out);
    void finish(sconce_view view);

    SetText set(const sconce_text& text, const sconce_origin* origin);

    SpriteService& _sprites;
    Fonts _fonts;
    LayoutCache _layouts;
    std::vector<SetText> _set;

    sconce_texts _table;
    sconce_view_input _view_input;
};

} // namespace sconce::render2d
