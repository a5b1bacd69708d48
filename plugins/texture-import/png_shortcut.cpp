#include "png_shortcut.hpp"

#include <libdeflate.h>

#include <array>
#include <cstring>
#include <memory>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace sconce::texture_import {
namespace {

/// The data of the IDAT chunks; nothing if one is cut short or fails its checksum.
std::vector<uint8_t> join_data(ImageReader chunks) {
    std::vector<uint8_t> joined;
    joined.reserve(chunks.left());
    while (chunks.left() >= 12) {
        chunks.proceed();
        const uint64_t length = chunks.big<uint32_t>();
        if (std::memcmp(chunks.rest().data(), "IDAT", 4) != 0) {
            break;
        }
        if (length + 8 > chunks.left()) {
            return {};
        }
        const std::span<const uint8_t> typed = chunks.take(4 + length);
        if (libdeflate_crc32(0, typed.data(), typed.size()) != chunks.big<uint32_t>()) {
            return {};
        }
        joined.insert(joined.end(), typed.begin() + 4, typed.end());
    }
    return joined;
}

bool inflate_exactly(std::span<const uint8_t> packed, std::span<uint8_t> out) {
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)>
        inflater(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    return inflater && !packed.empty() &&
           libdeflate_zlib_decompress(inflater.get(), packed.data(), packed.size(), out.data(),
                                      out.size(), nullptr) == LIBDEFLATE_SUCCESS;
}

/// One row's filter undone. All three arrays may be touched up to 3 bytes past `bytes`.
struct Row {
    const uint8_t* stored;
    const uint8_t* above;
    uint8_t* out;
    size_t bytes;
};

/// Adds `predict(left, above, above left)` to each byte.
template <size_t Channels, class Predict>
void add_predictions(Row row, const Predict& predict) {
    std::array<int, Channels> left{};
    std::array<int, Channels> corner{};
    for (size_t at = 0; at < row.bytes; at += Channels) {
        for (size_t lane = 0; lane < Channels; ++lane) {
            const int above = row.above[at + lane];
            left[lane] = (row.stored[at + lane] + predict(left[lane], above, corner[lane])) & 0xFF;
            corner[lane] = above;
            row.out[at + lane] = static_cast<uint8_t>(left[lane]);
        }
    }
}

/// Paeth's predictor: of the three neighbours, the nearest to left + above - corner.
template <size_t Channels>
void add_paeth(Row row) {
#if defined(__SSE2__)
    if constexpr (Channels >= 3) {
        const __m128i zero = _mm_setzero_si128();
        const auto load = [&](const uint8_t* bytes) {
            return _mm_unpacklo_epi8(_mm_loadu_si32(bytes), zero);
        };
        const auto size = [&](__m128i value) {
            return _mm_max_epi16(value, _mm_sub_epi16(zero, value));
        };
        const auto choose = [](__m128i mask, __m128i yes, __m128i no) {
            return _mm_or_si128(_mm_and_si128(mask, yes), _mm_andnot_si128(mask, no));
        };

        __m128i left = zero;
        __m128i corner = zero;
        for (size_t at = 0; at < row.bytes; at += Channels) {
            const __m128i above = load(row.above + at);
            const __m128i off_left = _mm_sub_epi16(above, corner);
            const __m128i off_above = _mm_sub_epi16(left, corner);
            const __m128i from_above = size(off_above);
            const __m128i from_corner = size(_mm_add_epi16(off_left, off_above));
            const __m128i other = choose(_mm_cmpgt_epi16(from_above, from_corner), corner, above);
            const __m128i left_loses =
                _mm_cmpgt_epi16(size(off_left), _mm_min_epi16(from_above, from_corner));

            left = _mm_add_epi8(load(row.stored + at), choose(left_loses, other, left));
            corner = above;
            _mm_storeu_si32(row.out + at, _mm_packus_epi16(left, left));
        }
        return;
    }
#endif
    add_predictions<Channels>(row, [](int left, int above, int corner) {
        const int from_above = std::abs(left - corner);
        const int from_corner = std::abs(left + above - 2 * corner);
        const int other = from_above > from_corner ? corner : above;
        return std::abs(above - corner) > std::min(from_above, from_corner) ? other : left;
    });
}

template <size_t Channels>
bool unfilter(uint8_t filter, Row row) {
    switch (filter) {
    case 0:
        std::memcpy(row.out, row.stored, row.bytes);
        return true;
    case 1:
        add_predictions<Channels>(row, [](int left, int, int) { return left; });
        return true;
    case 2:
        add_predictions<1>(row, [](int, int above, int) { return above; });
        return true;
    case 3:
        add_predictions<Channels>(row,
                                  [](int left, int above, int) { return (left + above) >> 1; });
        return true;
    case 4:
        add_paeth<Channels>(row);
        return true;
    default:
        return false;
    }
}

template <size_t Channels>
void widen(const uint8_t* pixels, size_t width, uint8_t* out) {
    for (size_t x = 0; x < width; ++x, pixels += Channels, out += 4) {
        if constexpr (Channels >= 3) {
            std::memcpy(out, pixels, 4);
        } else {
            out[0] = out[1] = out[2] = pixels[0];
        }
        out[3] = Channels % 2 == 0 ? pixels[Channels - 1] : 255;
    }
}

/// The stored rows go to the end of the image's own memory, and the finished ones never catch up.
template <size_t Channels>
bool read_rows(const ImageReader& chunks, DecodedImage& image) {
    constexpr size_t overrun = 3;
    const size_t row_bytes = Channels * image.width;
    const size_t stored_bytes = (1 + row_bytes) * image.height;
    const size_t end = image.face_bytes() + image.height;
    image.allocate(image.height + overrun);
    const std::span<uint8_t> stored(&image.texels[end - stored_bytes], stored_bytes);
    if (!inflate_exactly(join_data(chunks), stored)) {
        return false;
    }

    std::vector<uint8_t> above(row_bytes + overrun);
    std::vector<uint8_t> current(above.size());
    for (size_t y = 0; y < image.height; ++y) {
        chunks.proceed();
        const uint8_t* row = &stored[y * (1 + row_bytes)];
        if (!unfilter<Channels>(row[0], {row + 1, above.data(), current.data(), row_bytes})) {
            return false;
        }
        widen<Channels>(current.data(), image.width, &image.texels[y * image.width * 4]);
        above.swap(current);
    }
    image.texels.resize(image.face_bytes());
    return true;
}

} // namespace

bool read_common_png(ImageReader chunks, uint32_t channels, DecodedImage& image) {
    constexpr std::array readers{read_rows<1>, read_rows<2>, read_rows<3>, read_rows<4>};
    return readers.at(channels - 1)(chunks, image);
}

} // namespace sconce::texture_import
