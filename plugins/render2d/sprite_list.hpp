#pragma once

#include "look.hpp"
#include "runs.hpp"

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

    SpriteList(Context context, RegionTable& table);

    /// `style.material` is not null.
    void set_style(const sconce_sprite_style& style);
    void update(size_t first, const Strided<sconce_sprite>& sprites);
    void truncate(size_t count);

    /// Finds the chunks that its material's maps or its textures have put out of date.
    void review();
    /// Packs and uploads the chunks that have changed. Sprites at fault are reported and left out.
    sconce_status upload(uint32_t device_generation);

    [[nodiscard]] const Look& look() const { return _look; }
    [[nodiscard]] size_t size() const { return _sprites.size(); }
    [[nodiscard]] std::span<const Chunk> chunks() const { return _chunks; }
    [[nodiscard]] sconce_buffer buffer() const { return _buffer; }

private:
    void mark_changed(size_t first, size_t end);
    void drop_stale(size_t first, size_t end);
    void pack_chunk(size_t index, RunPacker& packer);

    Context _context;
    const sconce_gpu& _gpu;
    const sconce_materials& _materials;
    RegionTable& _table;
    Look _look;
    Owned<sconce_material> _material;

    std::vector<sconce_sprite> _sprites;
    std::vector<Chunk> _chunks;
    bool _any_changed = false;
    uint64_t _table_revision = 0;
    Owned<sconce_buffer> _buffer;
    size_t _chunk_capacity = 0;
    uint32_t _device_generation = 0;
};

} // namespace sconce::render2d
