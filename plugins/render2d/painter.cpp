#include "painter.hpp"

#include "builtins.h"

#include <fmt/core.h>

namespace sconce::render2d {
namespace {

constexpr std::array<sconce_attribute, 4> attributes = {{
    {SCONCE_ATTRIBUTE_FLOAT, 4, offsetof(SpriteRecord, axes)},
    {SCONCE_ATTRIBUTE_FLOAT, 2, offsetof(SpriteRecord, corner)},
    {SCONCE_ATTRIBUTE_HALF, 4, offsetof(SpriteRecord, tint)},
    {SCONCE_ATTRIBUTE_UINT, 4, offsetof(SpriteRecord, row_and_flags)},
}};

constexpr uint32_t shape_flags = triangle_flag | sliced_flag;

/// The vertex stage keeps to level 0 down to 0.993 pixels for a texel.
constexpr float least_pixels_without_mips = 0.995F;

/// A software device sets up triangles on the calling thread and shades them on its own, but starts
/// to shade only at a flush. In slices the two overlap, and a slice's triangles stay in the cache.
constexpr uint32_t software_slice = 2048;

/// As many sprites as `sconce_depth` can tell apart.
constexpr size_t most_turns = 2'000'000;

/// Below these, drawing cores costs more than it saves: the pixels of an average core, and how many
/// times the sprites would fill the viewport.
constexpr float least_core_pixels = 200;
constexpr float least_overdraw = 1.25F;

bool has_cores_worth_drawing(const Batch& batch, float zoom) {
    return batch.look->hides && batch.needs.opaque_area * zoom * zoom >
                                    least_core_pixels * static_cast<float>(batch.end - batch.first);
}

bool should_draw_cores(std::span<const Batch> batches, const sconce_open_view& view) {
    bool any_cores = false;
    size_t turns = 0;
    float area = 0;
    for (const Batch& batch : batches) {
        any_cores = any_cores || has_cores_worth_drawing(batch, view.zoom);
        turns += batch.end - batch.first;
        area += batch.needs.area;
    }

    const float viewport =
        static_cast<float>(view.viewport.width) * static_cast<float>(view.viewport.height);
    return any_cores && turns > 1 && turns <= most_turns &&
           area * view.zoom * view.zoom > least_overdraw * viewport;
}

bool is_texel_for_pixel(const Batch& batch, const sconce_open_view& view) {
    const double* matrix = view.to_screen;
    const TexelGrid& grid = batch.needs.grid;
    return grid.side > 0 && !batch.look->moves && batch.needs.overhang == 0 && matrix[1] == 0 &&
           grid.has_side(1 / double{view.zoom}) &&
           grid.has_corner(-matrix[4] / matrix[0], -matrix[5] / matrix[3]);
}

sconce_draw draw_of(const Batch& batch) {
    const sconce_sprite_style& style = batch.look->style;
    return {.instances = batch.store.buffer,
            .stride = sizeof(SpriteRecord),
            .first_instance = batch.first,
            .instance_count = batch.end - batch.first,
            .vertex_count = 4,
            .attributes = attributes.data(),
            .clip = style.clipped != 0 ? &style.clip : nullptr,
            .attribute_count = attributes.size()};
}

} // namespace

Painter::Painter(Context context, const RegionTable& table)
    : _context(context), _gpu(context.require<sconce_gpu>()),
      _device(context.require<sconce_device>()), _materials(context.require<sconce_materials>()),
      _table(table), _block_slot(slot_of(_gpu, "SconceSprites")),
      _filtered_slot(slot_of(_gpu, "sconce_filtered_page")),
      _foreign_slot(slot_of(_gpu, "sconce_any_foreign")),
      _level_slot(slot_of(_gpu, "sconce_any_level")),
      _shape_slot(slot_of(_gpu, "sconce_any_shape")),
      _glyph_slot(slot_of(_gpu, "sconce_any_glyph")) {
    for (size_t number = 0; number < _override_slots.size(); ++number) {
        _override_slots[number] =
            slot_of(_gpu, fmt::format("sconce_any_override{}", number).c_str());
    }

    _page_slots[0] = slot_of(_gpu, "sconce_page");
    for (size_t channel = 0; channel < _channel_slots.size(); ++channel) {
        _page_slots[1 + channel] = slot_of(_gpu, fmt::format("sconce_page{}", channel).c_str());
        _channel_slots[channel] =
            slot_of(_gpu, fmt::format("sconce_any_channel{}", channel).c_str());
    }
}

sconce_status Painter::paint(const Batcher& batcher, const sconce_open_view& view,
                             sconce_stats& stats) {
    const std::span<const Batch> batches = batcher.batches();
    check(_device.describe(_device.self, &_device_info));
    const bool with_cores =
        (_device_info.traits & SCONCE_DEVICE_PLAIN) == 0 && should_draw_cores(batches, view);
    if (with_cores) {
        draw_cores(batches, view);
    }

    sconce_status result = SCONCE_OK;
    uint32_t turn = 0;
    for (const Batch& batch : batches) {
        sconce_draw draw = draw_of(batch);
        draw.depth = with_cores ? SCONCE_DEPTH_TEST : SCONCE_DEPTH_NONE;
        const sconce_status status = _context.guard([&] {
            Block block{.channel_columns = batch.look->columns,
                        .first_turn = with_cores ? turn : 0};
            bind_pages(batch, view, block);
            bind_hints(batch);
            batch.store.words->bind();
            check(_materials.bind(_materials.self, batch.look->style.material, nullptr, 0, &draw));
            submit_glyphs_apart(draw, block, batcher.glyphs_of(batch));

            ++stats.draw_calls;
        });
        result = status != SCONCE_OK ? status : result;
        turn += draw.instance_count;
    }
    return result;
}

void Painter::draw_cores(std::span<const Batch> batches, const sconce_open_view& view) {
    if (!_core_program) {
        _core_program = link_builtin(_gpu, sconce_embedded_builtins, "OpaqueCore");
    }
    check(_gpu.clear_depth(_gpu.self, view.viewport));

    uint32_t turn = 0;
    for (const Batch& batch : batches) {
        if (has_cores_worth_drawing(batch, view.zoom)) {
            sconce_draw draw = draw_of(batch);
            draw.program = _core_program;
            draw.vertex_count = 8;
            draw.depth = SCONCE_DEPTH_ONLY;
            submit(draw, {.first_turn = turn});
        }
        turn += batch.end - batch.first;
    }
}

void Painter::bind_pages(const Batch& batch, const sconce_open_view& view, Block& block) const {
    const bool shrunk = batch.needs.smallest_texel * view.zoom < least_pixels_without_mips ||
                        (batch.needs.flags & shape_flags) != 0;
    const bool any_nearest =
        (batch.needs.flags & (SCONCE_SPRITE_NEAREST | nearest_region_flag)) != 0;
    check(_gpu.bind_hint(_gpu.self, _level_slot, shrunk || any_nearest ? 1 : 0));

    // A software device reads one texel in a fraction of the time that it filters four.
    const bool unfiltered = drew_in_software() && is_texel_for_pixel(batch, view);
    for (size_t index = 0; index < page_count; ++index) {
        const PageImage page = _table.page(batch.pages[index]);
        const auto width = static_cast<float>(page.width);
        const auto height = static_cast<float>(page.height);
        block.page_sizes[index] = {width, height, 1 / width, 1 / height};

        const uint32_t sampling =
            (shrunk ? SCONCE_SAMPLE_MIPS : 0) | (page.repeats ? SCONCE_SAMPLE_REPEAT : 0);
        check(_gpu.bind_image(_gpu.self, _page_slots[index], page.image,
                              sampling | (unfiltered ? SCONCE_SAMPLE_NEAREST : 0)));
        if (index == 0) {
            check(_gpu.bind_image(_gpu.self, _filtered_slot, page.image, sampling));
        }
    }

    const PageImage picture = _table.page(batch.pages[0]);
    block.page_encoded = picture.encoded ? 1 : 0;
    block.page_straight = picture.straight ? 1 : 0;
    check(_gpu.bind_hint(_gpu.self, _foreign_slot, block.page_encoded | block.page_straight));
}

void Painter::bind_hints(const Batch& batch) const {
    check(_gpu.bind_hint(_gpu.self, _shape_slot, batch.needs.flags & shape_flags));
    check(_gpu.bind_hint(_gpu.self, _glyph_slot, batch.needs.flags & glyph_flag));
    for (size_t number = 0; number < _override_slots.size(); ++number) {
        check(_gpu.bind_hint(_gpu.self, _override_slots[number],
                             batch.needs.overrides >> number & 1));
    }
    for (size_t channel = 0; channel < _channel_slots.size(); ++channel) {
        const uint32_t column = batch.look->columns[channel];
        const uint32_t needed = column != 0 ? batch.needs.columns >> column & 1 : 0;
        check(_gpu.bind_hint(_gpu.self, _channel_slots[channel], needed));
    }
}

/// On a software device every pixel of a draw would pay for a glyph's loop, so that one label would
/// double the cost of the sprites around it.
void Painter::submit_glyphs_apart(const sconce_draw& draw, const Block& block,
                                  std::span<const GlyphRange> glyphs) const {
    if (glyphs.empty() || !drew_in_software()) {
        submit(draw, block);
        return;
    }

    sconce_draw part = draw;
    Block part_block = block;
    const auto submit_until = [&](uint32_t end, uint32_t any_glyph) {
        part.instance_count = end - part.first_instance;
        if (part.instance_count > 0) {
            check(_gpu.bind_hint(_gpu.self, _glyph_slot, any_glyph));
            submit(part, part_block);
        }
        part.first_instance = end;
        part_block.first_turn += draw.depth != SCONCE_DEPTH_NONE ? part.instance_count : 0;
    };
    for (const GlyphRange& range : glyphs) {
        submit_until(range.first, 0);
        submit_until(range.end, 1);
    }
    submit_until(draw.first_instance + draw.instance_count, 0);
}

void Painter::submit(sconce_draw draw, Block block) const {
    const uint32_t end = draw.first_instance + draw.instance_count;
    const uint32_t slice = drew_in_software() ? software_slice : draw.instance_count;
    while (true) {
        draw.instance_count = std::min(slice, end - draw.first_instance);
        check(_gpu.bind_block(_gpu.self, _block_slot, &block, sizeof block));
        check(_gpu.draw(_gpu.self, &draw));

        draw.first_instance += draw.instance_count;
        if (draw.first_instance == end) {
            return;
        }
        block.first_turn += draw.depth != SCONCE_DEPTH_NONE ? draw.instance_count : 0;
        check(_gpu.flush(_gpu.self));
    }
}

} // namespace sconce::render2d
