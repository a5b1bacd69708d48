#include "noise.hpp"

#include <sconce/cpp/texture_artifact.hpp>
#include <sconce/cpp/writer.hpp>

#include <algorithm>
#include <cmath>

namespace sconce::render2d {
namespace {

constexpr uint32_t side = 64;

float lattice_value(uint32_t x, uint32_t y, uint32_t cells) {
    uint32_t hash = (x % cells + cells * (y % cells + cells)) * 0x9E3779B1U;
    hash = (hash ^ hash >> 15) * 0x85EBCA77U;
    return static_cast<float>((hash ^ hash >> 13) >> 8);
}

float octave(uint32_t x, uint32_t y, uint32_t cells) {
    const uint32_t cell = side / cells;
    const auto eased = [cell](uint32_t at) {
        const float part = static_cast<float>(at % cell) / static_cast<float>(cell);
        return part * part * (3 - 2 * part);
    };
    const auto along = [&](uint32_t row) {
        return std::lerp(lattice_value(x / cell, row, cells),
                         lattice_value(x / cell + 1, row, cells), eased(x));
    };
    return std::lerp(along(y / cell), along(y / cell + 1), eased(y));
}

} // namespace

std::vector<uint8_t> noise_artifact() {
    std::vector<std::pair<float, uint32_t>> ranked;
    for (uint32_t texel = 0; texel < side * side; ++texel) {
        const uint32_t x = texel % side;
        const uint32_t y = texel / side;
        ranked.emplace_back(2 * octave(x, y, 8) + octave(x, y, 16), texel);
    }
    std::sort(ranked.begin(), ranked.end());

    std::vector<uint8_t> texels(ranked.size() * 4, 255);
    for (size_t rank = 0; rank < ranked.size(); ++rank) {
        std::fill_n(&texels[ranked[rank].second * size_t{4}], 3,
                    static_cast<uint8_t>(rank * 256 / ranked.size()));
    }

    std::vector<uint8_t> artifact;
    write_texture_artifact({.width = side,
                            .height = side,
                            .format = SCONCE_FORMAT_RGBA8,
                            .role = SCONCE_ROLE_DATA,
                            .wrap = SCONCE_WRAP_REPEAT,
                            .layout = {side, side},
                            .texels = texels},
                           append_to(artifact));
    return artifact;
}

} // namespace sconce::render2d
