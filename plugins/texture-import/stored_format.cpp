#include "stored_format.hpp"

#include <sconce/cpp/blocks.hpp>

namespace sconce::texture_import {
namespace {

using Number = TexelLayout::Number;

/// The first `count` of red, green, blue and alpha. Red alone is grey.
constexpr TexelLayout in_order(uint32_t count, uint8_t width, Number number = Number::unorm) {
    TexelLayout layout{.bytes = count * width / 8, .number = number};
    for (uint32_t lane = 0; lane < count; ++lane) {
        layout.lanes[lane] = {static_cast<uint8_t>(lane * width), width};
    }
    if (count == 1) {
        layout.lanes[1] = layout.lanes[2] = layout.lanes[0];
    }
    return layout;
}

/// A format's number in one API, then that of its sRGB twin. 0 where there is none.
using Numbers = std::array<uint32_t, 2>;

struct Row {
    Numbers dxgi;
    Numbers vulkan;
    StoredFormat stored;
};

constexpr StoredFormat plain(std::string_view name, const TexelLayout& layout) {
    const bool halves = layout.number >= Number::real;
    return {name, static_cast<uint32_t>(halves ? SCONCE_FORMAT_RGBA16F : SCONCE_FORMAT_RGBA8),
            layout};
}

constexpr Row rows[] = {
    {{71, 72}, {133, 134}, {"BC1", SCONCE_FORMAT_BC1}},
    {{}, {131, 132}, {"BC1 opaque", SCONCE_FORMAT_BC1_OPAQUE}},
    {{74, 75}, {135, 136}, {"BC2", SCONCE_FORMAT_BC2}},
    {{77, 78}, {137, 138}, {"BC3", SCONCE_FORMAT_BC3}},
    {{80}, {139}, {"BC4", SCONCE_FORMAT_BC4}},
    {{81}, {140}, {"BC4 signed", SCONCE_FORMAT_BC4_SIGNED}},
    {{83}, {141}, {"BC5", SCONCE_FORMAT_BC5}},
    {{84}, {142}, {"BC5 signed", SCONCE_FORMAT_BC5_SIGNED}},
    {{95}, {143}, {"BC6H", SCONCE_FORMAT_BC6H}},
    {{96}, {144}, {"BC6H signed", SCONCE_FORMAT_BC6H_SIGNED}},
    {{98, 99}, {145, 146}, {"BC7", SCONCE_FORMAT_BC7}},

    {{61}, {9, 15}, plain("R8", grey8)},
    {{49}, {16, 22}, plain("RG8", in_order(2, 8))},
    {{}, {23, 29}, plain("RGB8", in_order(3, 8))},
    {{28, 29}, {37, 43}, plain("RGBA8", in_order(4, 8))},
    {{}, {51, 57}, plain("RGBA8", in_order(4, 8))},
    {{}, {30, 36}, plain("BGR8", bgr8)},
    {{87, 91}, {44, 50}, plain("BGRA8", bgra8)},
    {{88, 93}, {}, plain("BGRX8", bgrx8)},
    {{65}, {1000470001}, plain("A8", {1, {{{}, {}, {}, {0, 8}}}})},
    {{63}, {10}, plain("R8 signed", in_order(1, 8, Number::snorm))},
    {{51}, {17}, plain("RG8 signed", in_order(2, 8, Number::snorm))},
    {{31}, {38}, plain("RGBA8 signed", in_order(4, 8, Number::snorm))},

    {{56}, {70}, plain("R16", in_order(1, 16))},
    {{35}, {77}, plain("RG16", in_order(2, 16))},
    {{}, {84}, plain("RGB16", in_order(3, 16))},
    {{11}, {91}, plain("RGBA16", in_order(4, 16))},
    {{58}, {71}, plain("R16 signed", in_order(1, 16, Number::snorm))},
    {{37}, {78}, plain("RG16 signed", in_order(2, 16, Number::snorm))},
    {{13}, {92}, plain("RGBA16 signed", in_order(4, 16, Number::snorm))},

    // These are named from the lowest bits, as DXGI does. Vulkan names them from the highest.
    {{85}, {4}, plain("B5G6R5", {2, {{{11, 5}, {5, 6}, {0, 5}}}})},
    {{}, {5}, plain("R5G6B5", {2, {{{0, 5}, {5, 6}, {11, 5}}}})},
    {{86}, {8}, plain("B5G5R5A1", bgr5_alpha1)},
    {{}, {6}, plain("A1B5G5R5", {2, {{{11, 5}, {6, 5}, {1, 5}, {0, 1}}}})},
    {{115}, {1000340000}, plain("BGRA4", {2, {{{8, 4}, {4, 4}, {0, 4}, {12, 4}}}})},
    {{191}, {2}, plain("ABGR4", {2, {{{12, 4}, {8, 4}, {4, 4}, {0, 4}}}})},
    {{24}, {64}, plain("RGB10A2", {4, {{{0, 10}, {10, 10}, {20, 10}, {30, 2}}}})},
    {{}, {58}, plain("BGR10A2", {4, {{{20, 10}, {10, 10}, {0, 10}, {30, 2}}}})},

    {{54}, {76}, plain("R16F", in_order(1, 16, Number::real))},
    {{34}, {83}, plain("RG16F", in_order(2, 16, Number::real))},
    {{}, {90}, plain("RGB16F", in_order(3, 16, Number::real))},
    {{10}, {97}, plain("RGBA16F", in_order(4, 16, Number::real))},
    {{41}, {100}, plain("R32F", in_order(1, 32, Number::real))},
    {{16}, {103}, plain("RG32F", in_order(2, 32, Number::real))},
    {{6}, {106}, plain("RGB32F", in_order(3, 32, Number::real))},
    {{2}, {109}, plain("RGBA32F", in_order(4, 32, Number::real))},
    {{26}, {122}, plain("RG11B10F", {4, {{{0, 11}, {11, 11}, {22, 10}}}, Number::real})},
    {{67}, {123}, plain("RGB9E5", {4, {{{0, 9}, {9, 9}, {18, 9}}}, Number::shared_exponent})},
};

std::optional<StoredFormat> find_format(Numbers Row::*api, uint32_t number) {
    for (const Row& row : rows) {
        const auto [linear, srgb] = row.*api;
        if (number != 0 && (number == linear || number == srgb)) {
            StoredFormat found = row.stored;
            found.format = with_color_space(found.format, number == srgb);
            return found;
        }
    }
    return std::nullopt;
}

uint32_t unsigned_twin(uint32_t format) {
    switch (format) {
    case SCONCE_FORMAT_BC4_SIGNED:
        return SCONCE_FORMAT_BC4;
    case SCONCE_FORMAT_BC5_SIGNED:
        return SCONCE_FORMAT_BC5;
    default:
        return format;
    }
}

} // namespace

void StoredFormat::apply_to(DecodedImage& image, std::optional<size_t> deep_lane) {
    if (deep_lane && layout.number == Number::unorm && layout.lanes.at(*deep_lane).width == 16) {
        const uint8_t low = layout.lanes.at(*deep_lane).offset;
        layout.lanes = {{{static_cast<uint8_t>(low + 8), 8}, {low, 8}}};
        image.deep = true;
    }
    image.format = unsigned_twin(format);
    image.stored.encoding = name;
    image.stored.signed_pair = format == SCONCE_FORMAT_BC5_SIGNED ||
                               (layout.number == Number::snorm && layout.lanes[2].width == 0);
}

uint64_t StoredFormat::stored_bytes(uint32_t width, uint32_t height) const {
    return is_block_format(format) ? level_bytes(format, width, height)
                                   : uint64_t{width} * height * layout.bytes;
}

void StoredFormat::convert(std::span<const uint8_t> stored, std::span<uint8_t> level) const {
    if (!is_block_format(format)) {
        unpack_texels(layout, stored, level.data());
        return;
    }

    std::copy(stored.begin(), stored.end(), level.begin());
    if (unsigned_twin(format) != format) {
        make_blocks_unsigned(level);
    }
}

std::optional<StoredFormat> dxgi_format(uint32_t number) {
    return find_format(&Row::dxgi, number);
}

std::optional<StoredFormat> vulkan_format(uint32_t number) {
    return find_format(&Row::vulkan, number);
}

} // namespace sconce::texture_import
