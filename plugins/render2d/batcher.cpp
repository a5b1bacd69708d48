#include "batcher.hpp"

#include <fmt/core.h>

#include <cstring>

namespace sconce::render2d {
namespace {

/// The block `SconceSprites` of `sconce/sprite.glsl`.
struct SpriteBlock {
    std::array<uint32_t, SCONCE_MAX_CHANNELS> channel_columns{};
    std::array<std::array<float, 4>, 1 + SCONCE_MAX_CHANNELS> page_sizes{};
    uint32_t page_encoded = 0;
    uint32_t page_straight = 0;
    std::array<uint32_t, 2> padding{};
};

constexpr std::array<sconce_attribute, 4> attributes = {{
    {SCONCE_ATTRIBUTE_FLOAT, 4, offsetof(SpriteRecord, axes)},
    {SCONCE_ATTRIBUTE_FLOAT, 2, offsetof(SpriteRecord, corner)},
    {SCONCE_ATTRIBUTE_HALF, 4, offsetof(SpriteRecord, tint)},
    {SCONCE_ATTRIBUTE_UINT, 2, offsetof(SpriteRecord, row_and_flags)},
}};

/// The vertex stage keeps to level 0 down to 0.993 pixels for a texel.
constexpr float least_pixels_without_mips = 0.995F;

bool same_clip(const sconce_sprite_style& a, const sconce_sprite_style& b) {
    return (a.clipped != 0) == (b.clipped != 0) &&
           (a.clipped == 0 || std::memcmp(&a.clip, &b.clip, sizeof a.clip) == 0);
}

} // namespace

Batcher::Batcher(Context context, const RegionTable& table)
    : _context(context), _gpu(context.require<sconce_gpu>()),
      _materials(context.require<sconce_materials>()), _table(table),
      _block_slot(slot_of(_gpu, "SconceSprites")),
      _foreign_slot(slot_of(_gpu, "sconce_any_foreign")),
      _page_slots{slot_of(_gpu, "sconce_page")} {
    for (size_t channel = 0; channel < _channel_slots.size(); ++channel) {
        _page_slots[1 + channel] = slot_of(_gpu, fmt::format("sconce_page{}", channel).c_str());
        _channel_slots[channel] =
            slot_of(_gpu, fmt::format("sconce_any_channel{}", channel).c_str());
    }
}

void Batcher::start(const sconce_open_view& view, sconce_stats& stats) {
    _view = &view;
    _stats = &stats;
    _batch = {};
    _status = SCONCE_OK;
}

void Batcher::add(const Look& look, sconce_buffer buffer, const Run& run, uint32_t bridge) {
    Batch next{&look, buffer, run.first, run.first + run.count, {}, run.needs};
    next.pages[0] = _table.page_in(run.page_set, 0);
    for (size_t channel = 0; channel < look.columns.size(); ++channel) {
        const uint32_t column = look.columns[channel];
        next.pages[1 + channel] =
            column != 0 ? _table.page_in(run.page_set, column) : RegionTable::no_page;
    }
    _stats->sprites += run.count;

    if (_batch.look == nullptr) {
        _batch = next;
    } else if (uint32_t* breaks = break_before(next, bridge)) {
        ++*breaks;
        flush();
        _batch = next;
    } else {
        _batch.end = next.end;
        _batch.needs.add(next.needs);
    }
}

uint32_t* Batcher::break_before(const Batch& next, uint32_t bridge) const {
    if (next.look->style.material.id != _batch.look->style.material.id) {
        return &_stats->material_breaks;
    }
    if (next.pages != _batch.pages) {
        return &_stats->texture_breaks;
    }
    if (!same_clip(next.look->style, _batch.look->style)) {
        return &_stats->clip_breaks;
    }

    const bool follows = next.buffer.id == _batch.buffer.id && next.first >= _batch.end &&
                         next.first - _batch.end <= bridge;
    return follows ? nullptr : &_stats->order_breaks;
}

sconce_status Batcher::finish() {
    if (_batch.look != nullptr) {
        flush();
    }
    return _status;
}

void Batcher::flush() {
    const sconce_status status = _context.guard([this] {
        bind_pages();
        draw();
    });
    _status = status != SCONCE_OK ? status : _status;
}

void Batcher::bind_pages() const {
    const bool shrunk = _batch.needs.smallest_texel * _view->zoom < least_pixels_without_mips;
    SpriteBlock block{.channel_columns = _batch.look->columns};
    for (size_t index = 0; index < page_count; ++index) {
        const PageImage page = _table.page(_batch.pages[index]);
        const auto width = static_cast<float>(page.width);
        const auto height = static_cast<float>(page.height);
        block.page_sizes[index] = {width, height, 1 / width, 1 / height};

        const uint32_t sampling =
            (shrunk ? SCONCE_SAMPLE_MIPS : 0) | (page.repeats ? SCONCE_SAMPLE_REPEAT : 0);
        check(_gpu.bind_image(_gpu.self, _page_slots[index], page.image, sampling));
    }

    const PageImage picture = _table.page(_batch.pages[0]);
    block.page_encoded = picture.encoded ? 1 : 0;
    block.page_straight = picture.straight ? 1 : 0;
    check(_gpu.bind_block(_gpu.self, _block_slot, &block, sizeof block));
    check(_gpu.bind_hint(_gpu.self, _foreign_slot, block.page_encoded | block.page_straight));

    for (size_t channel = 0; channel < _channel_slots.size(); ++channel) {
        const uint32_t column = _batch.look->columns[channel];
        const uint32_t needed = column != 0 ? _batch.needs.columns >> column & 1 : 0;
        check(_gpu.bind_hint(_gpu.self, _channel_slots[channel], needed));
    }
}

void Batcher::draw() const {
    const sconce_sprite_style& style = _batch.look->style;
    sconce_draw draw{.instances = _batch.buffer,
                     .stride = sizeof(SpriteRecord),
                     .first_instance = _batch.first,
                     .instance_count = _batch.end - _batch.first,
                     .vertex_count = 4,
                     .attributes = attributes.data(),
                     .clip = style.clipped != 0 ? &style.clip : nullptr,
                     .attribute_count = attributes.size()};
    check(_materials.bind(_materials.self, style.material, &draw));
    check(_gpu.draw(_gpu.self, &draw));

    ++_stats->draw_calls;
    _stats->triangles += 2 * draw.instance_count;
}

} // namespace sconce::render2d
