#include "text_service.hpp"

#include <fmt/core.h>

namespace sconce::render2d {
namespace {

void check_text(const sconce_text& text) {
    if (const auto [field, rule] = judge(text); field != nullptr) {
        misuse(fmt::format("the {} of a text {}", field, rule));
    }
}

} // namespace

TextService::TextService(Context context, SpriteService& sprites)
    : Provider(context), _sprites(sprites), _fonts(context),
      _table{.self = this,
             .load_font = method<&TextService::load_font>,
             .release_font = method<&TextService::release_font>,
             .draw = method<&TextService::draw>,
             .measure = method<&TextService::measure>},
      _view_input{.self = this, .finish = method<&TextService::finish>} {
    context.provide(_table);
    context.contribute(_view_input);
}

void TextService::load_font(const char* reference, const sconce_origin* origin, sconce_font* out) {
    sconce_font& result = required(out, "out");
    result = _fonts.load(reference, origin);
}

void TextService::release_font(sconce_font font) {
    _fonts.release(font);
}

void TextService::draw(sconce_view view, const sconce_sprite_style* style, const sconce_text* texts,
                       size_t count, size_t stride) {
    const Look look = _sprites.looks().read(style, domain_of<sconce_text>);
    submit(view, look, Strided(texts, count, stride, "texts"), _sprites.overrides_of(look), {});
}

void TextService::submit(sconce_view view, const Look& look, const Strided<sconce_text>& texts,
                         const Overrides& overrides,
                         std::span<const sconce_origin* const> origins) {
    sconce_status result = SCONCE_OK;
    _set.assign(texts.size(), {});
    for (size_t index = 0; index < texts.size(); ++index) {
        const sconce_status status = context().guard(
            [&] { _set[index] = set(texts[index], origins.empty() ? nullptr : origins[index]); });
        result = status != SCONCE_OK ? status : result;
    }

    _sprites.submit(view, look, std::span<const SetText>(_set), overrides);
    check(result);
}

SetText TextService::set(const sconce_text& text, const sconce_origin* origin) {
    check_text(text);
    if (content_of(text).empty()) {
        return {};
    }

    LoadedFont& font = _fonts[text.font];
    const TextLayout& layout = _layouts.obtain(font, text);
    _fonts.report_faults(font, layout, origin);
    return {text, &font, &layout};
}

void TextService::measure(const sconce_text* given, sconce_text_extent* out) {
    const sconce_text text = read_sized(given, "text");
    check_text(text);
    const LoadedFont& font = _fonts[text.font];
    write_sized(out, extent_of(font.artifact->header, _layouts.peek(font, text), text));
}

void TextService::finish(sconce_view /*view*/) {
    _layouts.end_pass();
}

} // namespace sconce::render2d
