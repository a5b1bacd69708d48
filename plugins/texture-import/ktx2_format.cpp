/// KTX 2.0, as the Khronos "KTX File Format Specification" has it.
#include "etc1s.hpp"
#include "formats.hpp"
#include "image_limits.hpp"
#include "orientation.hpp"
#include "stored_format.hpp"
#include "uastc.hpp"

#include <sconce/cpp/blocks.hpp>
#include <sconce/cpp/halves.hpp>

#include <fmt/core.h>
#include <zlib.h>
#include <zstd.h>

namespace sconce::texture_import {
namespace {

constexpr std::string_view fix =
    "Export it as one 2D image or cube, in ETC1S, UASTC, BC1 to BC7 or RGBA.";

enum Scheme : uint32_t { no_scheme, basis_lz, zstd, zlib };
constexpr std::string_view scheme_names[] = {"", "BasisLZ", "zstd", "zlib"};

/// What the data format descriptor says.
struct Descriptor {
    static constexpr uint8_t etc1s = 163;
    static constexpr uint8_t uastc = 166;

    uint8_t model = 0;
    bool srgb = false;
    bool premultiplied = false;
    uint8_t last_channel = 0;

    /// Puts the channels of a decoded Basis block where they belong.
    [[nodiscard]] std::string_view swizzle() const {
        constexpr uint8_t etc1s_ggg = 4;
        constexpr uint8_t uastc_rrrg = 5;
        constexpr uint8_t uastc_rg = 6;
        if (last_channel == (model == etc1s ? etc1s_ggg : uastc_rrrg)) {
            return "ra01";
        }
        return model == uastc && last_channel == uastc_rg ? "rg01" : "rgba";
    }
};

Descriptor read_descriptor(ImageReader bytes) {
    constexpr uint8_t srgb_transfer = 2;
    constexpr size_t fixed_bytes = 24;
    constexpr size_t sample_bytes = 16;

    bytes.skip(10);
    const auto block_bytes = bytes.little<uint16_t>();
    Descriptor descriptor{.model = bytes.byte()};
    bytes.skip(1);
    descriptor.srgb = bytes.byte() == srgb_transfer;
    descriptor.premultiplied = (bytes.byte() & 1) != 0;
    if (block_bytes >= fixed_bytes + sample_bytes) {
        bytes.seek(4 + block_bytes - sample_bytes + 3);
        descriptor.last_channel = bytes.byte() & 15;
    }
    return descriptor;
}

/// The text under a key, up to its end or its NUL; empty where the key is absent.
std::string_view find_value(ImageReader pairs, std::string_view key) {
    while (pairs.left() >= 4) {
        const auto length = pairs.little<uint32_t>();
        std::string_view pair = pairs.text(length);
        if (pair.starts_with(key) && pair.size() > key.size() && pair[key.size()] == '\0') {
            pair.remove_prefix(key.size() + 1);
            return pair.substr(0, pair.find('\0'));
        }
        pairs.skip(std::min<size_t>((4 - length % 4) % 4, pairs.left()));
    }
    return {};
}

/// Whether the format reads as the swizzle asks, or better: one channel as grey, not red.
bool changes_nothing(std::string_view swizzle, uint32_t format) {
    switch (with_color_space(format, false)) {
    case SCONCE_FORMAT_BC4:
        return swizzle == "rgba" || swizzle == "rrr1" || swizzle == "r001";
    case SCONCE_FORMAT_BC5:
        return swizzle == "rgba" || swizzle == "rg01";
    case SCONCE_FORMAT_BC1_OPAQUE:
    case SCONCE_FORMAT_BC6H:
    case SCONCE_FORMAT_BC6H_SIGNED:
        return swizzle == "rgba" || swizzle == "rgb1";
    default:
        return swizzle == "rgba";
    }
}

constexpr std::string_view swizzle_letters = "rgba01";

template <class Lane>
void swizzle_lanes(std::span<uint8_t> texels, std::string_view swizzle, Lane one) {
    std::array<size_t, 4> from{};
    for (size_t lane = 0; lane < 4; ++lane) {
        from[lane] = swizzle_letters.find(swizzle[lane]);
    }

    std::array<Lane, 6> source{0, 0, 0, 0, 0, one};
    for (size_t at = 0; at < texels.size(); at += 4 * sizeof one) {
        std::memcpy(source.data(), &texels[at], 4 * sizeof one);
        const std::array texel{source[from[0]], source[from[1]], source[from[2]], source[from[3]]};
        std::memcpy(&texels[at], texel.data(), sizeof texel);
    }
}

class Ktx2Reader {
public:
    explicit Ktx2Reader(const ImageReader& file) : _file(file) {}

