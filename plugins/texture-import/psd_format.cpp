/// The merged picture of a PSD or PSB file, as the "Adobe Photoshop File Formats Specification"
/// has it. Layers are stepped over.
#include "formats.hpp"
#include "image_limits.hpp"

#include <sconce/cpp/halves.hpp>

#include <fmt/core.h>

#include <array>
#include <bit>

namespace sconce::texture_import {
namespace {

enum Mode : uint16_t { bitmap = 0, grey = 1, indexed = 2, rgb = 3, cmyk = 4, duotone = 8 };

struct Document {
    bool large = false; ///< PSB, in which some lengths are twice as wide.
    uint32_t channels = 0;
    uint32_t height = 0;
    uint32_t width = 0;
    uint32_t depth = 0;
    uint32_t mode = rgb;
    std::span<const uint8_t> palette; ///< 256 reds, then greens, then blues.
    uint32_t clear_index = UINT32_MAX;
    bool only_saved_selections = false;
    bool transparent = false; ///< Whether the channel after the colours is alpha.

    [[nodiscard]] uint32_t colors() const {
        const uint32_t few = mode == rgb ? 3 : 1;
        return mode == cmyk ? 4 : few;
    }
    [[nodiscard]] size_t row_bytes() const { return (size_t{width} * depth + 7) / 8; }
};

void check_mode(const ImageReader& file, const Document& document) {
    const uint32_t mode = document.mode;
    if (mode > cmyk && mode != duotone) {
        file.unsupported("Lab or multichannel colour", "Set its mode to RGB, and save it again.");
    }

    const uint32_t depth = document.depth;
    const bool deep =
        (depth == 16 && mode != indexed) || (depth == 32 && (mode == rgb || mode == grey));
    const bool fits = mode == bitmap ? depth == 1 : depth == 8 || deep;
    if (!fits || document.channels < document.colors() ||
        (mode == indexed && document.palette.size() < 768)) {
        file.damaged(fmt::format("{} channels of {} bits do not fit its colour mode",
                                 document.channels, depth));
    }
}

void read_resources(ImageReader resources, Document& document) {
    constexpr uint16_t transparency_index = 1047;
    constexpr uint16_t alpha_identifiers = 1053;
    constexpr uint16_t version_info = 1057;

    while (resources.left() >= 12) {
        resources.skip(4);
        const auto id = resources.big<uint16_t>();
        resources.skip(resources.byte() | 1);
        ImageReader data = resources.part(resources.big<uint32_t>());
        resources.skip(std::min(data.size() % 2, resources.left()));

        if (id == transparency_index) {
            document.clear_index = data.big<uint16_t>();
        } else if (id == alpha_identifiers && data.size() >= 4) {
            document.only_saved_selections = data.big<uint32_t>() != 0;
        } else if (id == version_info && data.part_at(4, 1).byte() == 0) {
            resources.unsupported("only layers and no merged picture",
                                  "Save it again with \"Maximize Compatibility\" on.");
        }
    }
}

/// Leaves the reader at the merged picture.
Document read_document(ImageReader& file) {
    Document document;
    file.skip(4);
    const auto version = file.big<uint16_t>();
    if (version != 1 && version != 2) {
        file.damaged(fmt::format("its version is {}", version));
    }
    document.large = version == 2;
    file.skip(6);
    document.channels = file.big<uint16_t>();
    document.height = file.big<uint32_t>();
    document.width = file.big<uint32_t>();
    file.check_sides(document.width, document.height);
    document.depth = file.big<uint16_t>();
    document.mode = file.big<uint16_t>();
    document.palette = file.take(file.big<uint32_t>());
    check_mode(file, document);
    read_resources(file.part(file.big<uint32_t>()), document);

    const auto section = [&document](ImageReader& within) {
        return within.part(document.large ? within.big<uint64_t>() : within.big<uint32_t>());
    };
    ImageReader layers = section(file);
    if (layers.size() > 0) {
        layers = section(layers);
    }

    // A count below zero says that the first extra channel is transparency, and not a saved
    // selection. Deep documents keep their layers elsewhere, and then only its identifier tells.
    const auto count = static_cast<int16_t>(layers.size() > 0 ? layers.big<uint16_t>() : 0);
    document.transparent = document.channels > document.colors() && document.mode != indexed &&
                           (count < 0 || (count == 0 && !document.only_saved_selections));
    return document;
}

/// The rows of one channel, as numbers from 0 to 1.
class Plane {
public:
    /// `row_lengths` is empty where the rows are stored as they are.
    Plane(const Document& document, const ImageReader& rows, const ImageReader& row_lengths)
        : _document(&document), _rows(rows), _row_lengths(row_lengths) {}

