#include "etc1s.hpp"

#include <sconce/cpp/block_bits.hpp>

namespace sconce::texture_import {
namespace {

constexpr uint64_t header_bytes = 20;
constexpr uint64_t image_entry_bytes = 20;

using Palette = std::array<std::array<uint8_t, 4>, 4>;

Palette palette_of(const std::array<uint32_t, 3>& color, uint32_t intensity) {
    static constexpr std::pair<int, int> modifiers[8] = {{2, 8},   {5, 17},  {9, 29},   {13, 42},
                                                         {18, 60}, {24, 80}, {33, 106}, {47, 183}};
    const auto [small, large] = modifiers[intensity];
    const auto shifted = [&color](int by) {
        std::array<uint8_t, 4> result{0, 0, 0, 255};
        for (size_t lane = 0; lane < 3; ++lane) {
            const auto base = static_cast<int>(color[lane] << 3 | color[lane] >> 2);
            result[lane] = static_cast<uint8_t>(std::clamp(base + by, 0, 255));
        }
        return result;
    };
    return {shifted(-large), shifted(-small), shifted(small), shifted(large)};
}

std::vector<Palette> read_endpoints(BitStream bits, size_t count) {
    const HuffmanTable from_dark(bits);
    const HuffmanTable from_middle(bits);
    const HuffmanTable from_light(bits);
    const HuffmanTable intensity_steps(bits);
    const bool grey = bits.take(1) != 0;
    const auto step = [&](uint32_t value) {
        const HuffmanTable& table = value <= 21 ? from_middle : from_light;
        return (value + (value <= 9 ? from_dark : table).decode(bits)) & 31;
    };

    std::vector<Palette> endpoints(count);
    std::array<uint32_t, 3> color{16, 16, 16};
    uint32_t intensity = 0;
    for (Palette& palette : endpoints) {
        intensity = (intensity + intensity_steps.decode(bits)) & 7;
        for (size_t lane = 0; lane < 3; ++lane) {
            color[lane] = grey && lane > 0 ? color[0] : step(color[lane]);
        }
        palette = palette_of(color, intensity);
    }
    return endpoints;
}

std::vector<uint32_t> read_selectors(BitStream bits, size_t count) {
    bits.expect(bits.take(2) == 0);
    const bool raw = bits.take(1) != 0;
    const HuffmanTable changes = raw ? HuffmanTable() : HuffmanTable(bits);

    std::vector<uint32_t> selectors(count);
    for (size_t index = 0; index < count; ++index) {
        const bool whole = raw || index == 0;
        for (uint32_t shift = 0; shift < 32; shift += 8) {
            selectors[index] |= (whole ? bits.take(8) : changes.decode(bits) & 0xFF) << shift;
        }
        selectors[index] ^= whole ? 0 : selectors[index - 1];
    }
    return selectors;
}

/// The blocks of one image's colour, or of its alpha, in reading order.
class Slice {
public:
    Slice(const Etc1sCodebooks& codebooks, const ImageReader& bytes, uint32_t width)
        : _codebooks(codebooks), _bits(bytes), _endpoints((width + 3) / 4),
          _endpoints_above(_endpoints.size()), _group_predictions((_endpoints.size() + 1) / 2),
          _history(codebooks.history_size), _history_next(_history.size() / 2) {}

    BlockTexels<uint8_t> next() {
        _endpoint = _endpoints[_x] = next_endpoint();
        _bits.expect(_endpoint < _codebooks.endpoints.size());
        const uint32_t selector = next_selector();
        _bits.expect(selector < _codebooks.selectors.size());
        if (++_x == _endpoints.size()) {
            _x = 0;
            ++_y;
            _endpoints.swap(_endpoints_above);
        }

        const Palette& palette = _codebooks.endpoints[_endpoint];
        const uint32_t choices = _codebooks.selectors[selector];
        BlockTexels<uint8_t> texels;
        for (size_t texel = 0; texel < 16; ++texel) {
            texels[texel] = palette[choices >> (2 * texel) & 3];
        }
        return texels;
    }

private:
    /// One symbol has two bits for each of 2 x 2 blocks.
    uint32_t next_prediction() {
        constexpr uint32_t run_symbol = 256;
        if (_x % 2 == 0 && _y % 2 == 0) {
            if (_prediction_run > 0) {
                --_prediction_run;
            } else if (const uint32_t symbol = _codebooks.predictions.decode(_bits);
                       symbol == run_symbol) {
                _prediction_run = _bits.take_pieces(4) + 2;
            } else {
                _last_predictions = symbol;
            }
            _group_predictions[_x / 2] = _last_predictions;
        }
        return _group_predictions[_x / 2] >> (4 * (_y % 2) + 2 * (_x % 2)) & 3;
    }

