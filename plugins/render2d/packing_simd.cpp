// One sprite at a time, with its four-number groups in the lanes: a sprite is laid out as three
// such groups, and so is a record, so nothing is transposed.
#include "packing.hpp"

#if defined(__SSE2__)

#include <emmintrin.h>

#include <cstring>
#include <numbers>

namespace sconce::render2d {
namespace {

template <int A, int B, int C, int D>
__m128 pick(__m128 lanes) {
    return _mm_castsi128_ps(_mm_shuffle_epi32(_mm_castps_si128(lanes), _MM_SHUFFLE(D, C, B, A)));
}

__m128 load(const std::byte* sprite, size_t offset) {
    return _mm_loadu_ps(reinterpret_cast<const float*>(sprite + offset));
}

template <class T>
T read(const std::byte* sprite, size_t offset) {
    T value{};
    std::memcpy(&value, sprite + offset, sizeof value);
    return value;
}

/// The hardware's own prefetching stops at each page of memory.
constexpr size_t sprites_ahead = 48;

void prefetch(const void* from, size_t ahead) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the address may lie past the array.
    __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(from) + ahead));
}

__m128 absolute(__m128 lanes) {
    return _mm_andnot_ps(_mm_set1_ps(-0.0F), lanes);
}

/// The unit axes (cos r, sin r, -sin(r + s), cos(r + s)) for a rotation in lane 2 and a skew in
/// lane 3: four sines, each some quarter turns on.
__m128 unit_axes(__m128 angles) {
    constexpr auto turn = static_cast<float>(2 * std::numbers::pi);
    const __m128 skews = _mm_movelh_ps(_mm_setzero_ps(), pick<3, 3, 3, 3>(angles));
    __m128 turns = (pick<2, 2, 2, 2>(angles) + skews) * _mm_set1_ps(1 / turn);

    // Adding this and taking it away rounds to a whole number, and keeps a NaN.
    const __m128 rounder = _mm_set1_ps(0x1.8p23F);
    turns -= (turns + rounder) - rounder;
    turns += _mm_setr_ps(0.25F, 0, 0.5F, 0.25F);
    turns -= (turns + rounder) - rounder;

    // Folds -1/2 to 1/2 of a turn into -1/4 to 1/4, where Taylor's series is good to 1e-7.
    const __m128 sign = _mm_and_ps(_mm_set1_ps(-0.0F), turns);
    const __m128 folded = _mm_min_ps(absolute(turns), _mm_set1_ps(0.5F) - absolute(turns));
    const __m128 x = _mm_xor_ps(folded, sign) * _mm_set1_ps(turn);

    __m128 series = _mm_set1_ps(-1.0F / 39916800.0F);
    for (const float term : {1.0F / 362880, -1.0F / 5040, 1.0F / 120, -1.0F / 6, 1.0F}) {
        series = series * (x * x) + _mm_set1_ps(term);
    }
    return series * x;
}

/// Four half floats in the low 64 bits, as `pack_tint` makes them.
__m128 to_halves(__m128 tint) {
    const __m128 clamped =
        _mm_min_ps(_mm_max_ps(tint, _mm_setzero_ps()), _mm_setr_ps(65504, 65504, 65504, 1));
    const __m128i bits = _mm_castps_si128(clamped * _mm_set1_ps(0x1p-112F));
    const __m128i halves = _mm_srli_epi32(_mm_add_epi32(bits, _mm_set1_epi32(0x1000)), 13);
    return _mm_castsi128_ps(_mm_packs_epi32(halves, halves));
}

} // namespace

