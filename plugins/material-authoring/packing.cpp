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

/// From blue and green as the high and low bytes of one number.
std::array<uint8_t, 3> color_of(int pair) {
    return {full, static_cast<uint8_t>(pair), static_cast<uint8_t>(pair >> 8)};
}

/// Most packed maps have few colours, as one channel is even or absent. Their indices are a third
/// of the bytes to compress, and in the order of their colours they filter as well as grey does.
struct Palette {
    /// It has no colours where there are too many, or the image is too small to gain by it.
    template <class PairAt>
    Palette(size_t texels, const PairAt& pair_at) {
        constexpr size_t most_colors = 256;
        if (texels < index_of.size()) {
            return;
        }
        for (size_t texel = 0; texel < texels; ++texel) {
            index_of[pair_at(texel)] = 1;
        }
        for (size_t pair = 0; pair < index_of.size(); ++pair) {
            if (index_of[pair] != 0) {
                index_of[pair] = static_cast<uint8_t>(colors.size());
                colors.push_back(color_of(static_cast<int>(pair)));
            }
        }
        colors.resize(colors.size() <= most_colors ? colors.size() : 0);
    }

    std::vector<std::array<uint8_t, 3>> colors;
    std::vector<uint8_t> index_of = std::vector<uint8_t>(size_t{1} << 16);
};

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
    const size_t width = sized._width;
    const auto pair_at = [greens = green._values.data(),
                          blues = blue._values.data()](size_t texel) {
        return (blues != nullptr ? blues[texel] : full) << 8 |
               (greens != nullptr ? greens[texel] : full);
    };

    const Palette palette(sized._values.size(), pair_at);
    const bool indexed = !palette.colors.empty();
    write_png(work, name, {sized._width, sized._height, indexed ? 1U : 3U, 8, palette.colors},
              [&](uint32_t y, uint8_t* row) {
                  for (size_t x = 0; x < width; ++x) {
                      const int pair = pair_at(y * width + x);
                      if (indexed) {
                          row[x] = palette.index_of[pair];
                      } else {
                          std::copy_n(color_of(pair).begin(), 3, row + 3 * x);
                      }
                  }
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
    const uint32_t lanes = has_alpha(pixels) ? 4 : 3;
    const std::array<uint8_t, 4> masks{mask_for(map.invert), mask_for(map.invert != map.flip_green),
                                       mask_for(map.invert), 0};
    write_png(work, name, {pixels.width, pixels.height, lanes}, [&](uint32_t y, uint8_t* row) {
        const uint8_t* from = pixels.at(0, y);
        for (size_t x = 0; x < pixels.width; ++x) {
            for (size_t lane = 0; lane < lanes; ++lane) {
                row[x * lanes + lane] = from[4 * x + lane] ^ masks[lane];
            }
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
