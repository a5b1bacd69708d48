#include "fonts.hpp"

#include <sconce/cpp/contents.hpp>
#include <sconce/cpp/sized.hpp>

#include <fmt/core.h>

namespace sconce::render2d {
namespace {

constexpr size_t most_named_in_a_report = 8;

FontArtifact artifact_of(const sconce_asset_info& info) {
    return read_font_artifact(contents_as_bytes(info), info.name, "SCN024");
}

} // namespace

Fonts::Fonts(Context context)
    : Provider(context), _assets(context.require<sconce_assets>()),
      _reloader{.self = this,
                .prepare = method<&Fonts::prepare>,
                .commit = method<&Fonts::commit>,
                .discard = method<&Fonts::discard>} {
    context.contribute(_reloader);
}

sconce_font Fonts::load(const char* reference, const sconce_origin* origin) {
    const sconce_asset_request request{.kind = "font",
                                       .reference = reference,
                                       .origin = origin != nullptr ? *origin : sconce_origin{}};
    sconce_font font{};
    check(_assets.acquire(_assets.self, &request, &font));
    try {
        (*this)[font];
    } catch (...) {
        release(font);
        throw;
    }
    return font;
}

void Fonts::release(sconce_font font) const {
    check(_assets.release(_assets.self, font));
}

LoadedFont& Fonts::operator[](sconce_font font) {
    sconce_asset_info info;
    check(_assets.describe(_assets.self, font, &info));

    LoadedFont& loaded = _fonts.obtain(font);
    if (loaded.handle.id != font.id) {
        loaded = {.handle = font, .serial = ++_last_serial, .name = info.name};
        loaded.artifact = artifact_of(info);
        loaded.copies.resize(loaded.artifact->glyphs.size());
    }
    check(loaded.artifact ? SCONCE_OK : SCONCE_INVALID);
    return loaded;
}

void Fonts::report_faults(LoadedFont& font, const TextLayout& layout,
                          const sconce_origin* origin) const {
    if (layout.unshaped != 0 && !std::exchange(font.reported_unshaped, true)) {
        context().warn(
            {.code = "SCN026",
             .message = fmt::format(
                 "the script of U+{:04X} is drawn wrongly: from left to right, and not joined",
                 layout.unshaped),
             .origin = Origin::from(origin)});
    }

    std::string list;
    size_t count = 0;
    for (const uint32_t character : layout.missing) {
        if (font.reported_missing.insert(character).second && ++count <= most_named_in_a_report) {
            list += fmt::format("{}U+{:04X}", count > 1 ? ", " : "", character);
        }
    }
    if (count > most_named_in_a_report) {
        list += fmt::format(" and {} more", count - most_named_in_a_report);
    }

    if (count > 0) {
        context().warn(
            {.code = "SCN023",
             .message = fmt::format("the font '{}' has no glyph for {}, so a box is drawn",
                                    font.name, list),
             .origin = Origin::from(origin)});
    }
}

void Fonts::prepare(sconce_asset asset, const sconce_asset_info* next) {
    if (const LoadedFont* font = _fonts.find(asset);
        font != nullptr && font->handle.id == asset.id) {
        artifact_of(read_sized(next, "next"));
        _reloading = asset;
    }
}

/// The font is read again when it is next used.
void Fonts::commit() {
    if (_reloading.id != 0) {
        _fonts.erase(std::exchange(_reloading, {}));
    }
}

void Fonts::discard() {
    _reloading = {};
}

} // namespace sconce::render2d
