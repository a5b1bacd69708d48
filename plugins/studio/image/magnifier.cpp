#include "image/magnifier.hpp"

#include <cmath>

namespace sconce::studio {
namespace {

using Rgb = std::array<uint32_t, 3>;

constexpr double scales[] = {
    1 / 64.0, 1 / 32.0, 1 / 16.0, 1 / 12.0, 1 / 8.0, 1 / 6.0, 0.25, 1 / 3.0, 0.5, 0.75, 1,  2,
    3,        4,        6,        8,        12,      16,      24,   32,      48,  64,   96, 128};
constexpr double fit_margin = 12;
constexpr double least_in_sight = 32;
constexpr uint32_t checker_side = 8;
constexpr uint32_t most_samples = 3; ///< Along each axis of a pixel.

/// Blends as the renderer does, in linear light.
class Blender {
public:
    Blender() {
        for (size_t byte = 0; byte < _light.size(); ++byte) {
            _light[byte] = srgb_to_linear(static_cast<float>(byte) / 255);
        }
        for (size_t step = 0; step <= steps; ++step) {
            _byte[step] = static_cast<uint8_t>(
                std::lround(255 * linear_to_srgb(static_cast<float>(step) / steps)));
        }
    }

    [[nodiscard]] Rgb over(const uint8_t* texel, const Texels& form, uint8_t ground) const {
        const float alpha = static_cast<float>(texel[3]) / 255;
        Rgb result{};
        for (size_t lane = 0; lane < 3; ++lane) {
            float covered = _light[texel[lane]];
            if (!form.premultiplied) {
                covered *= alpha;
            } else if (form.linear && texel[3] != 0) {
                covered = _light[std::min(texel[lane] * 255 / texel[3], 255)] * alpha;
            }
            const float light = std::min(covered + _light[ground] * (1 - alpha), 1.0F);
            result[lane] = _byte[static_cast<size_t>(light * (steps + 0.5F))];
        }
        return result;
    }

private:
    static constexpr size_t steps = 8191;

