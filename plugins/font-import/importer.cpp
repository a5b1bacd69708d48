#include "importer.hpp"

#include "kerning.hpp"
#include "settings.hpp"
#include "shape.hpp"

#include <sconce/cpp/contents.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/signatures.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>
#include <hb.h>

#include <unordered_map>

namespace sconce::font_import {
namespace {

constexpr size_t most_shape_words = size_t{1} << 26;

/// Glyphs can share their parts, so a small file could ask for any amount of work.
constexpr int64_t most_steps = int64_t{1} << 30;

/// A file that is named as a font and is nothing else is taken too, to be told that it is damaged.
/// Web fonts come along in many a download, and must not stop an export that does not use them.
uint32_t accepts(void* self, const sconce_source* given) noexcept {
    uint32_t answer = 0;
    static_cast<Importer*>(self)->context().guard([&] {
        const sconce_source source = read_source(given);
        const std::string_view bytes = contents_as_text(source);
        const bool named = has_extension(source.path, ".ttf") || has_extension(source.path, ".otf");
        if (is_font(bytes) || (named && guess_file(bytes).what.empty())) {
            answer = SCONCE_ACCEPT;
        } else if (is_web_font(bytes)) {
            answer = SCONCE_ACCEPT_IF_ASKED;
        }
    });
    return answer;
}

/// A font's own glyph for what it lacks may be blank, so this is the same in all.
Face::Glyph missing_box(double em) {
    Face::Glyph box{static_cast<float>(0.6 * em), Outline(0)};
    const auto trace = [&](double left, double bottom, double right, double top) {
        box.outline.move_to(Point{left, bottom} * em);
        for (const Point corner :
             {Point{left, top}, Point{right, top}, Point{right, bottom}, Point{left, bottom}}) {
            box.outline.line_to(corner * em);
        }
    };
    trace(0.06, 0, 0.54, 0.7);
    trace(0.48, 0.06, 0.12, 0.64);
    return box;
}

std::vector<FontComposition> compositions_of(std::span<const Character> characters) {
    std::vector<FontComposition> found;
    for (const Character& character : characters) {
        FontComposition parts{.composed = character.code};
        if (hb_unicode_decompose(hb_unicode_funcs_get_default(), character.code, &parts.base,
                                 &parts.mark) != 0 &&
            parts.mark != 0) {
            found.push_back(parts);
        }
    }
    std::stable_sort(found.begin(), found.end(), [](const auto& a, const auto& b) {
        return std::pair(a.base, a.mark) < std::pair(b.base, b.mark);
    });
    return found;
}

/// A font, with all that its artifact holds.
class Cooked {
public:
    Cooked(Context context, const sconce_source& source)
        : _name(source.path), _face(contents_as_text(source), _name), _header(_face.header()),
          _characters(_face.characters()) {
        const Settings settings = read_settings(context, source);
        std::erase_if(_characters, [&](Character each) { return !settings.keeps(each.code); });
        _kerning = read_kerning(contents_as_text(source), _characters, _name);
        _compositions = compositions_of(_characters);
        _header.default_size = settings.default_size;
        _header.kerning_columns = _kerning.column_count;

        _glyphs.push_back(add_shape(missing_box(_header.units_per_em)));
        std::unordered_map<uint32_t, size_t> first_use;
        for (size_t index = 0; index < _characters.size(); ++index) {
            const Character character = _characters[index];
            const auto [use, is_new] = first_use.emplace(character.glyph, _glyphs.size());
            FontGlyph glyph = is_new ? add_shape(_face.load(character)) : _glyphs[use->second];
            glyph.character = character.code;
            glyph.kerning_row = _kerning.rows[index];
            glyph.kerning_column = _kerning.columns[index];
            _glyphs.push_back(glyph);
        }
    }

    [[nodiscard]] FontArtifact artifact() const {
        return {_header, _glyphs, _compositions, _shapes, _kerning.values};
    }

    [[nodiscard]] Json facts() const {
        return Json::object({{"family", _face.family()},
                             {"style", _face.style()},
                             {"characters", _characters.size()},
                             {"kerningPairs", _kerning.pairs},
                             {"defaultSize", _header.default_size},
                             {"unitsPerEm", _header.units_per_em},
                             {"ascender", _header.ascender},
                             {"descender", _header.descender},
                             {"lineGap", _header.line_gap}});
    }

private:
    FontGlyph add_shape(const Face::Glyph& glyph) {
        const std::optional<Shape> shape =
            make_shape(glyph.outline.curves(), double{_header.default_size} / _header.units_per_em,
                       _steps_left);
        if (!shape || _shapes.size() + shape->words.size() > most_shape_words) {
            fail({.code = "AST062",
                  .message = fmt::format("the glyphs of '{}' {}", _name,
                                         shape ? "take more than 256 MiB"
                                               : "have more curves than the limit"),
                  .origin = {.file = _name},
                  .status = SCONCE_TOO_LARGE});
        }

        const auto first = static_cast<uint32_t>(_shapes.size());
        _shapes.insert(_shapes.end(), shape->words.begin(), shape->words.end());
        return {.advance = glyph.advance,
                .box = shape->box,
                .shape = first,
                .shape_words = static_cast<uint32_t>(shape->words.size())};
    }

    std::string _name;
    Face _face;
    FontHeader _header;
    std::vector<Character> _characters;
    Kerning _kerning;
    std::vector<FontComposition> _compositions;
    std::vector<FontGlyph> _glyphs;
    std::vector<uint32_t> _shapes;
    int64_t _steps_left = most_steps;
};

} // namespace

Importer::Importer(Context context)
    : Provider(context), _table{.version = 1,
                                .self = this,
                                .kind = "font",
                                .accepts = accepts,
                                .cook = method<&Importer::cook>,
                                .describe = method<&Importer::describe>,
                                .schema = settings_schema,
                                .settings = method<&Importer::settings>} {
    context.contribute(_table);
}

void Importer::cook(const sconce_source* given, sconce_writer out) const {
    write_font_artifact(Cooked(context(), read_source(given)).artifact(), out);
}

void Importer::describe(const sconce_source* given, sconce_writer out) const {
    write(out, Cooked(context(), read_source(given)).facts().dump());
}

void Importer::settings(const sconce_source* given, sconce_writer out) const {
    const Settings read = read_settings(context(), read_source(given));
    write(
        out,
        Json::object({{"defaultSize", read.default_size}, {"characters", read.characters}}).dump());
}

} // namespace sconce::font_import
