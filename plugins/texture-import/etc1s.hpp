/// Basis Universal's ETC1S under BasisLZ, as the appendices of the KTX specification have it.
#pragma once

#include "huffman.hpp"

#include <array>

namespace sconce::texture_import {

/// The codebooks and tables that all images of a file share.
struct Etc1sCodebooks {
    /// The four colours that a block chooses among.
    std::vector<std::array<std::array<uint8_t, 4>, 4>> endpoints;
    /// The choices of 16 texels, in two bits each.
    std::vector<uint32_t> selectors;

    HuffmanTable predictions;
    HuffmanTable endpoint_steps;
    HuffmanTable selector_symbols;
    HuffmanTable selector_runs;
    uint32_t history_size = 0;
};

class Etc1sDecoder {
public:
    Etc1sDecoder(ImageReader global_data, uint64_t image_count);

    /// Fills `pixels` with RGBA8. `image` counts by level, then layer, then face.
    void decode(uint64_t image, const ImageReader& level_data, uint32_t width, uint32_t height,
                std::span<uint8_t> pixels) const;

private:
    ImageReader _global_data;
    Etc1sCodebooks _codebooks;
};

} // namespace sconce::texture_import