    DecodedImage read() {
        read_header();
        const Descriptor descriptor = read_descriptor(indexed<uint32_t>(48));
        _image.premultiplied = descriptor.premultiplied;
        _image.states_color_space = true;

        if (_vulkan_format != 0) {
            read_plain();
        } else {
            _image.format = with_color_space(SCONCE_FORMAT_RGBA8, descriptor.srgb);
            read_basis(descriptor.model);
            swizzle(descriptor.swizzle());
        }

        const ImageReader pairs = indexed<uint32_t>(56);
        swizzle(find_value(pairs, "KTXswizzle"));
        orient(find_value(pairs, "KTXorientation"));
        return std::move(_image);
    }

private:
    void read_header() {
        const auto word = [this](size_t offset) {
            return _file.part_at(offset, 4).little<uint32_t>();
        };
        if (_file.text(12) != "\xABKTX 20\xBB\r\n\x1A\n") {
            _file.damaged("its signature has been changed, as by a transfer in text mode");
        }

        _vulkan_format = word(12);
        _image.width = word(20);
        _image.height = std::max(word(24), 1U);
        _file.check_sides(_image.width, _image.height);
        if (word(28) > 1) {
            _file.unsupported("a volume", fix);
        }
        _image.stored.layers = word(32);
        _image.faces = word(36);
        _image.levels = std::max(word(40), 1U);

        _scheme = word(44);
        if (_scheme >= std::size(scheme_names)) {
            _file.unsupported(fmt::format("supercompression scheme {}", _scheme),
                              "Export it with zstd, or with no supercompression.");
        }
        _image.stored.supercompression = scheme_names[_scheme];
    }

    /// The part of the file whose offset and length stand at `entry`.
    template <class Number>
    [[nodiscard]] ImageReader indexed(size_t entry) const {
        ImageReader index = _file.part_at(entry, 2 * sizeof(Number));
        const auto offset = index.little<Number>();
        return _file.part_at(offset, index.little<Number>());
    }

    [[nodiscard]] ImageReader level_data(uint32_t level) const {
        return indexed<uint64_t>(80 + size_t{24} * level);
    }

    [[nodiscard]] uint64_t images_in_level() const {
        return uint64_t{std::max(_image.stored.layers, 1U)} * _image.faces;
    }

    void read_plain() {
        std::optional<StoredFormat> stored = vulkan_format(_vulkan_format);
        if (!stored) {
            const bool mobile = _vulkan_format >= 147 && _vulkan_format <= 184;
            _file.unsupported(
                fmt::format("VkFormat {}{}", _vulkan_format, mobile ? " (ETC2, EAC or ASTC)" : ""),
                fix);
        }
        stored->apply_to(_image, _file.deep_lane());

        read_levels(*stored, [&](std::span<const uint8_t> bytes, uint32_t level, uint32_t face) {
            stored->convert(bytes, _image.level(level, face));
        });
    }

    void read_basis(uint8_t model) {
        if (model == Descriptor::etc1s && _scheme == basis_lz) {
            _image.stored.encoding = "ETC1S";
            read_etc1s();
        } else if (model == Descriptor::uastc) {
            _image.stored.encoding = "UASTC";
            const StoredFormat same_size{.format = SCONCE_FORMAT_BC7};
            read_levels(
                same_size, [&](std::span<const uint8_t> bytes, uint32_t level, uint32_t face) {
                    decode_uastc(bytes, level_side(_image.width, level),
                                 level_side(_image.height, level), _image.level(level, face));
                });
        } else {
            _file.unsupported(fmt::format("colour model {}", model), fix);
        }
    }