    std::array<float, 256> _light{};
    std::array<uint8_t, steps + 1> _byte{};
};

Rgb shown(const uint8_t* texel, const Texels& form, Lanes lanes, uint8_t ground) {
    if (lanes >= Lanes::red) {
        const uint8_t value = texel[static_cast<size_t>(lanes) - static_cast<size_t>(Lanes::red)];
        return {value, value, value};
    }
    if (lanes == Lanes::rgb || texel[3] == UINT8_MAX) {
        return {texel[0], texel[1], texel[2]};
    }
    if (texel[3] == 0 && (!form.premultiplied || (texel[0] | texel[1] | texel[2]) == 0)) {
        return {ground, ground, ground};
    }
    static const Blender blender;
    return blender.over(texel, form, ground);
}

/// The texels that one row or column of pixels shows.
struct Line {
    uint32_t pixel = 0;
    std::array<uint32_t, most_samples> texels{};
    bool edge = false; ///< It is a texel's first.
    bool dark = false; ///< Its square of the checker.
};

std::vector<Line> lines_of(uint32_t pixels, uint32_t texels, double corner, double scale,
                           uint32_t samples) {
    std::vector<Line> lines;
    for (uint32_t pixel = 0; pixel < pixels; ++pixel) {
        const double offset = pixel - corner;
        const double centre = std::floor((offset + 0.5) / scale);
        if (centre < 0 || centre >= texels) {
            continue;
        }

        Line line{.pixel = pixel,
                  .edge = centre > 0 && centre != std::floor((offset - 0.5) / scale),
                  .dark = std::lround(offset) / checker_side % 2 != 0};
        for (uint32_t sample = 0; sample < samples; ++sample) {
            const double texel = (offset + (sample + 0.5) / samples) / scale;
            line.texels[sample] = static_cast<uint32_t>(std::clamp(texel, 0.0, texels - 1.0));
        }
        lines.push_back(line);
    }
    return lines;
}

uint8_t ground_of(Backdrop backdrop, bool dark_square) {
    if (backdrop == Backdrop::checker) {
        return dark_square ? 84 : 112;
    }
    return backdrop == Backdrop::light ? UINT8_MAX : 0;
}

Rgb mean_of(const Texels& image, const Line& row, const Line& column, uint32_t samples,
            const Display& display) {
    const uint8_t ground = ground_of(display.backdrop, row.dark != column.dark);
    Rgb sum{};
    for (uint32_t down = 0; down < samples; ++down) {
        const uint8_t* texels = &image.pixels[size_t{4} * image.width * row.texels[down]];
        for (uint32_t across = 0; across < samples; ++across) {
            const Rgb one =
                shown(texels + size_t{4} * column.texels[across], image, display.lanes, ground);
            sum = {sum[0] + one[0], sum[1] + one[1], sum[2] + one[2]};
        }
    }
    const uint32_t count = samples * samples;
    return count <= 1 ? sum : Rgb{sum[0] / count, sum[1] / count, sum[2] / count};
}

} // namespace

Zoom Zoom::centred(Point image, Point viewport, double scale) {
    return {scale,
            {std::round((viewport[0] - image[0] * scale) / 2),
             std::round((viewport[1] - image[1] * scale) / 2)}};
}

Zoom Zoom::fit(Point image, Point viewport) {
    const double scale = std::min(std::max(viewport[0] - 2 * fit_margin, 1.0) / image[0],
                                  std::max(viewport[1] - 2 * fit_margin, 1.0) / image[1]);
    return centred(image, viewport,
                   scale >= 1 ? std::min(std::floor(scale), *std::rbegin(scales)) : scale);
}

void Zoom::step(int steps, Point pixel) {
    const Point texel = to_texel(pixel);
    const double* first = std::begin(scales);
    const double* last = std::end(scales);
    for (; steps > 0 && scale < last[-1]; --steps) {
        scale = *std::upper_bound(first, last, scale);
    }
    for (; steps < 0 && scale > *first; ++steps) {
        scale = std::lower_bound(first, last, scale)[-1];
    }
    corner = {pixel[0] - texel[0] * scale, pixel[1] - texel[1] * scale};
}

void Zoom::keep_in_sight(Point image, Point viewport) {
    for (size_t axis = 0; axis < 2; ++axis) {
        const double side = image[axis] * scale;
        const double least = std::min({least_in_sight, side, viewport[axis]});
        corner[axis] = std::min(std::max(corner[axis], least - side), viewport[axis] - least);
    }
}

Zoom::Point Zoom::to_texel(Point pixel) const {
    return {(pixel[0] - corner[0]) / scale, (pixel[1] - corner[1]) / scale};
}

Zoom::Point Zoom::to_pixel(Point texel) const {
    return {corner[0] + texel[0] * scale, corner[1] + texel[1] * scale};
}

std::optional<std::array<uint32_t, 2>> texel_under(const Bitmap& image, const Zoom& zoom,
                                                   Zoom::Point pixel) {
    const auto [x, y] = zoom.to_texel({std::floor(pixel[0]) + 0.5, std::floor(pixel[1]) + 0.5});
    if (x < 0 || y < 0 || x >= image.width || y >= image.height) {
        return std::nullopt;
    }
    return {{static_cast<uint32_t>(x), static_cast<uint32_t>(y)}};
}

void magnify(const Texels& image, const Zoom& zoom, const Display& display, Bitmap& viewport) {
    viewport.pixels.assign(size_t{4} * viewport.width * viewport.height, 0);
    const auto samples =
        static_cast<uint32_t>(std::min<double>(std::ceil(1 / zoom.scale), most_samples));
    const bool grid = display.grid && zoom.scale >= least_grid_scale;
    const std::vector<Line> columns =
        lines_of(viewport.width, image.width, zoom.corner[0], zoom.scale, samples);

    for (const Line& row :
         lines_of(viewport.height, image.height, zoom.corner[1], zoom.scale, samples)) {
        uint8_t* out = &viewport.pixels[size_t{4} * viewport.width * row.pixel];
        for (const Line& column : columns) {
            const Rgb color = mean_of(image, row, column, samples, display);
            // A line is darker than a light texel, and lighter than a dark one.
            const bool line = grid && (row.edge || column.edge);
            const uint32_t ink = color[0] + 2 * color[1] + color[2] < 256 ? 160 : 0;
            uint8_t* pixel = out + size_t{4} * column.pixel;
            for (size_t lane = 0; lane < 3; ++lane) {
                pixel[lane] =
                    static_cast<uint8_t>(line ? (4 * color[lane] + ink) / 5 : color[lane]);
            }
            pixel[3] = UINT8_MAX;
        }
    }
}

} // namespace sconce::studio
