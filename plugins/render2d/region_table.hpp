#pragma once

#include "atlas.hpp"
#include "packing.hpp"

#include <sconce/cpp/drawing.hpp>

#include <map>

namespace sconce::render2d {

/// Column 0 is a sprite's picture, and each other is a channel that some shader has asked for.
inline constexpr size_t column_count = 7;

/// By column, the ids of the maps that a material puts in place of textures' own, or 0.
using Maps = std::array<uint64_t, column_count>;

/// Gives each texture that sprites use a row of regions, which the vertex stage reads. A record
/// holds only the row, so it stays good when a page grows.
class RegionTable {
public:
    explicit RegionTable(Context context);

    /// Fails past the last column.
    uint32_t column_of(std::string_view channel);

    /// Makes the row if there is none, and puts its entry in its place in `cache(maps)`. A texture
    /// that the device cannot take is reported only the first time.
    TextureEntry resolve(sconce_texture texture, const Maps& maps);
    /// Good until the next call that is not const.
    [[nodiscard]] std::span<const TextureEntry> cache(const Maps& maps) const;

    /// What `SCONCE_NATURAL_SIZE` comes to.
    [[nodiscard]] std::array<float, 2> natural_size(sconce_texture texture) const;

    void texture_changed(sconce_texture texture, uint32_t change, sconce_rect area);

    /// Rows and places that are retired between these are not given to others until the pass
    /// closes.
    uint64_t open_pass();
    void close_pass(uint64_t pass);

    /// Grows whenever a row is retired.
    [[nodiscard]] uint64_t revision() const { return _revision; }
    [[nodiscard]] bool retired_since(uint32_t row, uint64_t revision) const {
        return _rows[row].retired_at > revision;
    }

    /// Brings the pages and the table up to date, and binds the table.
    void upload(uint32_t device_generation);

    /// The index of the page to bind for a column, or `no_page`.
    [[nodiscard]] uint32_t page_in(uint32_t page_set, uint32_t column) const;
    [[nodiscard]] PageImage page(uint32_t index) const;
    static constexpr uint32_t no_page = UINT32_MAX;

private:
    /// By column. `no_page` stands for the column's usual page, which is also what a texture
    /// without that channel gets, so that most scenes have only one set.
    using PageSet = std::array<uint32_t, column_count>;

    struct RegionTexels {
        std::array<float, 4> area;
        std::array<float, 4> traits;
    };

    /// 16 texels.
    struct RowTexels {
        std::array<RegionTexels, column_count> regions{};
        OpaqueCore core;
        std::array<float, 2> padding{};
    };

    struct Row {
        TextureEntry entry;
        Maps maps{};
        std::vector<uint64_t> depends_on; ///< Empty unless the row is in use.
        uint64_t retired_at = 0;
    };

    struct Lookup {
        std::unordered_map<uint64_t, uint32_t> row_by_texture;
        std::vector<TextureEntry> cache = std::vector<TextureEntry>(16);
    };

    [[nodiscard]] std::array<float, 2> source_size(sconce_texture texture) const;
    uint32_t add_row(sconce_texture texture, const Maps& maps);
    sconce_texture texture_in(sconce_texture picture, const Maps& maps, uint32_t column) const;
    uint32_t number_of(PageSet pages);
    void put_in_cache(Lookup& lookup, const TextureEntry& entry) const;
    void drop_cores(sconce_texture texture);
    void retire(uint32_t row);
    void reclaim();
    sconce_texture white();

    const sconce_textures& _textures;
    const sconce_texels& _texels;
    Atlas _atlas;
    Owned<sconce_texture> _white;
    std::vector<std::string> _channels;

    std::vector<Row> _rows;
    std::vector<uint32_t> _free_rows;
    /// Each with the last pass that was opened before.
    std::vector<std::pair<uint64_t, uint32_t>> _retired_rows;
    std::map<Maps, Lookup> _lookups;
    std::set<std::pair<uint64_t, uint32_t>> _rows_by_dependency;
    std::unordered_map<uint64_t, sconce_status> _refused;
    uint64_t _revision = 0;
    uint64_t _last_pass = 0;
    std::vector<uint64_t> _open_passes; ///< The oldest first.

    PageSet _usual_pages{};
    std::vector<PageSet> _page_sets;
    std::map<PageSet, uint32_t> _page_set_numbers;

    std::vector<RowTexels> _row_texels;
    size_t _first_changed = SIZE_MAX;
    DataImage _image;
    uint32_t _device_generation = 0;
};

} // namespace sconce::render2d