    void read_row(std::span<float> out) {
        const std::span<const uint8_t> bytes = next_bytes();
        const auto fill = [&](const auto& value_at) {
            for (size_t x = 0; x < out.size(); ++x) {
                out[x] = value_at(x);
            }
        };
        const auto word = [&](size_t at) { return uint32_t{bytes[at]} << 8 | bytes[at + 1]; };

        switch (_document->depth) {
        case 1:
            return fill(
                [&](size_t x) { return static_cast<float>(~bytes[x / 8] >> (7 - x % 8) & 1); });
        case 8:
            return fill([&](size_t x) { return static_cast<float>(bytes[x]) * (1.0F / 255); });
        case 16:
            return fill([&](size_t x) { return static_cast<float>(word(2 * x)) * (1.0F / 65535); });
        default:
            return fill([&](size_t x) {
                return std::bit_cast<float>(word(4 * x) << 16 | word(4 * x + 2));
            });
        }
    }

private:
    /// Runs are in Apple's PackBits.
    std::span<const uint8_t> next_bytes() {
        if (_row_lengths.size() == 0) {
            return _rows.take(_document->row_bytes());
        }

        ImageReader packed = _rows.part(_document->large ? _row_lengths.big<uint32_t>()
                                                         : _row_lengths.big<uint16_t>());
        _unpacked.clear();
        while (_unpacked.size() < _document->row_bytes()) {
            if (const uint8_t code = packed.byte(); code < 128) {
                const std::span<const uint8_t> given = packed.take(code + 1);
                _unpacked.insert(_unpacked.end(), given.begin(), given.end());
            } else if (code > 128) {
                _unpacked.insert(_unpacked.end(), 257 - code, packed.byte());
            }
        }
        return _unpacked;
    }

