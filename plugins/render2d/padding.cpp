#include "padding.hpp"

#include <utility>

namespace sconce::render2d {
namespace {

size_t source_of(int32_t place, uint32_t side, uint32_t wrap) {
    const auto length = static_cast<int32_t>(side);
    return wrap == SCONCE_WRAP_REPEAT ? (place % length + length) % length
                                      : std::clamp(place, 0, length - 1);
}

} // namespace

Padding padding_for(const sconce_texture_desc& desc) {
    // A border of about an eighth of the longer side, so a picture shrinks cleanly to 8 pixels or
    // so; but no wider than a thin strip is thick.
    const uint32_t by_length = full_level_count(desc.width / 8, desc.height / 8) - 1;
    const uint32_t by_thickness = full_level_count(std::min(desc.width, desc.height), 1) - 1;
    const uint32_t wanted = std::clamp(std::min(by_length, by_thickness), 2U, page_levels - 1);
    const uint32_t top_level = std::min(wanted, desc.levels - 1);

    const int32_t border = 1 << top_level;
    const auto padded = [border](uint32_t side) {
        return (static_cast<int32_t>(side) + 3 * border - 1) / border * border;
    };
    return {top_level, border, padded(desc.width), padded(desc.height)};
}

sconce_rect part_of_block(sconce_rect area, const sconce_texture_desc& desc,
                          const Padding& padding) {
    const int32_t border = padding.border;
    const auto stretch = [&](int32_t first, int32_t end, uint32_t texels, int32_t block) {
        // A border is up to twice as wide at the far side.
        const int32_t copied = desc.wrap == SCONCE_WRAP_REPEAT ? 2 * border : 1;
        if (first < copied || end + copied > static_cast<int32_t>(texels)) {
            return std::pair{0, block};
        }
        return std::pair{(first + border) / border * border,
                         (end + 2 * border - 1) / border * border};
    };

    const auto [left, right] = stretch(area.x, area.x + area.width, desc.width, padding.width);
    const auto [top, bottom] = stretch(area.y, area.y + area.height, desc.height, padding.height);
    return {left, top, right - left, bottom - top};
}

Bitmap pad(const sconce_texel_info& texels, const Padding& padding, sconce_rect part) {
    const sconce_texture_desc& desc = texels.desc;
    Bitmap block{static_cast<uint32_t>(part.width), static_cast<uint32_t>(part.height), {}};
    block.pixels.resize(size_t{block.width} * block.height * 4);

    const int32_t left = part.x - padding.border;
    uint8_t* to = block.pixels.data();
    for (int32_t y = part.y; y < part.y + part.height; ++y) {
        const uint8_t* row = texels.pixels + source_of(y - padding.border, desc.height, desc.wrap) *
                                                 texels.row_bytes;
        for (int32_t x = left; x < left + part.width;) {
            // A run within the picture, or one texel of the border.
            const int32_t inside =
                x < 0 ? 0 : std::min(left + part.width, static_cast<int32_t>(desc.width)) - x;
            const int32_t count = std::max(inside, 1);
            to = std::copy_n(row + source_of(x, desc.width, desc.wrap) * 4, count * 4, to);
            x += count;
        }
    }
    return block;
}

} // namespace sconce::render2d
