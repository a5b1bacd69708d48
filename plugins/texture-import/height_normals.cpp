#include "height_normals.hpp"

#include <cmath>

namespace sconce::texture_import {
namespace {

/// Reaches the texels of a sheet by their place in a cutout's upright content.
struct Upright {
    ptrdiff_t first;
    ptrdiff_t across;
    ptrdiff_t down;

    Upright(const Cutout& cutout, ptrdiff_t sheet_width)
        : first(cutout.area.y * sheet_width + cutout.area.x +
                (cutout.turned ? cutout.area.width - 1 : 0)),
          across(cutout.turned ? sheet_width : 1), down(cutout.turned ? -1 : sheet_width) {}

    [[nodiscard]] size_t byte_of(ptrdiff_t x, ptrdiff_t y) const {
        return static_cast<size_t>(4 * (first + x * across + y * down));
    }
};

int32_t wrapped(int32_t place, int32_t side, uint32_t wrap) {
    return wrap == SCONCE_WRAP_REPEAT ? (place + side) % side : std::clamp(place, 0, side - 1);
}

uint8_t encode(float lane) {
    return static_cast<uint8_t>(lane * 127.5F + 128);
}

void write_normals(const Bitmap& heights, const Cutout& cutout, float strength, uint32_t wrap,
                   Bitmap& normals) {
    const sconce_rect content = cutout.content();
    const Upright upright(cutout, heights.width);
    const auto inside = [&](int32_t x, int32_t y) {
        return x >= 0 && y >= 0 && x < content.width && y < content.height;
    };
    // What was trimmed away has no height.
    const auto height_at = [&](int32_t x, int32_t y) -> int {
        if (!inside(x, y)) {
            x = wrapped(x + content.x, cutout.canvas.width, wrap) - content.x;
            y = wrapped(y + content.y, cutout.canvas.height, wrap) - content.y;
            return inside(x, y) ? heights.pixels[upright.byte_of(x, y)] : 0;
        }
        return heights.pixels[upright.byte_of(x, y)];
    };

    const float scale = strength / (2 * 255);
    for (int32_t y = 0; y < content.height; ++y) {
        for (int32_t x = 0; x < content.width; ++x) {
            const float right =
                scale * static_cast<float>(height_at(x - 1, y) - height_at(x + 1, y));
            const float up = scale * static_cast<float>(height_at(x, y + 1) - height_at(x, y - 1));
            const float out = 1 / std::sqrt(right * right + up * up + 1);

            const std::array<uint8_t, 4> texel{encode(right * out), encode(up * out), encode(out),
                                               UINT8_MAX};
            std::copy(texel.begin(), texel.end(), &normals.pixels[upright.byte_of(x, y)]);
        }
    }
}

} // namespace

Bitmap normals_from_height(const Bitmap& heights, std::span<const TextureFrame> frames,
                           float strength, uint32_t wrap) {
    Bitmap normals{heights.width, heights.height, std::vector<uint8_t>(heights.pixels.size())};
    const sconce_rect whole{0, 0, static_cast<int32_t>(heights.width),
                            static_cast<int32_t>(heights.height)};
    write_normals(heights, Cutout::of(whole), strength, wrap, normals);
    for (const TextureFrame& frame : frames) {
        write_normals(heights, frame.cutout, strength, wrap, normals);
    }
    return normals;
}

} // namespace sconce::texture_import
