#include "packing.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace sconce::authoring {
namespace {

constexpr uint8_t full = UINT8_MAX;

/// Exclusive or with it inverts.
uint8_t mask_for(bool invert) {
    return invert ? full : 0;
}

size_t texel_count(Pixels pixels) {
    return size_t{pixels.width} * pixels.height;
}

bool has_alpha(Pixels pixels) {
    uint8_t least = full;
    for (size_t texel = 0; texel < texel_count(pixels); ++texel) {
        least &= pixels.first[4 * texel + 3];
    }
    return least != full;
}

/// A colour as one number, with red as its low byte.
using Rgb = uint32_t;

Rgb rgb(uint32_t red, uint32_t green, uint32_t blue) {
    return red | green << 8 | blue << 16;
}

std::array<uint8_t, 3> bytes_of(Rgb color) {
    return {static_cast<uint8_t>(color), static_cast<uint8_t>(color >> 8),
            static_cast<uint8_t>(color >> 16)};
}

/// Many maps have few colours: a packed one whose channel is even or absent, or the normals of a
/// smooth surface. Their indices are a third of the bytes to compress, and in the order of their
/// colours they filter as well as grey does.
struct Palette {
    /// It has no colours where there are too many, or the image is too small to gain by it.
    template <class ColorAt>
    Palette(size_t texels, const ColorAt& color_at) {
        constexpr size_t most_colors = 256;
        if (texels < most_colors * most_colors) {
            return;
        }

        std::vector<Rgb> found;
        std::vector<uint8_t> seen(size_t{1} << 24);
        for (size_t texel = 0; texel < texels; ++texel) {
            if (const Rgb color = color_at(texel); seen[color] == 0) {
                seen[color] = 1;
                found.push_back(color);
                if (found.size() > most_colors) {
                    return;
                }
            }
        }

        std::sort(found.begin(), found.end());
        index_of = std::move(seen);
        for (const Rgb color : found) {
            index_of[color] = static_cast<uint8_t>(colors.size());
            colors.push_back(bytes_of(color));
        }
    }

    std::vector<std::array<uint8_t, 3>> colors;
    std::vector<uint8_t> index_of;
};

/// `color_at` takes a texel's number.
template <class ColorAt>
void write_rgb(Work& work, const std::string& name, uint32_t width, uint32_t height,
               const ColorAt& color_at) {
    const Palette palette(size_t{width} * height, color_at);
    const bool indexed = !palette.colors.empty();
    write_png(work, name, {width, height, indexed ? 1U : 3U, 8, palette.colors},
              [&](size_t y, uint8_t* row) {
                  for (size_t x = 0; x < width; ++x) {
                      const Rgb color = color_at(y * width + x);
                      if (indexed) {
                          row[x] = palette.index_of[color];
                      } else {
                          std::copy_n(bytes_of(color).begin(), 3, row + 3 * x);
                      }
                  }
              });
}

} // namespace

Plane::Plane(const Work& work, const ImageFile& file, size_t lane, bool invert)
    : _source(file.name) {
    with_pixels(work, file, [&](Pixels pixels) {
        _width = pixels.width;
        _height = pixels.height;
        _values.resize(texel_count(pixels));
        uint8_t* values = _values.data();
        for (size_t texel = 0; texel < texel_count(pixels); ++texel) {
            values[texel] = pixels.first[4 * texel + lane] ^ mask_for(invert);
        }
    });
}

bool Plane::is_full() const {
    return std::all_of(_values.begin(), _values.end(), [](uint8_t value) { return value == full; });
}

void write_packed(Work& work, const std::string& name, const Plane& green, const Plane& blue) {
    if (!green._values.empty() && !blue._values.empty() &&
        (green._width != blue._width || green._height != blue._height)) {
        fail({.code = "AUT004",
              .message = fmt::format("the roughness in '{}' is {} x {}, and the metalness in '{}' "
                                     "is {} x {}",
                                     green._source, green._width, green._height, blue._source,
                                     blue._width, blue._height),
              .origin = {.file = blue._source}});
    }

    const Plane& sized = green._values.empty() ? blue : green;
    write_rgb(work, name, sized._width, sized._height,
              [greens = green._values.data(), blues = blue._values.data()](size_t texel) {
                  return rgb(full, greens != nullptr ? greens[texel] : full,
                             blues != nullptr ? blues[texel] : full);
              });
}

void write_grey(Work& work, const std::string& name, const Map& map, std::string_view bytes) {
    with_lane(work, {map.path, bytes}, map.lane, [&](Pixels pixels, bool deep) {
        const size_t size = deep ? 2 : 1;
        const uint8_t mask = mask_for(map.invert);
        write_png(work, name, {pixels.width, pixels.height, 1, deep ? 16U : 8U},
                  [&](uint32_t y, uint8_t* row) {
                      const uint8_t* from = pixels.at(0, y) + (deep ? 0 : map.lane);
                      for (size_t x = 0; x < pixels.width; ++x) {
                          for (size_t byte = 0; byte < size; ++byte) {
                              row[x * size + byte] = from[4 * x + byte] ^ mask;
                          }
                      }
                  });
    });
}

void write_turned(Work& work, const std::string& name, const Map& map, Pixels pixels) {
    const std::array<uint8_t, 4> masks{mask_for(map.invert), mask_for(map.invert != map.flip_green),
                                       mask_for(map.invert), 0};
    if (!has_alpha(pixels)) {
        write_rgb(work, name, pixels.width, pixels.height,
                  [first = pixels.first, mask = rgb(masks[0], masks[1], masks[2])](size_t texel) {
                      const uint8_t* from = first + 4 * texel;
                      return rgb(from[0], from[1], from[2]) ^ mask;
                  });
        return;
    }

    write_png(work, name, {pixels.width, pixels.height, 4}, [&](uint32_t y, uint8_t* row) {
        const uint8_t* from = pixels.at(0, y);
        for (size_t byte = 0; byte < size_t{4} * pixels.width; ++byte) {
            row[byte] = from[byte] ^ masks[byte % 4];
        }
    });
}

const char* alpha_mode_for(Pixels color) {
    // Compression leaves alpha a little short of its ends.
    constexpr uint8_t margin = 8;
    size_t clear = 0;
    size_t partial = 0;
    for (size_t texel = 0; texel < texel_count(color); ++texel) {
        const uint8_t alpha = color.first[4 * texel + 3];
        clear += alpha < margin ? 1 : 0;
        partial += alpha >= margin && alpha <= full - margin ? 1 : 0;
    }

    // A cut-out is partial only along its edge. An image that is clear all over has no real alpha.
    constexpr size_t edge_share = 10;
    if (clear + partial == 0 || clear == texel_count(color)) {
        return "opaque";
    }
    return partial * edge_share <= texel_count(color) - clear ? "mask" : "blend";
}

} // namespace sconce::authoring
