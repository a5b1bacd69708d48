#include "padding.hpp"

#include <cstring>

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

Bitmap pad(const sconce_texel_info& texels, const Padding& padding) {
    const sconce_texture_desc& desc = texels.desc;
    Bitmap block{static_cast<uint32_t>(padding.width), static_cast<uint32_t>(padding.height), {}};
    block.pixels.resize(size_t{block.width} * block.height * 4);

    for (int32_t y = 0; y < padding.height; ++y) {
        const uint8_t* from =
            texels.pixels +
            source_of(y - padding.border, desc.height, desc.wrap) * texels.row_bytes;
        uint8_t* to = &block.pixels[size_t{block.width} * y * 4];
        const auto extrude = [&](int32_t first, int32_t end) {
            for (int32_t x = first; x < end; ++x) {
                std::memcpy(to + x * size_t{4},
                            from + source_of(x - padding.border, desc.width, desc.wrap) * 4, 4);
            }
        };

        extrude(0, padding.border);
        std::memcpy(to + padding.border * size_t{4}, from, size_t{desc.width} * 4);
        extrude(padding.border + static_cast<int32_t>(desc.width), padding.width);
    }
    return block;
}

} // namespace sconce::render2d