    void read_etc1s() {
        check_shape(_image, _file);
        const Etc1sDecoder decoder(indexed<uint64_t>(64), images_in_level() * _image.levels);

        for (uint32_t level = 0; level < _image.levels; ++level) {
            const ImageReader data = level_data(level);
            _image.allocate();
            for (uint32_t face = 0; face < _image.faces; ++face) {
                decoder.decode(level * images_in_level() + face, data,
                               level_side(_image.width, level), level_side(_image.height, level),
                               _image.level(level, face));
            }
        }
    }

    /// Calls `convert(stored bytes, level, face)` for each image of the first layer.
    template <class Convert>
    void read_levels(const StoredFormat& stored, const Convert& convert) {
        check_shape(_image, _file);
        if (_scheme == basis_lz) {
            _file.damaged("it has BasisLZ supercompression, and no ETC1S texels");
        }

        std::vector<uint8_t> unpacked;
        for (uint32_t level = 0; level < _image.levels; ++level) {
            const uint32_t width = level_side(_image.width, level);
            const uint32_t height = level_side(_image.height, level);
            const uint64_t image_bytes = stored.stored_bytes(width, height);
            check_unpacked_size(image_bytes, images_in_level(), _file.name());

            const uint64_t bytes = image_bytes * images_in_level();
            const ImageReader data = level_data(level);
            std::span<const uint8_t> images = data.rest();
            if (_scheme == no_scheme) {
                data.check_room(bytes, width, height);
            } else {
                data.check_room(bytes / best_ratio(), width, height);
                unpacked.resize(bytes);
                unpack(data.rest(), unpacked);
                images = unpacked;
            }

            _image.allocate();
            for (uint32_t face = 0; face < _image.faces; ++face) {
                convert(images.subspan(face * image_bytes, image_bytes), level, face);
            }
        }
    }

    /// At best, four bytes of zstd fill a block of 128 KiB.
    [[nodiscard]] uint64_t best_ratio() const {
        return _scheme == zstd ? 32768 : best_deflate_ratio;
    }

    void unpack(std::span<const uint8_t> packed, std::span<uint8_t> out) const {
        const char* fault = nullptr;
        size_t written = 0;
        if (_scheme == zstd) {
            written = ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size());
            fault = ZSTD_isError(written) != 0 ? ZSTD_getErrorName(written) : nullptr;
        } else {
            auto length = static_cast<uLongf>(out.size());
            const int result =
                uncompress(out.data(), &length, packed.data(), static_cast<uLong>(packed.size()));
            fault = result != Z_OK ? zError(result) : nullptr;
            written = length;
        }

        if (fault != nullptr || written != out.size()) {
            _file.damaged(fmt::format("a level's {} data does not unpack: {}",
                                      scheme_names[_scheme],
                                      fault != nullptr ? fault : "it is too short"));
        }
    }

    void swizzle(std::string_view letters) {
        if (letters.empty() || changes_nothing(letters, _image.format)) {
            return;
        }
        if (letters.size() != 4 ||
            letters.find_first_not_of(swizzle_letters) != std::string::npos) {
            _file.damaged("its KTXswizzle is not four of r, g, b, a, 0 and 1");
        }

        _image = without_blocks(std::move(_image), _file.name());
        if (_image.format == SCONCE_FORMAT_RGBA16F) {
            swizzle_lanes(_image.texels, letters, to_half(1));
        } else {
            swizzle_lanes(_image.texels, letters, uint8_t{255});
        }
    }

    /// The faces of a cube always run right and down.
    void orient(std::string_view letters) {
        const Orientation orientation{.flip_x = letters.starts_with('l'),
                                      .flip_y = letters.size() > 1 && letters[1] == 'u'};
        if (!orientation.is_upright() && _image.faces == 1) {
            _image = without_blocks(std::move(_image), _file.name());
            make_upright(_image, orientation);
        }
    }

    ImageReader _file;
    uint32_t _vulkan_format = 0;
    uint32_t _scheme = no_scheme;
    DecodedImage _image;
};

} // namespace

DecodedImage decode_ktx2(ImageReader file) {
    return Ktx2Reader(file).read();
}

} // namespace sconce::texture_import
