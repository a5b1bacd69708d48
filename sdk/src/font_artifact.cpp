#include <sconce/cpp/font_artifact.hpp>
#include <sconce/cpp/values.hpp>
#include <sconce/cpp/writer.hpp>

#include <algorithm>
#include <cstring>

namespace sconce {
namespace {

template <class Item>
void write_items(sconce_writer out, std::span<const Item> items) {
    if (!items.empty()) {
        write(out, {reinterpret_cast<const uint8_t*>(items.data()), items.size_bytes()});
    }
}

/// Takes `count` items off the front of `bytes`, if it has that many.
template <class Item>
bool take(std::span<const uint8_t>& bytes, size_t count, std::span<const Item>& items) {
    if (count > bytes.size() / sizeof(Item)) {
        return false;
    }
    items = {reinterpret_cast<const Item*>(bytes.data()), count};
    bytes = bytes.subspan(items.size_bytes());
    return true;
}

/// A shader loops from one band's start to another's, so those must lie inside the shape.
bool is_sound(std::span<const uint32_t> shape) {
    if (shape.size() <= shape_header_words || shape[2] >= shape.size() - shape_header_words) {
        return shape.empty();
    }
    const auto starts = shape.subspan(shape_header_words, shape[2] + 1);
    return std::is_sorted(starts.begin(), starts.end()) && starts.back() == shape.size();
}

bool is_sound(const FontArtifact& font) {
    const FontHeader& header = font.header;
    if (!all_finite(std::array{header.default_size, header.units_per_em, header.ascender,
                               header.descender, header.line_gap}) ||
        header.default_size <= 0 || header.units_per_em <= 0 || header.kerning_columns == 0 ||
        font.glyphs.empty()) {
        return false;
    }

    return std::all_of(font.glyphs.begin(), font.glyphs.end(), [&](const FontGlyph& glyph) {
        return all_finite(glyph.box) && all_finite({&glyph.advance, 1}) &&
               glyph.kerning_column < header.kerning_columns &&
               glyph.kerning_row < font.kerning.size() / header.kerning_columns &&
               uint64_t{glyph.shape} + glyph.shape_words <= font.shapes.size() &&
               is_sound(font.shape_of(glyph));
    });
}

} // namespace

const FontGlyph* FontArtifact::find(uint32_t character) const {
    const auto found =
        std::partition_point(glyphs.begin() + 1, glyphs.end(),
                             [&](const FontGlyph& glyph) { return glyph.character < character; });
    return found != glyphs.end() && found->character == character ? &*found : nullptr;
}

uint32_t FontArtifact::compose(uint32_t base, uint32_t mark) const {
    const auto found = std::partition_point(
        compositions.begin(), compositions.end(), [&](const FontComposition& each) {
            return std::pair(each.base, each.mark) < std::pair(base, mark);
        });
    const bool matches = found != compositions.end() && found->base == base && found->mark == mark;
    return matches ? found->composed : 0;
}

void write_font_artifact(const FontArtifact& artifact, sconce_writer out) {
    const auto count = [](auto items) { return static_cast<uint32_t>(items.size()); };
    FontHeader header = artifact.header;
    header.counts = {count(artifact.glyphs), count(artifact.compositions), count(artifact.shapes),
                     count(artifact.kerning)};

    write_items<FontHeader>(out, {&header, 1});
    write_items(out, artifact.glyphs);
    write_items(out, artifact.compositions);
    write_items(out, artifact.shapes);
    write_items(out, artifact.kerning);
}

FontArtifact read_font_artifact(std::span<const uint8_t> bytes, const std::string& name,
                                const char* code) {
    FontArtifact font;
    std::span<const FontHeader> header;
    if (!take(bytes, 1, header) || header[0].magic != FontHeader().magic) {
        fail({.code = code,
              .message = "'" + name + "' is not a font that this version has imported",
              .origin = {.file = name}});
    }

    font.header = header[0];
    const auto& [glyphs, compositions, shapes, kerning] = font.header.counts;
    if (!take(bytes, glyphs, font.glyphs) || !take(bytes, compositions, font.compositions) ||
        !take(bytes, shapes, font.shapes) || !take(bytes, kerning, font.kerning) ||
        !bytes.empty() || !is_sound(font)) {
        fail({.code = code,
              .message = "the imported font '" + name + "' is damaged",
              .origin = {.file = name}});
    }
    return font;
}

} // namespace sconce