    const Document* _document;
    ImageReader _rows;
    ImageReader _row_lengths;
    std::vector<uint8_t> _unpacked;
};

/// The colours, then alpha if there is any.
std::vector<Plane> find_planes(ImageReader& file, const Document& document) {
    const auto compression = file.big<uint16_t>();
    if (compression > 1) {
        file.unsupported("a merged picture in ZIP compression", "Export the image as PNG.");
    }
    const bool packed = compression == 1;
    const uint64_t table_bytes = packed ? uint64_t{document.height} * (document.large ? 4 : 2) : 0;
    ImageReader tables = file.part(table_bytes * document.channels);

    // At best, two bytes of PackBits make 128.
    const uint32_t count = document.colors() + (document.transparent ? 1 : 0);
    const uint64_t plane_bytes = uint64_t{document.height} * document.row_bytes();
    file.check_room(count * plane_bytes / (packed ? 64 : 1), document.width, document.height);

    std::vector<Plane> planes;
    planes.reserve(count);
    while (planes.size() < count) {
        const ImageReader row_lengths = tables.part(table_bytes);
        uint64_t bytes = packed ? 0 : plane_bytes;
        for (ImageReader lengths = row_lengths; lengths.left() > 0;) {
            bytes += document.large ? lengths.big<uint32_t>() : lengths.big<uint16_t>();
        }
        planes.emplace_back(document, file.part(bytes), row_lengths);
    }
    return planes;
}

/// One row of each plane.
using Rows = std::array<std::vector<float>, 5>;

/// Photoshop lays the merged picture over white, and some other writers do not. Their files show
/// it by a texel that is darker than white would leave it.
bool lies_over_white(const Document& document, std::vector<Plane> planes) {
    constexpr float rounding = 0.03F;
    std::vector<float> alpha(document.width);
    std::vector<float> color(document.width);
    for (size_t y = 0; y < document.height; ++y) {
        planes.back().read_row(alpha);
        for (size_t lane = 0; lane < document.colors(); ++lane) {
            planes[lane].read_row(color);
            for (size_t x = 0; x < document.width; ++x) {
                if (alpha[x] > 0 && alpha[x] < 1 && color[x] + alpha[x] < 1 - rounding) {
                    return false;
                }
            }
        }
    }
    return true;
}

void remove_white(std::span<float> color, std::span<const float> alpha) {
    for (size_t x = 0; x < color.size(); ++x) {
        color[x] = alpha[x] > 0 && alpha[x] < 1 ? (color[x] + alpha[x] - 1) / alpha[x] : color[x];
    }
}

void look_up(const Document& document, Rows& rows) {
    for (size_t x = 0; x < document.width; ++x) {
        const auto index = static_cast<size_t>(std::lround(rows[0][x] * 255));
        for (size_t lane = 0; lane < 3; ++lane) {
            rows[lane][x] = static_cast<float>(document.palette[256 * lane + index]) / 255;
        }
        rows[4][x] = index == document.clear_index ? 0 : 1;
    }
}

/// Leaves red, green and blue in the first three rows, and alpha in the last.
void read_colors(const Document& document, std::span<Plane> planes, bool over_white, Rows& rows) {
    if (document.transparent) {
        planes.back().read_row(rows[4]);
    }
    for (size_t lane = 0; lane < document.colors(); ++lane) {
        planes[lane].read_row(rows[lane]);
        if (over_white) {
            remove_white(rows[lane], rows[4]);
        }
    }

    if (document.mode == indexed) {
        look_up(document, rows);
    } else if (document.mode == cmyk) {
        // The inks are stored inverted.
        for (size_t lane = 0; lane < 3; ++lane) {
            std::transform(rows[lane].begin(), rows[lane].end(), rows[3].begin(),
                           rows[lane].begin(), std::multiplies{});
        }
    } else if (document.mode != rgb) {
        rows[1] = rows[2] = rows[0];
    }
}

template <class Convert>
void interleave(const Rows& rows, uint8_t* out, const Convert& convert) {
    const std::array lanes{rows[0].data(), rows[1].data(), rows[2].data(), rows[4].data()};
    for (size_t x = 0, width = rows[0].size(); x < width; ++x) {
        const std::array texel{convert(lanes[0][x]), convert(lanes[1][x]), convert(lanes[2][x]),
                               convert(lanes[3][x])};
        std::memcpy(out + x * sizeof texel, texel.data(), sizeof texel);
    }
}

void spread_deep(std::span<const float> row, uint8_t* out) {
    for (size_t x = 0; x < row.size(); ++x) {
        put_deep(row[x], out + 4 * x);
    }
}

} // namespace

DecodedImage decode_psd(ImageReader file) {
    const Document document = read_document(file);
    DecodedImage image{.width = document.width, .height = document.height};
    if (document.depth == 32) {
        image.format = SCONCE_FORMAT_RGBA16F;
        image.states_color_space = true;
    }
    check_shape(image, file);
    if (document.width > 300'000) {
        file.damaged("it is wider than the 300,000 pixels that the format allows");
    }

    std::vector<Plane> planes = find_planes(file, document);
    const bool over_white = document.transparent && lies_over_white(document, planes);
    const size_t lane = file.deep_lane().value_or(0);
    image.deep = document.depth == 16 && file.deep_lane();
    image.allocate();
    Rows rows;
    rows.fill(std::vector<float>(document.width, 1));
    for (size_t y = 0; y < image.height; ++y) {
        file.proceed();
        read_colors(document, planes, over_white, rows);
        uint8_t* out = &image.texels[y * level_bytes(image.format, image.width, 1)];
        if (document.depth == 32) {
            interleave(rows, out, to_half);
        } else if (image.deep) {
            spread_deep(rows[lane == 3 ? 4 : lane], out);
        } else {
            interleave(rows, out, [](float value) {
                return static_cast<uint8_t>(
                    std::clamp(static_cast<int>(value * 510 + 1) / 2, 0, 255));
            });
        }
    }
    return image;
}

} // namespace sconce::texture_import