    uint32_t next_endpoint() {
        switch (next_prediction()) {
        case 0:
            _bits.expect(_x > 0);
            return _endpoint;
        case 1:
            _bits.expect(_y > 0);
            return _endpoints_above[_x];
        case 2:
            _bits.expect(_x > 0 && _y > 0);
            return _endpoints_above[_x - 1];
        default:
            const auto count = static_cast<uint32_t>(_codebooks.endpoints.size());
            const uint32_t sum = _endpoint + _codebooks.endpoint_steps.decode(_bits);
            return sum < count ? sum : sum - count;
        }
    }

    /// A symbol is a selector, or a place in the history, or a run of the history's first.
    uint32_t next_selector() {
        if (_selector_run > 0) {
            --_selector_run;
            return recall(0);
        }

        const size_t count = _codebooks.selectors.size();
        const uint32_t symbol = _codebooks.selector_symbols.decode(_bits);
        if (symbol < count) {
            remember(symbol);
            return symbol;
        }
        if (symbol != count + _history.size()) {
            return recall(symbol - count);
        }

        constexpr uint32_t long_run = 63;
        const uint32_t run = _codebooks.selector_runs.decode(_bits);
        _selector_run = (run == long_run ? _bits.take_pieces(7) : run) + 2;
        return recall(0);
    }

    void remember(uint32_t selector) {
        if (!_history.empty()) {
            _history[_history_next] = selector;
            _history_next =
                _history_next + 1 < _history.size() ? _history_next + 1 : _history.size() / 2;
        }
    }

    /// What is recalled moves halfway to the front.
    uint32_t recall(size_t place) {
        _bits.expect(place < _history.size());
        std::swap(_history[place], _history[place / 2]);
        return _history[place / 2];
    }

    const Etc1sCodebooks& _codebooks;
    BitStream _bits;
    size_t _x = 0;
    size_t _y = 0;

    uint32_t _endpoint = 0;
    std::vector<uint32_t> _endpoints;
    std::vector<uint32_t> _endpoints_above;
    std::vector<uint32_t> _group_predictions;
    uint32_t _last_predictions = 0;
    uint64_t _prediction_run = 0;

    std::vector<uint32_t> _history;
    size_t _history_next;
    uint64_t _selector_run = 0;
};

} // namespace

Etc1sDecoder::Etc1sDecoder(ImageReader global_data, uint64_t image_count)
    : _global_data(global_data) {
    const auto endpoint_count = global_data.little<uint16_t>();
    const auto selector_count = global_data.little<uint16_t>();
    const auto endpoint_bytes = global_data.little<uint32_t>();
    const auto selector_bytes = global_data.little<uint32_t>();
    const auto table_bytes = global_data.little<uint32_t>();
    global_data.seek(header_bytes + image_count * image_entry_bytes);

    _codebooks.endpoints =
        read_endpoints(BitStream(global_data.part(endpoint_bytes)), endpoint_count);
    _codebooks.selectors =
        read_selectors(BitStream(global_data.part(selector_bytes)), selector_count);

    BitStream tables(global_data.part(table_bytes));
    _codebooks.predictions = HuffmanTable(tables);
    _codebooks.endpoint_steps = HuffmanTable(tables);
    _codebooks.selector_symbols = HuffmanTable(tables);
    _codebooks.selector_runs = HuffmanTable(tables);
    _codebooks.history_size = tables.take(13);
}

void Etc1sDecoder::decode(uint64_t image, const ImageReader& level_data, uint32_t width,
                          uint32_t height, std::span<uint8_t> pixels) const {
    // The flags tell only of a video's later frames, and those are later layers.
    ImageReader entry =
        _global_data.part_at(header_bytes + image * image_entry_bytes, image_entry_bytes);
    entry.skip(4);
    const auto next_part = [&] {
        const auto offset = entry.little<uint32_t>();
        return level_data.part_at(offset, entry.little<uint32_t>());
    };
    Slice color(_codebooks, next_part(), width);
    const ImageReader alpha_bytes = next_part();
    Slice alpha(_codebooks, alpha_bytes, width);

    fill_with_blocks(pixels.data(), width, height, [&] {
        BlockTexels<uint8_t> texels = color.next();
        if (alpha_bytes.size() > 0) {
            const BlockTexels<uint8_t> greys = alpha.next();
            for (size_t texel = 0; texel < 16; ++texel) {
                texels[texel][3] = greys[texel][1];
            }
        }
        return texels;
    });
}

} // namespace sconce::texture_import
