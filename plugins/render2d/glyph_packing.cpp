#include "glyph_packing.hpp"

#include <sconce/cpp/values.hpp>

#include <cmath>

namespace sconce::render2d {
namespace {

uint32_t first_word_of(LoadedFont& font, uint32_t glyph, uint64_t pass, Words& words) {
    LoadedFont::Copy& copy = font.copies[glyph];
    if (copy.pass != pass) {
        const auto shape = font.artifact->shape_of(font.artifact->glyphs[glyph]);
        const uint32_t first = words.size();
        std::copy(shape.begin(), shape.end(), words.append(shape.size()));
        copy = {pass, first};
    }
    return copy.first_word;
}

} // namespace

size_t pack_glyphs(const SetText& set, const GlyphJob& job, Words& words, SpriteRecord* out) {
    const FontArtifact& font = *set.font->artifact;
    const float scale = scale_of(font.header, set.text);
    const sconce_text_extent extent = extent_of(font.header, *set.layout, set.text);
    const auto& matrix = set.text.transform;
    if (!all_finite(matrix) || scale == 0 || matrix[0] * matrix[3] == matrix[1] * matrix[2]) {
        return 0;
    }

    const float pixel = scale * font.header.units_per_em / font.header.default_size;
    const float stretch = std::hypot(matrix[0], matrix[1]) + std::hypot(matrix[2], matrix[3]);
    const auto bounds = grown(job.bounds, std::max(job.expand, 0.0F) * pixel * stretch);

    SpriteRecord record = job.shared;
    record.tint = pack_tint(set.text.color);
    size_t written = 0;
    for (const LaidGlyph& laid : std::span(set.layout->glyphs).subspan(job.first, job.count)) {
        const auto& box = font.glyphs[laid.glyph].box;
        const float x = (laid.x + box[0]) * scale;
        const float y =
            extent.baseline - static_cast<float>(laid.line) * extent.line_height + box[1] * scale;
        const float width = box[2] * scale;
        const float height = box[3] * scale;
        record.corner = {matrix[0] * x + matrix[2] * y + matrix[4],
                         matrix[1] * x + matrix[3] * y + matrix[5]};
        record.axes = {matrix[0] * width, matrix[1] * width, matrix[2] * height,
                       matrix[3] * height};

        if (overlap(bounds_of(record), bounds)) {
            record.shape = first_word_of(*set.font, laid.glyph, job.pass, words);
            out[written++] = record;
        }
    }
    return written;
}

} // namespace sconce::render2d
