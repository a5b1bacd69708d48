#include "atlas.hpp"

#include <algorithm>
#include <utility>

namespace sconce::render2d {
namespace {

constexpr uint32_t largest_page_side = 8192;

/// A block past these would double a page to hold it, and waste most of what that adds.
constexpr int64_t largest_block_side = 4096;
constexpr int64_t largest_block_area = int64_t{2560} * 2560;

sconce_rect around(sconce_rect a, sconce_rect b) {
    const int32_t left = std::min(a.x, b.x);
    const int32_t top = std::min(a.y, b.y);
    return {left, top, std::max(a.x + a.width, b.x + b.width) - left,
            std::max(a.y + a.height, b.y + b.height) - top};
}

} // namespace

Atlas::Atlas(Context context)
    : _gpu(context.require<sconce_gpu>()), _device(context.require<sconce_device>()),
      _texels(context.require<sconce_texels>()) {}

const Region& Atlas::admit(sconce_texture texture) {
    if (const auto known = _residents.find(texture.id); known != _residents.end()) {
        return known->second.region;
    }

    Resident resident;
    check(_texels.describe(_texels.self, texture, &resident.texels));
    resident.padding = padding_for(resident.texels.desc);
    resident.region.nearest = resident.texels.desc.filter == SCONCE_FILTER_NEAREST;

    resident.region.repeats = resident.texels.desc.wrap == SCONCE_WRAP_REPEAT;

    sconce_device_info device;
    check(_device.describe(_device.self, &device));
    const auto max_side = static_cast<int32_t>(
        std::min(largest_page_side, 1U << (full_level_count(device.max_image_side, 1) - 1)));

    const int64_t width = resident.padding.width;
    const int64_t height = resident.padding.height;
    const bool own_levels = (resident.texels.desc.flags & SCONCE_TEXTURE_OWN_LEVELS) != 0;
    if (resident.texels.pixels != nullptr && !own_levels && width * height <= largest_block_area &&
        std::max(width, height) <= std::min<int64_t>(largest_block_side, max_side)) {
        place_on_shared_page(resident, max_side);
    } else {
        place_alone(texture, resident);
    }

    _unwritten[texture.id] = resident.padding.whole();
    return (_residents[texture.id] = resident).region;
}

void Atlas::place_on_shared_page(Resident& resident, int32_t max_side) {
    const sconce_texture_desc& desc = resident.texels.desc;
    const Padding& padding = resident.padding;

    for (size_t tried = 0;; ++tried) {
        if (tried == _shared_pages.size()) {
            _shared_pages.push_back(add_page({.image = {.shared = true},
                                              .format = desc.format,
                                              .layout = PageLayout(max_side)}));
        }

        Page& page = _pages[_shared_pages[tried]];
        if (page.format != desc.format) {
            continue;
        }
        if (const auto block = page.layout.place(padding.width, padding.height, padding.border)) {
            resident.block = *block;
            resident.region.page = _shared_pages[tried];
            break;
        }
    }

    resident.region.top_level = padding.top_level;
    resident.region.area = {static_cast<float>(resident.block.x + padding.border),
                            static_cast<float>(resident.block.y + padding.border),
                            static_cast<float>(desc.width), static_cast<float>(desc.height)};
}

void Atlas::place_alone(sconce_texture texture, Resident& resident) {
    const sconce_texture_desc& desc = resident.texels.desc;
    PageImage image{.width = desc.width,
                    .height = desc.height,
                    .repeats = desc.wrap == SCONCE_WRAP_REPEAT,
                    .encoded = (desc.flags & SCONCE_TEXTURE_ENCODED) != 0,
                    .straight = (desc.flags & SCONCE_TEXTURE_PREMULTIPLIED) == 0};
    check(_texels.image(_texels.self, texture, &image.image));

    const auto width = static_cast<float>(desc.width);
    const auto height = static_cast<float>(desc.height);
    const bool upward = (desc.flags & SCONCE_TEXTURE_BOTTOM_UP) != 0;
    resident.region.page = add_page({.image = image});
    resident.region.area = {0, upward ? height : 0, width, upward ? -height : height};
    resident.region.top_level = desc.levels - 1;
}

uint32_t Atlas::add_page(Page page) {
    if (_free_pages.empty()) {
        _pages.emplace_back();
        _free_pages.push_back(static_cast<uint32_t>(_pages.size() - 1));
    }

    const uint32_t index = _free_pages.back();
    _free_pages.pop_back();
    _pages[index] = std::move(page);
    return index;
}

const OpaqueCore& Atlas::core_of(sconce_texture texture) {
    Resident& resident = _residents.at(texture.id);
    return resident.core ? *resident.core
                         : resident.core.emplace(find_opaque_core(resident.texels));
}

void Atlas::mark_updated(sconce_texture texture, sconce_rect area) {
    const auto found = _residents.find(texture.id);
    if (found == _residents.end()) {
        return;
    }

    Resident& resident = found->second;
    resident.core = OpaqueCore{};
    const sconce_rect part = part_of_block(area, resident.texels.desc, resident.padding);
    sconce_rect& unwritten = _unwritten.try_emplace(texture.id, part).first->second;
    unwritten = around(unwritten, part);
}

void Atlas::retire(sconce_texture texture, uint64_t last_pass) {
    auto resident = _residents.extract(texture.id);
    if (!resident) {
        return;
    }

    const uint64_t key = ++_retirements;
    _retired.emplace_back(key, last_pass);
    resident.key() = key;
    resident.mapped().retired = true;
    _residents.insert(std::move(resident));
    if (const auto unwritten = _unwritten.extract(texture.id)) {
        _unwritten[key] = unwritten.mapped();
    }
}

void Atlas::reclaim(uint64_t oldest_open_pass) {
    for (; !_retired.empty() && _retired.front().second < oldest_open_pass; _retired.pop_front()) {
        const uint64_t id = _retired.front().first;
        const Resident resident = _residents.extract(id).mapped();
        _unwritten.erase(id);

        Page& page = _pages[resident.region.page];
        if (!page.image.shared) {
            _free_pages.push_back(resident.region.page);
            continue;
        }

        page.layout.remove(resident.block);
        if (page.layout.empty()) {
            page.owned = {};
        }
    }
}

bool Atlas::fit_image(Page& page) const {
    const sconce_rect used = page.layout.used();
    if (page.layout.empty() || (page.owned && std::cmp_less_equal(used.width, page.image.width) &&
                                std::cmp_less_equal(used.height, page.image.height))) {
        return false;
    }

    // Most pages never outgrow their first image, so it is cut to fit. One that does takes the
    // layout's whole size, as each new image means writing every block again.
    const auto side = [&](int32_t in_use, int32_t whole) -> uint32_t {
        constexpr int32_t step = PageLayout::first_side;
        return page.owned ? whole : (in_use + step - 1) / step * step;
    };
    const uint32_t width = side(used.width, page.layout.width());
    const uint32_t height = side(used.height, page.layout.height());

    const sconce_image_desc desc{
        .format = page.format, .width = width, .height = height, .levels = page_levels};
    page.owned = {};
    page.owned = own(_gpu, _gpu.create_image, _gpu.destroy_image, &desc);
    page.image = {.image = page.owned, .width = width, .height = height, .shared = true};
    return true;
}

void Atlas::upload(uint32_t device_generation) {
    const auto mark_all = [this](auto&& chosen) {
        for (const auto& [id, resident] : _residents) {
            if (chosen(resident)) {
                _unwritten[id] = resident.padding.whole();
            }
        }
    };

    if (std::exchange(_device_generation, device_generation) != device_generation) {
        mark_all([](const Resident&) { return true; });
    }
    for (const uint32_t index : _shared_pages) {
        if (fit_image(_pages[index])) {
            mark_all([index](const Resident& resident) { return resident.region.page == index; });
        }
    }

    while (!_unwritten.empty()) {
        const auto next = _unwritten.extract(_unwritten.begin());
        write({next.key()}, _residents.at(next.key()), next.mapped());
    }
}

void Atlas::write(sconce_texture texture, const Resident& resident, sconce_rect part) const {
    const PageImage& page = _pages[resident.region.page].image;
    if (!page.shared) {
        // Asking for a texture's image brings it up to date.
        sconce_image image{};
        check(resident.retired ? SCONCE_OK : _texels.image(_texels.self, texture, &image));
        return;
    }

    const sconce_texture_desc& desc = resident.texels.desc;
    Bitmap block = pad(resident.texels, resident.padding, part);
    if (desc.role == SCONCE_ROLE_COLOR && (desc.flags & SCONCE_TEXTURE_PREMULTIPLIED) == 0) {
        premultiply(block.pixels, desc.format);
    }
    for (uint32_t level = 0; level <= resident.padding.top_level; ++level) {
        if (level > 0) {
            block = next_level(block, desc.format, desc.role);
        }
        const sconce_rect area{(resident.block.x + part.x) >> level,
                               (resident.block.y + part.y) >> level, part.width >> level,
                               part.height >> level};
        check(_gpu.write_image(_gpu.self, page.image, level, area, block.pixels.data(),
                               block.pixels.size()));
    }
}

} // namespace sconce::render2d
