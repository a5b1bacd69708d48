#include "sprite_list.hpp"

#include <fmt/core.h>

#include <cmath>

namespace sconce::render2d {
namespace {

constexpr uint32_t slices_word = 1;
constexpr uint32_t overrides_word = 9;
constexpr std::array<float, 4> nowhere{FLT_MAX, FLT_MAX, -FLT_MAX, -FLT_MAX};

size_t chunks_for(size_t sprites) {
    return (sprites + SpriteList::chunk_size - 1) / SpriteList::chunk_size;
}

} // namespace

SpriteList::SpriteList(Context context, RegionTable& table, Looks& looks)
    : _context(context), _gpu(context.require<sconce_gpu>()),
      _materials(context.require<sconce_materials>()), _table(table), _looks(looks), _words(_gpu) {}

void SpriteList::set_style(const sconce_sprite_style* style) {
    const Look look = _looks.read(style, "sprite");
    if (look.style.override_count != 0) {
        misuse("a list takes its overrides from override_list, not from its style");
    }

    const bool new_layout = _material_revision != _looks.revision() ||
                            look.style.material.id != _look.style.material.id;
    if (new_layout) {
        _material_revision = _looks.revision();
        _overrides.bind(_looks.layout_of(look.style.material));
    }
    if (new_layout || look.maps != _look.maps || look.style.layers != _look.style.layers ||
        look.expand != _look.expand || look.slices() != _look.slices()) {
        mark_changed(0, size());
    }
    _material = hold(_materials, look.style.material);
    _look = look;
}

void SpriteList::set_override(size_t first, size_t count, const sconce_override& given) {
    if (first > size() || count > size() - first) {
        misuse(
            fmt::format("{} sprites from {} on are not all in a list of {}", count, first, size()));
    }
    review();
    _overrides.set(first, count, given, _looks.layout_of(_material));
    mark_changed(first, first + count);
}

void SpriteList::update(size_t first, const Strided<sconce_sprite>& sprites) {
    if (first > size()) {
        misuse(fmt::format("sprite {} is past the end of a list of {}", first, size()));
    }
    check_sprite_count(first, sprites.size());

    const size_t end = first + sprites.size();
    _sprites.resize(std::max(size(), end));
    _chunks.resize(chunks_for(size()));
    for (size_t index = 0; index < sprites.size(); ++index) {
        _sprites[first + index] = sprites[index];
    }
    mark_changed(first, end);
    drop_stale(first, end);
}

/// A sprite whose texture is stale keeps its index, and is put where it is always culled.
void SpriteList::drop_stale(size_t first, size_t end) {
    const auto& textures = _context.require<sconce_textures>();
    std::unordered_set<uint64_t> stale;
    uint64_t last_live = 0;

    for (sconce_sprite& sprite : std::span(_sprites).subspan(first, end - first)) {
        const uint64_t id = sprite.texture.id;
        const std::span<const TextureEntry> known = _table.cache(_look.maps);
        if (id == 0 || id == last_live || known[entry_index(id, known.size())].id == id) {
            continue;
        }

        uint32_t side = 0;
        if (!stale.contains(id) &&
            textures.pixel_size(textures.self, {id}, &side, &side) == SCONCE_OK) {
            last_live = id;
        } else {
            stale.insert(id);
            sprite = {.x = NAN};
        }
    }
    check(stale.empty() ? SCONCE_OK : SCONCE_STALE);
}

void SpriteList::truncate(size_t count) {
    if (count < size()) {
        _sprites.resize(count);
        _chunks.resize(chunks_for(count));
        _overrides.truncate(count);
        _overrides.bind(_looks.layout_of(_material));
        mark_changed(count / chunk_size * chunk_size, count);
    }
}

void SpriteList::mark_changed(size_t first, size_t end) {
    for (size_t chunk = first / chunk_size; first < end && chunk < chunks_for(end); ++chunk) {
        _chunks[chunk].changed = true;
        _any_changed = true;
    }
}

void SpriteList::review() {
    set_style(&_look.style);
    if (_table_revision == _table.revision()) {
        return;
    }

    const auto retired = [this](uint32_t row) {
        return _table.retired_since(row, _table_revision);
    };
    for (Chunk& chunk : _chunks) {
        chunk.changed = chunk.changed || std::any_of(chunk.rows.begin(), chunk.rows.end(), retired);
        _any_changed = _any_changed || chunk.changed;
    }
    _table_revision = _table.revision();
}

sconce_status SpriteList::upload(uint32_t device_generation) {
    if (_chunks.size() > _chunk_capacity) {
        const size_t capacity = std::max(_chunks.size(), _chunk_capacity * 3 / 2);
        _buffer = own(_gpu, _gpu.create_buffer, _gpu.destroy_buffer,
                      capacity * chunk_size * sizeof(SpriteRecord));
        _chunk_capacity = capacity;
        _device_generation = 0;
    }
    const bool new_room = _words_each != _overrides.words_each();
    _words_each = _overrides.words_each();
    if (std::exchange(_device_generation, device_generation) != device_generation || new_room) {
        mark_changed(0, size());
    }

    if (!_any_changed) {
        return SCONCE_OK;
    }

    const ScopedEntry entry(_gpu);
    _words.resize(1);
    if (_look.sliced() || _words_each != 0) {
        _words.append(_look.slices());
        _words.resize(overrides_word + _chunks.size() * chunk_size * _words_each);
        _words.upload();
    }

    RunPacker packer(_context, _table, _look, true);
    for (size_t index = 0; index < _chunks.size(); ++index) {
        if (_chunks[index].changed) {
            pack_chunk(index, packer);
        }
    }
    _words.upload();
    _any_changed = false;
    return packer.status();
}

void SpriteList::pack_chunk(size_t index, RunPacker& packer) {
    const size_t first = index * chunk_size;
    Chunk& chunk = _chunks[index];

    const PackJob job{.sprites = reinterpret_cast<const std::byte*>(&_sprites[first]),
                      .stride = sizeof(sconce_sprite),
                      .count = std::min(chunk_size, size() - first),
                      .layers = _look.style.layers,
                      .bounds = everywhere,
                      .shape = _look.sliced() ? slices_word : 0,
                      .overrides = _words_each != 0
                                       ? static_cast<uint32_t>(overrides_word + first * _words_each)
                                       : 0,
                      .override_words = _words_each,
                      .expand = greatest_expansion(first)};

    // The records that no sprite fills have no area, so a draw may run across them.
    std::array<SpriteRecord, chunk_size> records{};
    std::array<uint32_t, chunk_size> indices{};
    chunk.runs.clear();
    const size_t written =
        packer.pack(job, _overrides.mask(), {records.data(), indices.data(), first, chunk.runs});
    for (size_t record = 0; _words_each != 0 && record < written; ++record) {
        _overrides.write(first + indices[record],
                         _words.change(records[record].overrides, _words_each));
    }
    check(_gpu.write_buffer(_gpu.self, _buffer, first * sizeof(SpriteRecord), records.data(),
                            sizeof records));

    chunk.bounds = nowhere;
    chunk.rows.clear();
    for (const SpriteRecord& record : std::span(records).first(written)) {
        const std::array<float, 4> box = bounds_of(record);
        chunk.bounds = {std::min(chunk.bounds[0], box[0]), std::min(chunk.bounds[1], box[1]),
                        std::max(chunk.bounds[2], box[2]), std::max(chunk.bounds[3], box[3])};

        const uint32_t row = record.row_and_flags >> 8;
        if (std::find(chunk.rows.begin(), chunk.rows.end(), row) == chunk.rows.end()) {
            chunk.rows.push_back(row);
        }
    }
    for (const Run& run : chunk.runs) {
        chunk.bounds = grown(chunk.bounds, run.needs.overhang);
    }
    chunk.changed = false;
}

float SpriteList::greatest_expansion(size_t first) const {
    float greatest = _look.expand;
    std::array<uint32_t, 1 + 4 * SCONCE_MAX_INSTANCE_PARAMETERS> words{};
    for (size_t sprite = first;
         _look.expand_instance != SCONCE_NOT_INSTANCE && sprite < first + chunk_size; ++sprite) {
        _overrides.write(sprite, words.data());
        greatest =
            std::max(greatest, expansion_of(words.data(), _look, _looks.layout_of(_material)));
    }
    return greatest;
}

} // namespace sconce::render2d
