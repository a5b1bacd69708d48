#include "region_table.hpp"

#include <fmt/core.h>

#include <cmath>

namespace sconce::render2d {

RegionTable::RegionTable(Context context)
    : _textures(context.require<sconce_textures>()), _texels(context.require<sconce_texels>()),
      _atlas(context),
      _image(context.require<sconce_gpu>(), "sconce_regions", SCONCE_FORMAT_RGBA32F) {
    _usual_pages.fill(no_page);
    number_of(_usual_pages);
}

uint32_t RegionTable::column_of(std::string_view channel) {
    const auto found = std::find(_channels.begin(), _channels.end(), channel);
    if (found != _channels.end()) {
        return static_cast<uint32_t>(found - _channels.begin()) + 1;
    }
    if (_channels.size() + 1 == column_count) {
        fail({.code = "SCN020",
              .message =
                  fmt::format("'{}' is one more than the {} channel names that shaders may use",
                              channel, _channels.size()),
              .status = SCONCE_TOO_LARGE});
    }

    _channels.emplace_back(channel);
    for (uint32_t row = 0; row < _rows.size(); ++row) {
        retire(row);
    }
    return static_cast<uint32_t>(_channels.size());
}

std::span<const TextureEntry> RegionTable::cache(const Maps& maps) const {
    static constexpr std::array<TextureEntry, 1> empty{};
    const auto found = _lookups.find(maps);
    return found != _lookups.end() ? std::span(found->second.cache) : empty;
}

std::array<float, 2> RegionTable::natural_size(sconce_texture texture) const {
    const std::span<const TextureEntry> known = cache({});
    if (const TextureEntry& entry = known[entry_index(texture.id, known.size())];
        entry.id == texture.id) {
        return entry.natural_size;
    }
    if (texture.id == 0) {
        return {1, 1};
    }

    const auto [width, height] = source_size(texture);
    return {width / natural_texels_per_unit, height / natural_texels_per_unit};
}

std::array<float, 2> RegionTable::source_size(sconce_texture texture) const {
    uint32_t width = 0;
    uint32_t height = 0;
    check(_textures.pixel_size(_textures.self, texture, &width, &height));
    return {static_cast<float>(width), static_cast<float>(height)};
}

TextureEntry RegionTable::resolve(sconce_texture texture, const Maps& maps) {
    const auto lookup = _lookups.find(maps);
    const bool known =
        lookup != _lookups.end() && lookup->second.row_by_texture.contains(texture.id);
    if (const auto refused = _refused.find(texture.id); !known && refused != _refused.end()) {
        check(refused->second);
    }

    try {
        const uint32_t row =
            known ? lookup->second.row_by_texture.at(texture.id) : add_row(texture, maps);
        put_in_cache(_lookups.at(maps), _rows[row].entry);
        return _rows[row].entry;
    } catch (const Failure& failure) {
        if (failure.status() != SCONCE_STALE) {
            _refused[texture.id] = failure.status();
        }
        throw;
    }
}

/// Two entries that want one place make the cache grow, as far as its rows are worth the memory.
void RegionTable::put_in_cache(Lookup& lookup, const TextureEntry& entry) const {
    constexpr size_t most_places_for_a_row = 64;
    std::vector<TextureEntry>& cache = lookup.cache;

    const uint64_t occupant = cache[entry_index(entry.id, cache.size())].id;
    if (occupant != entry.id && occupant != TextureEntry().id &&
        cache.size() < most_places_for_a_row * lookup.row_by_texture.size()) {
        cache.assign(2 * cache.size(), {});
        for (const auto& [id, row] : lookup.row_by_texture) {
            cache[entry_index(id, cache.size())] = _rows[row].entry;
        }
    }
    cache[entry_index(entry.id, cache.size())] = entry;
}

sconce_texture RegionTable::texture_in(sconce_texture picture, const Maps& maps,
                                       uint32_t column) const {
    sconce_texture found = picture;
    if (column > 0) {
        check(_texels.channel(_texels.self, picture, _channels[column - 1].c_str(), {maps[column]},
                              &found));
    }
    return found;
}

uint32_t RegionTable::add_row(sconce_texture texture, const Maps& maps) {
    const sconce_texture picture = texture.id != 0 ? texture : white();
    RowTexels texels;
    std::array<float, 2> finest{1, 1};
    std::vector<uint64_t> depends_on;
    PageSet pages{};
    pages.fill(no_page);

    TextureEntry entry{.id = texture.id, .one_size = true};
    for (uint32_t column = 0; column <= _channels.size(); ++column) {
        const sconce_texture found = texture_in(picture, maps, column);
        if (maps[column] != 0) {
            depends_on.push_back(maps[column]);
        }
        if (found.id == 0) {
            continue;
        }

        const Region& region = _atlas.admit(found);
        const auto [width, height] = source_size(found);
        texels.regions[column] = {region.area,
                                  {static_cast<float>(region.top_level), 1, width, height}};
        const std::array size{region.area[2], std::abs(region.area[3])};
        entry.one_size = entry.one_size && (column == 0 || size == finest);
        finest = {std::max(finest[0], size[0]), std::max(finest[1], size[1])};
        if (column == 0) {
            entry.row_bits =
                (region.nearest ? nearest_region_flag : 0) | (region.repeats ? repeats_flag : 0);
        }
        pages[column] = region.page;
        depends_on.push_back(found.id);
        entry.columns |= static_cast<uint8_t>(1U << column);
    }

    if (_free_rows.empty()) {
        _free_rows.push_back(static_cast<uint32_t>(_rows.size()));
        _rows.emplace_back();
        _row_texels.emplace_back();
    }
    const uint32_t row = _free_rows.back();
    _free_rows.pop_back();

    texels.core = _atlas.core_of(picture);
    entry.opaque_share = texels.core.coverage();
    entry.row_bits |= row << 8;
    entry.page_set = number_of(pages) & 0xFFFFFF;
    entry.natural_size = natural_size(texture);
    entry.texel_size = {1 / finest[0], 1 / finest[1]};

    for (const uint64_t id : depends_on) {
        _rows_by_dependency.emplace(id, row);
    }
    _rows[row] = {entry, maps, std::move(depends_on), _rows[row].retired_at};
    _lookups[maps].row_by_texture[texture.id] = row;
    _row_texels[row] = texels;
    _first_changed = std::min<size_t>(_first_changed, row);
    return row;
}

uint32_t RegionTable::number_of(PageSet pages) {
    for (size_t column = 0; column < column_count; ++column) {
        uint32_t& usual = _usual_pages[column];
        if (usual == no_page && pages[column] != no_page && _atlas.page(pages[column]).shared) {
            usual = pages[column];
        }
        pages[column] = pages[column] == usual ? no_page : pages[column];
    }

    const auto [found, added] =
        _page_set_numbers.emplace(pages, static_cast<uint32_t>(_page_sets.size()));
    if (added) {
        _page_sets.push_back(pages);
    }
    return found->second;
}

uint32_t RegionTable::page_in(uint32_t page_set, uint32_t column) const {
    const uint32_t page = _page_sets[page_set][column];
    return page != no_page ? page : _usual_pages[column];
}

PageImage RegionTable::page(uint32_t index) const {
    return index != no_page ? _atlas.page(index) : PageImage{};
}

void RegionTable::texture_changed(sconce_texture texture, uint32_t change, sconce_rect area) {
    if (change == SCONCE_TEXTURE_UPDATED) {
        _atlas.mark_updated(texture, area);
        drop_cores(texture);
        return;
    }
    if (change == SCONCE_TEXTURE_GONE || change == SCONCE_TEXTURE_REPLACED) {
        _atlas.retire(texture, _last_pass);
    }

    _refused.erase(texture.id);
    while (true) {
        const auto user = _rows_by_dependency.lower_bound({texture.id, 0});
        if (user == _rows_by_dependency.end() || user->first != texture.id) {
            return;
        }
        retire(user->second);
    }
}

void RegionTable::drop_cores(sconce_texture texture) {
    for (auto user = _rows_by_dependency.lower_bound({texture.id, 0});
         user != _rows_by_dependency.end() && user->first == texture.id; ++user) {
        const uint32_t row = user->second;
        if (_rows[row].entry.id == texture.id && _row_texels[row].core.diagonal != 0) {
            _row_texels[row].core = {};
            _first_changed = std::min<size_t>(_first_changed, row);
        }
    }
}

void RegionTable::retire(uint32_t row) {
    Row& retired = _rows[row];
    if (retired.depends_on.empty()) {
        return;
    }
    for (const uint64_t id : std::exchange(retired.depends_on, {})) {
        _rows_by_dependency.erase({id, row});
    }

    Lookup& lookup = _lookups.at(retired.maps);
    lookup.row_by_texture.erase(retired.entry.id);
    lookup.cache[entry_index(retired.entry.id, lookup.cache.size())] = {};
    if (lookup.row_by_texture.empty()) {
        _lookups.erase(retired.maps);
    }

    retired.retired_at = ++_revision;
    _retired_rows.emplace_back(_last_pass, row);
}

uint64_t RegionTable::open_pass() {
    check(_texels.pin(_texels.self, &_last_pass));
    _open_passes.push_back(_last_pass);
    reclaim();
    return _last_pass;
}

void RegionTable::close_pass(uint64_t pass) {
    std::erase(_open_passes, pass);
    reclaim();
    check(_texels.unpin(_texels.self, pass));
}

void RegionTable::reclaim() {
    const uint64_t oldest = _open_passes.empty() ? UINT64_MAX : _open_passes.front();
    std::erase_if(_retired_rows, [&](const auto& entry) {
        if (entry.first < oldest) {
            _free_rows.push_back(entry.second);
        }
        return entry.first < oldest;
    });
    _atlas.reclaim(oldest);
}

void RegionTable::upload(uint32_t device_generation) {
    _atlas.upload(device_generation);

    if (std::exchange(_device_generation, device_generation) != device_generation) {
        _first_changed = 0;
    }
    if (_first_changed < _row_texels.size()) {
        _image.write(std::as_bytes(std::span(_row_texels)), 16 * _first_changed);
    }
    _first_changed = SIZE_MAX;
    _image.bind();
}

sconce_texture RegionTable::white() {
    if (!_white) {
        // One unit across, so that a shader's texels are of the usual size on it.
        constexpr auto side = static_cast<uint32_t>(natural_texels_per_unit);
        const sconce_texture_desc desc{.width = side, .height = side, .name = "white"};
        const std::vector<uint8_t> texels(size_t{4} * side * side, 255);
        _white = own(_textures, _textures.create, _textures.release, &desc, texels.data(),
                     texels.size());
    }
    return _white;
}

} // namespace sconce::render2d
