#include "runs.hpp"

#include <fmt/core.h>

#include <cstring>

namespace sconce::render2d {

void append(std::vector<Run>& runs, const Run& run) {
    if (runs.empty() || runs.back().page_set != run.page_set ||
        runs.back().first + runs.back().count != run.first) {
        runs.push_back(run);
        return;
    }
    runs.back().count += run.count;
    runs.back().needs.add(run.needs);
}

void check_sprite_count(size_t count, size_t more) {
    if (more > SCONCE_MAX_SPRITES - count) {
        fail({.code = "SCN020",
              .message =
                  fmt::format("{} more sprites are past the limit of {}", more, SCONCE_MAX_SPRITES),
              .status = SCONCE_TOO_LARGE});
    }
}

size_t RunPacker::pack(PackJob job, uint32_t override_mask, const Output& out) {
    // Only the plain packer allows for a quad that grows.
    const auto pack_some = job.expand > 0 ? pack_sprites_plainly : pack_sprites;

    size_t written = 0;
    while (job.next < job.count) {
        job.entries = _table.cache(_maps);
        Packed packed = pack_some(job, out.records + written, out.indices + written);
        if (packed.written > 0) {
            packed.needs.overrides = override_mask;
            if (_seeks_grids) {
                packed.needs.grid = find_grid(job, {out.indices + written, packed.written});
            }
            append(out.runs, {static_cast<uint32_t>(out.first + written),
                              static_cast<uint32_t>(packed.written), job.page_set, packed.needs});
        }
        written += packed.written;
        _culled += packed.read - packed.written;
        job.next += packed.read;
        job.overrides += static_cast<uint32_t>(packed.written) * job.override_words;
        if (job.next == job.count) {
            break;
        }

        sconce_texture texture{};
        std::memcpy(&texture,
                    job.sprites + job.next * job.stride + offsetof(sconce_sprite, texture),
                    sizeof texture);
        if (const std::optional<TextureEntry> entry = resolve(texture)) {
            job.page_set = entry->page_set;
        } else {
            ++job.next;
        }
    }
    return written;
}

std::optional<TextureEntry> RunPacker::resolve(sconce_texture texture) {
    std::optional<TextureEntry> entry;
    if (_faulty.contains(texture.id)) {
        return entry;
    }

    if (const sconce_status status =
            _context.guard([&] { entry = _table.resolve(texture, _maps); });
        status != SCONCE_OK) {
        _status = status;
        _faulty.insert(texture.id);
    }
    return entry;
}

} // namespace sconce::render2d
