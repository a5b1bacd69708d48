#pragma once

#include "batcher.hpp"
#include "list_overrides.hpp"

#include <sconce/cpp/sized.hpp>

namespace sconce::render2d {

/// Sprites that stay on the device. They are packed, uploaded and culled a chunk at a time.
class SpriteList {
public:
    static constexpr size_t chunk_size = 256;

    struct Chunk {
        std::vector<Run> runs;
        std::array<float, 4> bounds{};
        std::vector<uint32_t> rows; ///< Of the region table, that its records name.
        bool changed = true;
    };

    SpriteList(Context context, RegionTable& table, Looks& looks);

    /// `style` may be null.
    void set_style(const sconce_sprite_style* style);
    void set_override(size_t first, size_t count, const sconce_override& given);
    void update(size_t first, const Strided<sconce_sprite>& sprites);
    void truncate(size_t count);

    /// Finds the chunks that its material or its textures have put out of date.
    void review();
    /// Packs and uploads the chunks that have changed. Sprites at fault are reported and left out.
    sconce_status upload(uint32_t device_generation);

    [[nodiscard]] const Look& look() const { return _look; }
    [[nodiscard]] size_t size() const { return _sprites.size(); }
    [[nodiscard]] std::span<const Chunk> chunks() const { return _chunks; }
    [[nodiscard]] Store store() const { return {_buffer, &_words}; }

private:
    void mark_changed(size_t first, size_t end);
    void drop_stale(size_t first, size_t end);
    void pack_chunk(size_t index, RunPacker& packer);
    /// Over the chunk that starts at sprite `first`.
    [[nodiscard]] float greatest_expansion(size_t first) const;

    Context _context;
    const sconce_gpu& _gpu;
    const sconce_materials& _materials;
    RegionTable& _table;
    Looks& _looks;
    Look _look;
    uint64_t _material_revision = 0;
    Owned<sconce_material> _material;

    std::vector<sconce_sprite> _sprites;
    ListOverrides _overrides;
    /// Word 0, the slices, then room for each sprite's overrides.
    Words _words;
    uint32_t _words_each = 0;
    std::vector<Chunk> _chunks;
    bool _any_changed = false;
    uint64_t _table_revision = 0;
    Owned<sconce_buffer> _buffer;
    size_t _chunk_capacity = 0;
    uint32_t _device_generation = 0;
};

} // namespace sconce::render2d
