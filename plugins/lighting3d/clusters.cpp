#include "clusters.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstring>
#include <numeric>

namespace sconce::lighting3d {
namespace {

constexpr uint32_t finest_shift = 4;
constexpr uint32_t most_tiles = 4096;
constexpr uint32_t most_slices = 16;
constexpr uint64_t most_places = uint64_t{1} << (32 - Clusters::count_bits);

/// Farther than anything is seen, and its square is finite.
constexpr float everywhere = 1e15F;

/// These take values, as SIMD does; the standard's take references.
float lesser(float a, float b) {
    return a < b ? a : b;
}

float greater(float a, float b) {
    return a > b ? a : b;
}

float bits_of(float number) {
    int32_t bits = 0;
    std::memcpy(&bits, &number, sizeof bits);
    return static_cast<float>(bits);
}

/// The pixels that each sphere may cover along one axis of the picture, and one more on each side.
void project(const std::vector<float>& places, const Spheres& spheres, const Lens& lens,
             float scale, int32_t pixels, int32_t* first, int32_t* last) {
    const float* across = places.data();
    const float* depths = spheres.depth.data();
    const float* radii = spheres.radius.data();
    const float half = static_cast<float>(pixels) / 2;
    const float near_plane = lens.near_plane;
    const float perspective = lens.perspective ? 1 : 0;
    const size_t count = places.size();

#pragma omp simd
    for (size_t index = 0; index < count; ++index) {
        const float x = across[index];
        const float z = depths[index];
        const float radius = lesser(radii[index], everywhere);

        // The slopes of the two tangents from the eye, for a sphere that is well ahead of it.
        const float clearance = z * z - radius * radius;
        const float spread = radius * std::sqrt(greater(x * x + clearance, 0));
        const bool ahead = z > 1.01F * radius;

        // For any other, those of the corners of its box.
        const float front = greater(z - radius, near_plane);
        const float back = greater(z + radius, near_plane);
        const float low_depth = ahead ? clearance : (x < radius ? front : back);
        const float high_depth = ahead ? clearance : (x > -radius ? front : back);
        const float low_slope = (ahead ? x * z - spread : x - radius) / low_depth;
        const float high_slope = (ahead ? x * z + spread : x + radius) / high_depth;

        const float one = (perspective != 0 ? low_slope : x - radius) * scale * half + half;
        const float other = (perspective != 0 ? high_slope : x + radius) * scale * half + half;
        const float end = 2 * half - 1;
        first[index] = static_cast<int32_t>(lesser(greater(lesser(one, other) - 1, 0), end));
        last[index] = static_cast<int32_t>(greater(lesser(greater(one, other) + 1, end), 0));
    }
}

uint32_t tiles_along(int32_t pixels, uint32_t shift) {
    return ((static_cast<uint32_t>(pixels) - 1) >> shift) + 1;
}

} // namespace

void Spheres::clear() {
    for (std::vector<float>* lane : {&x, &y, &depth, &radius}) {
        lane->clear();
    }
}

void Spheres::add(float at_x, float at_y, float at_depth, float reach) {
    x.push_back(at_x);
    y.push_back(at_y);
    depth.push_back(at_depth);
    radius.push_back(reach);
}

void Clusters::find_keys(const Spheres& spheres, const Lens& lens) {
    const float* depths = spheres.depth.data();
    const float* radii = spheres.radius.data();
    float* first = _keys.first.data();
    float* last = _keys.last.data();
    const float near_plane = lens.near_plane;
    const float far_plane = lens.far_plane;
    const float perspective = lens.perspective ? 1 : 0;
    const size_t count = spheres.depth.size();
    float least = FLT_MAX;
    float greatest = -FLT_MAX;

#pragma omp simd reduction(min : least) reduction(max : greatest)
    for (size_t index = 0; index < count; ++index) {
        // A shader's depth is rounded otherwise than this one.
        const float reach = radii[index] + 1e-4F * std::abs(depths[index]);
        const float front = greater(depths[index] - reach, near_plane);
        const float back = greater(lesser(depths[index] + reach, far_plane), front);
        const float front_key = perspective != 0 ? bits_of(front) : front;
        const float back_key = perspective != 0 ? bits_of(back) : back;
        first[index] = front_key;
        last[index] = back_key;

        // What is everywhere would stretch the slices, and gains nothing by them.
        least = lesser(least, reach < everywhere ? front_key : FLT_MAX);
        greatest = greater(greatest, reach < everywhere ? back_key : -FLT_MAX);
    }
    _least_key = least;
    _greatest_key = greatest;
}

uint64_t Clusters::lay_grid(const Lens& lens, uint32_t shift, uint32_t slices) {
    const float start = _least_key;
    const float scale = static_cast<float>(slices) / greater(_greatest_key - start, 1e-6F);
    const auto end = static_cast<float>(slices - 1);
    _grid = {shift, tiles_along(lens.width, shift), tiles_along(lens.height, shift), slices, start,
             scale};

    const float* front = _keys.first.data();
    const float* back = _keys.last.data();
    const int32_t* left = _pixels[0].first.data();
    const int32_t* right = _pixels[0].last.data();
    const int32_t* top = _pixels[1].first.data();
    const int32_t* bottom = _pixels[1].last.data();
    int32_t* first = _slices.first.data();
    int32_t* last = _slices.last.data();
    const size_t count = _keys.first.size();
    int32_t total = 0;

#pragma omp simd reduction(+ : total)
    for (size_t index = 0; index < count; ++index) {
        first[index] =
            static_cast<int32_t>(lesser(greater((front[index] - start) * scale, 0), end));
        last[index] = static_cast<int32_t>(lesser(greater((back[index] - start) * scale, 0), end));
        total += ((right[index] >> shift) - (left[index] >> shift) + 1) *
                 ((bottom[index] >> shift) - (top[index] >> shift) + 1) *
                 (last[index] - first[index] + 1);
    }
    return static_cast<uint64_t>(total);
}

template <class Visit>
void Clusters::each_cluster(size_t sphere, Visit&& visit) {
    const Grid grid = _grid;
    const int32_t left = _pixels[0].first[sphere] >> grid.shift;
    const int32_t right = _pixels[0].last[sphere] >> grid.shift;
    const int32_t bottom = _pixels[1].last[sphere] >> grid.shift;
    const int32_t front = _slices.first[sphere];
    const int32_t back = _slices.last[sphere];

    for (int32_t row = _pixels[1].first[sphere] >> grid.shift; row <= bottom; ++row) {
        for (int32_t column = left; column <= right; ++column) {
            uint32_t* tile = &_words[(size_t{grid.columns} * row + column) * grid.slices];
            for (int32_t slice = front; slice <= back; ++slice) {
                visit(tile[slice]);
            }
        }
    }
}

void Clusters::build(const Spheres& spheres, const Lens& lens) {
    const size_t count = spheres.x.size();
    _keys.resize(count);
    find_keys(spheres, lens);
    if (_least_key > _greatest_key || lens.width < 1 || lens.height < 1) {
        build_whole(count);
        return;
    }

    _slices.resize(count);
    auto& [across, down] = _pixels;
    across.resize(count);
    down.resize(count);
    project(spheres.x, spheres, lens, lens.scale_x, lens.width, across.first.data(),
            across.last.data());
    project(spheres.y, spheres, lens, lens.scale_y, lens.height, down.first.data(),
            down.last.data());

    uint32_t shift = finest_shift;
    while (tiles_along(lens.width, shift) * tiles_along(lens.height, shift) > most_tiles) {
        ++shift;
    }
    const auto slices = static_cast<uint32_t>(std::min<size_t>(count, most_slices));
    uint64_t total = lay_grid(lens, shift, slices);
    while (total + 2 * _grid.size() >= most_places) {
        total = lay_grid(lens, ++shift, slices);
    }

    // A counting sort, whose words end as they began: with their counts.
    _words.assign(_grid.size(), 0);
    for (size_t sphere = 0; sphere < count; ++sphere) {
        each_cluster(sphere, [](uint32_t& word) { ++word; });
    }
    const auto base = static_cast<uint32_t>(2 * _words.size());
    for (uint32_t place = base; uint32_t & word : _words) {
        const uint32_t length = word;
        word = place << count_bits;
        place += length;
    }

    _entries.resize(total);
    for (size_t sphere = 0; sphere < count; ++sphere) {
        each_cluster(sphere, [&](uint32_t& word) {
            const uint32_t place = (word >> count_bits) + (word & ((1U << count_bits) - 1));
            _entries[place - base] = static_cast<uint16_t>(sphere);
            ++word;
        });
    }
}

void Clusters::build_whole(size_t count) {
    _grid = {};
    _words.assign(1, 2U << count_bits | static_cast<uint32_t>(count));
    _entries.resize(count);
    std::iota(_entries.begin(), _entries.end(), uint16_t{0});
}

} // namespace sconce::lighting3d
