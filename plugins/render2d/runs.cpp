#include "runs.hpp"

#include <fmt/core.h>

#include <cstring>

namespace sconce::render2d {
namespace {

void append(std::vector<Run>& runs, const Run& run) {
    if (runs.empty() || runs.back().page_set != run.page_set ||
        runs.back().first + runs.back().count != run.first) {
        runs.push_back(run);
        return;
    }
    runs.back().count += run.count;
    runs.back().needs.add(run.needs);
}

} // namespace

void check_sprite_count(size_t count, size_t more) {
    if (more > SCONCE_MAX_SPRITES - count) {
        fail({.code = "SCN020",
              .message =
                  fmt::format("{} more sprites are past the limit of {}", more, SCONCE_MAX_SPRITES),
              .status = SCONCE_TOO_LARGE});
    }
}

size_t RunPacker::pack(const std::byte* sprites, size_t stride, size_t count, SpriteRecord* out,
                       size_t first, std::vector<Run>& runs) {
    size_t written = 0;
    for (size_t read = 0; read < count;) {
        const PackJob job{sprites + read * stride,
                          stride,
                          count - read,
                          _table.cache(_maps),
                          _page_set,
                          _layers,
                          _bounds};
        const Packed packed = pack_sprites(job, out + written);
        if (packed.written > 0) {
            append(runs, {static_cast<uint32_t>(first + written),
                          static_cast<uint32_t>(packed.written), _page_set, packed.needs});
        }
        read += packed.read;
        written += packed.written;
        _culled += packed.read - packed.written;

        if (read < count && !prepare_for(sprites + read * stride)) {
            ++read;
        }
    }
    return written;
}

bool RunPacker::prepare_for(const std::byte* sprite) {
    sconce_texture texture{};
    std::memcpy(&texture, sprite + offsetof(sconce_sprite, texture), sizeof texture);
    if (_faulty.contains(texture.id)) {
        return false;
    }

    const sconce_status status =
        _context.guard([&] { _page_set = _table.resolve(texture, _maps).page_set; });
    if (status != SCONCE_OK) {
        _status = status;
        _faulty.insert(texture.id);
    }
    return status == SCONCE_OK;
}

} // namespace sconce::render2d