Packed pack_sprites(const PackJob& job, SpriteRecord* out, uint32_t* indices) {
    // Copies, because the compiler must take it that writing a record could change the job.
    const auto [sprites, stride, count, entries, page_set, layers, bounds, next, shape, overrides,
                override_words, expand] = job;
    const __m128 limits = _mm_setr_ps(bounds[2], bounds[3], -bounds[0], -bounds[1]);
    const __m128 negate_high = _mm_setr_ps(0, 0, -0.0F, -0.0F);
    const __m128 zero = _mm_setzero_ps();
    const __m128 one = _mm_set1_ps(1);

    SpriteRecord* record = out;
    __m128 smallest = _mm_set1_ps(FLT_MAX);
    __m128 areas = zero;
    uint32_t columns = 0;
    uint32_t all_bits = shape != 0 ? sliced_flag : 0;
    __m128i tail = _mm_setr_epi32(shape != 0 ? sliced_flag : 0, static_cast<int>(layers),
                                  static_cast<int>(overrides), static_cast<int>(shape));
    const __m128i tail_step = _mm_setr_epi32(0, 0, static_cast<int>(override_words), 0);

    size_t index = next;
    for (const std::byte* sprite = sprites + next * stride; index < count;
         ++index, sprite += stride) {
        prefetch(sprite, sprites_ahead * stride);
        prefetch(record, sprites_ahead * sizeof *record);

        const auto id = read<uint64_t>(sprite, offsetof(sconce_sprite, texture));
        const TextureEntry& entry = entries[entry_index(id, entries.size())];
        if (entry.id != id || entry.page_set != page_set) {
            break;
        }

        const __m128 place = load(sprite, offsetof(sconce_sprite, x));
        const __m128 pose = load(sprite, offsetof(sconce_sprite, origin));
        const __m128 known =
            load(reinterpret_cast<const std::byte*>(&entry), offsetof(TextureEntry, natural_size));

        __m128 size = pick<2, 2, 3, 3>(place);
        const __m128 natural = _mm_cmpeq_ps(size, _mm_set1_ps(SCONCE_NATURAL_SIZE));
        size =
            _mm_or_ps(_mm_and_ps(natural, pick<0, 0, 1, 1>(known)), _mm_andnot_ps(natural, size));

        const bool turned = read<uint64_t>(sprite, offsetof(sconce_sprite, rotation)) != 0;
        const __m128 axes = size * (turned ? unit_axes(pose) : _mm_setr_ps(1, 0, 0, 1));
        const __m128 to_origin = axes * pick<0, 0, 1, 1>(pose);
        const __m128 corner = pick<0, 1, 0, 1>(place) - (to_origin + pick<2, 3, 0, 1>(to_origin));

        // The box's minimum and its negated maximum. A NaN fails the comparison.
        const __m128 reach = _mm_min_ps(zero, _mm_xor_ps(pick<0, 1, 0, 1>(axes), negate_high)) +
                             _mm_min_ps(zero, _mm_xor_ps(pick<2, 3, 2, 3>(axes), negate_high));
        if (_mm_movemask_ps(_mm_cmple_ps(_mm_xor_ps(corner, negate_high) + reach, limits)) != 0xF) {
            continue;
        }

        const __m128 tint = load(sprite, offsetof(sconce_sprite, tint));
        const auto flags = read<uint32_t>(sprite, offsetof(sconce_sprite, flags));
        _mm_storeu_ps(record->axes.data(), axes);
        _mm_storeu_si128(reinterpret_cast<__m128i*>(&record->corner),
                         _mm_castps_si128(_mm_movelh_ps(corner, to_halves(tint))));
        const uint32_t bits = entry.row_bits | (flags & sprite_flag_mask);
        _mm_storeu_si128(reinterpret_cast<__m128i*>(&record->row_and_flags),
                         _mm_or_si128(tail, _mm_cvtsi32_si128(static_cast<int>(bits))));
        tail = _mm_add_epi32(tail, tail_step);
        *indices++ = static_cast<uint32_t>(index);
        ++record;

        smallest = _mm_min_ps(smallest, absolute(size) * pick<2, 2, 3, 3>(known));
        columns |= entry.columns;
        all_bits |= bits;

        // Lane 0 sums the areas, and lane 1 their opaque parts.
        const __m128 share =
            _mm_and_ps(_mm_load_ss(&entry.opaque_share), _mm_cmpge_ps(pick<3, 3, 3, 3>(tint), one));
        areas += absolute(size * pick<2, 3, 0, 1>(size)) * _mm_unpacklo_ps(one, share);
    }

    const float smallest_texel = _mm_cvtss_f32(_mm_min_ps(smallest, pick<2, 2, 2, 2>(smallest)));
    return {index - next,
            static_cast<size_t>(record - out),
            {columns, all_bits & 0xFF, smallest_texel, areas[0], areas[1]}};
}

} // namespace sconce::render2d

#else

sconce::render2d::Packed sconce::render2d::pack_sprites(const PackJob& job, SpriteRecord* out,
                                                        uint32_t* indices) {
    return pack_sprites_plainly(job, out, indices);
}

#endif
