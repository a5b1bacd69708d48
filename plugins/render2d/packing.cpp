#include "packing.hpp"

#include <sconce/cpp/halves.hpp>

#include <cmath>
#include <cstring>

namespace sconce::render2d {
namespace {

/// The most that growing by one texel on every side moves a corner.
float texel_reach(const TextureEntry& entry, float width, float height) {
    return (std::abs(width) / entry.natural_size[0] + std::abs(height) / entry.natural_size[1]) /
           natural_texels_per_unit;
}

sconce_sprite sprite_at(const PackJob& job, size_t index) {
    sconce_sprite sprite;
    std::memcpy(static_cast<void*>(&sprite), job.sprites + index * job.stride, sizeof sprite);
    return sprite;
}

std::array<float, 2> size_of(const sconce_sprite& sprite, const TextureEntry& entry) {
    return {sprite.width == SCONCE_NATURAL_SIZE ? entry.natural_size[0] : sprite.width,
            sprite.height == SCONCE_NATURAL_SIZE ? entry.natural_size[1] : sprite.height};
}

TexelGrid grid_of(const sconce_sprite& sprite, const TextureEntry& entry) {
    const auto [width, height] = size_of(sprite, entry);
    const TexelGrid grid{
        std::abs(width) / std::rint(1 / entry.texel_size[0]),
        {sprite.x - width * sprite.origin[0], sprite.y - height * sprite.origin[1]}};
    const bool square = grid.has_side(std::abs(height) / std::rint(1 / entry.texel_size[1]));
    return square && entry.one_size && sprite.rotation == 0 && sprite.skew == 0 ? grid
                                                                                : TexelGrid{};
}

} // namespace

TexelGrid find_grid(const PackJob& job, std::span<const uint32_t> indices) {
    TexelGrid shared;
    for (const uint32_t& index : job.shape == 0 ? indices : indices.first(0)) {
        const sconce_sprite sprite = sprite_at(job, index);
        const TexelGrid own =
            grid_of(sprite, job.entries[entry_index(sprite.texture.id, job.entries.size())]);
        shared = &index == indices.data() ? own : shared;
        if (!shared.matches(own)) {
            return {};
        }
    }
    return shared;
}

std::array<uint16_t, 4> pack_tint(std::span<const float, 4> color) {
    const auto light = [&](size_t lane) { return to_half(std::max(color[lane], 0.0F)); };
    return {light(0), light(1), light(2), to_half(std::clamp(color[3], 0.0F, 1.0F))};
}

std::array<float, 4> bounds_of(const SpriteRecord& record) {
    std::array<float, 4> bounds{};
    for (size_t lane = 0; lane < 2; ++lane) {
        const float across = record.axes[lane];
        const float up = record.axes[lane + 2];
        bounds[lane] = record.corner[lane] + (std::min(across, 0.0F) + std::min(up, 0.0F));
        bounds[lane + 2] = record.corner[lane] + (std::max(across, 0.0F) + std::max(up, 0.0F));
    }
    return bounds;
}

Packed pack_sprites_plainly(const PackJob& job, SpriteRecord* out, uint32_t* indices) {
    Packed packed;
    for (size_t index = job.next; index < job.count; ++index, ++packed.read) {
        const sconce_sprite sprite = sprite_at(job, index);
        const TextureEntry& entry = job.entries[entry_index(sprite.texture.id, job.entries.size())];
        if (entry.id != sprite.texture.id || entry.page_set != job.page_set) {
            break;
        }

        const auto [width, height] = size_of(sprite, entry);
        const float y_angle = sprite.rotation + sprite.skew;
        SpriteRecord record{
            .axes = {width * std::cos(sprite.rotation), width * std::sin(sprite.rotation),
                     height * -std::sin(y_angle), height * std::cos(y_angle)},
            .tint = pack_tint(sprite.tint),
            .row_and_flags = entry.row_bits | (sprite.flags & sprite_flag_mask) |
                             (job.shape != 0 ? sliced_flag : 0),
            .layers = job.layers,
            .overrides = job.overrides + static_cast<uint32_t>(packed.written) * job.override_words,
            .shape = job.shape};
        const auto& [across, up] = sprite.origin;
        record.corner = {sprite.x - (record.axes[0] * across + record.axes[2] * up),
                         sprite.y - (record.axes[1] * across + record.axes[3] * up)};

        const float overhang = job.expand > 0 ? job.expand * texel_reach(entry, width, height) : 0;
        if (overlap(grown(bounds_of(record), overhang), job.bounds)) {
            indices[packed.written] = static_cast<uint32_t>(index);
            out[packed.written++] = record;
            const float area = std::abs(width * height);
            packed.needs.add({entry.columns, record.row_and_flags & 0xFF,
                              std::min(std::abs(width) * entry.texel_size[0],
                                       std::abs(height) * entry.texel_size[1]),
                              area, sprite.tint[3] >= 1 ? area * entry.opaque_share : 0, overhang});
        }
    }
    return packed;
}

} // namespace sconce::render2d
