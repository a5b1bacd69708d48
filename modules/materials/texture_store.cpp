#include "texture_store.hpp"

#include <sconce/cpp/pixels.hpp>
#include <sconce/texels.h>

#include <fmt/core.h>

#include <algorithm>

namespace sconce::materials {
namespace {

sconce_texture own_channel(const Texture& texture, std::string_view channel) {
    const auto found = texture.channels.find(channel);
    return found != texture.channels.end() ? found->second : sconce_texture{};
}

/// Points a frame at its part of the sheet's texels, or at a clear one if the sheet has lost it.
void cut(Texture& frame, const Texture& sheet) {
    static constexpr std::array<uint8_t, 4> clear_texel{};

    frame.name = frame.frame_name.empty() ? sheet.name : sheet.name + "#" + frame.frame_name;
    frame.desc = sheet.desc;
    if (const std::optional<sconce_rect> area = area_in(sheet, frame)) {
        frame.area = *area;
        frame.desc.width = area->width;
        frame.desc.height = area->height;
        frame.desc.levels = sheet.desc.levels > 1 ? full_level_count(area->width, area->height) : 1;
        frame.row_bytes = sheet.row_bytes;
        frame.texels = sheet.texels.subspan(area->y * sheet.row_bytes + area->x * size_t{4});
        return;
    }

    frame.desc = {.width = 1,
                  .height = 1,
                  .role = sheet.desc.role,
                  .format = sheet.has_pixels() ? sheet.desc.format : SCONCE_FORMAT_RGBA8,
                  .flags = SCONCE_TEXTURE_PREMULTIPLIED};
    frame.row_bytes = clear_texel.size();
    frame.texels = clear_texel;
}

Texture::FrameKey key_of(const Texture& frame) {
    return {frame.frame_name, frame.area.x, frame.area.y, frame.area.width, frame.area.height};
}

/// Where a frame lies in a map that is its sheet at some scale. A map of the frame's own size is
/// taken to be for the frame alone.
std::optional<sconce_rect> same_part_of(const Texture& map, const Texture& frame,
                                        const Texture& sheet) {
    const int64_t width = map.desc.width;
    const int64_t height = map.desc.height;
    const bool like_sheet = width * sheet.desc.height == height * sheet.desc.width;
    const bool frame_sized =
        width == frame.area.width && height == frame.area.height && width != sheet.desc.width;
    if (!map.has_pixels() || !like_sheet || frame_sized) {
        return std::nullopt;
    }

    const auto scaled = [&](int64_t place) {
        return static_cast<int32_t>(place * width / sheet.desc.width);
    };
    const auto& [x, y, across, down] = frame.area;
    const sconce_rect area{scaled(x), scaled(y), scaled(x + across) - scaled(x),
                           scaled(y + down) - scaled(y)};
    return contains(map, area) ? std::optional(area) : std::nullopt;
}

/// What `area` has of a frame, from the frame's corner.
sconce_rect within(sconce_rect area, sconce_rect frame) {
    const int32_t left = std::max(area.x - frame.x, 0);
    const int32_t top = std::max(area.y - frame.y, 0);
    return {left, top, std::min(area.x + area.width - frame.x, frame.width) - left,
            std::min(area.y + area.height - frame.y, frame.height) - top};
}

void drop_image(Texture& texture) {
    texture.own_image = {};
    texture.uploaded_generation = 0;
}

} // namespace

void await_change(Context context, sconce_asset asset, const Origin& origin) {
    const auto& assets = context.require<sconce_assets>();
    const sconce_origin place = origin.view();
    check(assets.await_change(assets.self, asset, &place));
}

sconce_texture TextureStore::add(Texture texture) {
    const sconce_asset asset = texture.asset;
    const sconce_texture handle = _pool.add(std::move(texture));
    if (asset.id != 0) {
        _by_asset[asset.id] = handle;
    }
    return handle;
}

sconce_texture TextureStore::find(sconce_asset asset) const {
    const auto found = _by_asset.find(asset.id);
    return found != _by_asset.end() ? found->second : sconce_texture{};
}

sconce_texture TextureStore::sheet_of(sconce_texture texture) const {
    const sconce_texture sheet = _pool[texture].sheet;
    return sheet.id != 0 ? sheet : texture;
}

void TextureStore::retain(sconce_texture texture) {
    Texture& held = _pool[texture];
    ++held.holds;
    if (held.sheet.id != 0) {
        retain(held.sheet);
    }
}

void TextureStore::release(sconce_texture texture) {
    const sconce_texture sheet = _pool[texture].sheet;
    drop_hold(texture);
    if (sheet.id != 0) {
        drop_hold(sheet);
    }
}

void TextureStore::drop_hold(sconce_texture texture) {
    Texture& held = _pool[texture];
    if (--held.holds > 0) {
        return;
    }

    announce(texture, SCONCE_TEXTURE_GONE);
    if (Texture* sheet = _pool.find(held.sheet)) {
        const auto [first, end] = sheet->frames.equal_range(key_of(held));
        sheet->frames.erase(std::find_if(
            first, end, [&](const auto& entry) { return entry.second.id == texture.id; }));
    }
    destroy(texture);
}

void TextureStore::destroy(sconce_texture texture) {
    std::unique_ptr<Texture> gone = _pool.remove(texture);
    _by_asset.erase(gone->asset.get().id);
    for (const auto& [key, frame] : gone->frames) {
        if (_pool.find(frame) != nullptr) {
            destroy(frame);
        }
    }
    for (const uint64_t partner : gone->partners) {
        if (_pool.find({partner}) != nullptr) {
            drop_hold({partner});
        }
    }
    for (const auto& [name, map] : gone->channels) {
        release(map);
    }

    if (is_pinned()) {
        _pinned.emplace_back(_last_pin, std::move(gone));
    }
}

uint64_t TextureStore::pin() {
    note_drawn();
    return _pins.emplace_back(++_last_pin);
}

void TextureStore::unpin(uint64_t pin) {
    if (std::erase(_pins, pin) == 0) {
        misuse("there is no such pin to take out");
    }
    std::erase_if(_pinned, [this](const auto& entry) {
        return _pins.empty() || entry.first < _pins.front();
    });
}

sconce_texture TextureStore::frame(sconce_texture texture, sconce_rect area,
                                   const std::string& name) {
    const Texture& whole = _pool[texture];
    if (!contains(whole, area)) {
        fail({.code = "TEX010",
              .message = fmt::format("a frame of {} x {} at {}, {} is not within '{}', of {} x {}",
                                     area.width, area.height, area.x, area.y, whole.name,
                                     whole.desc.width, whole.desc.height)});
    }
    if (!whole.has_pixels()) {
        fail(
            {.code = "TEX010",
             .message = fmt::format("'{}' has no pixels in memory to cut a frame from", whole.name),
             .fix = "Give the sheet as a file or as plain pixels.",
             .status = SCONCE_UNSUPPORTED});
    }
    area.x += whole.area.x;
    area.y += whole.area.y;

    const sconce_texture handle = sheet_of(texture);
    Texture& sheet = _pool[handle];
    Texture frame{.holds = 0, .sheet = handle, .area = area, .frame_name = name};
    const Texture::FrameKey key = key_of(frame);
    if (const auto known = sheet.frames.find(key); known != sheet.frames.end()) {
        return known->second;
    }
    cut(frame, sheet);
    return sheet.frames.emplace(key, _pool.add(std::move(frame)))->second;
}

void TextureStore::replace(sconce_texture sheet, Texture next) {
    announce(sheet, SCONCE_TEXTURE_REPLACED);

    Texture& target = _pool[sheet];
    target.name = std::move(next.name);
    target.desc = next.desc;
    target.texels = next.texels;
    target.row_bytes = next.row_bytes;
    target.named_areas = std::move(next.named_areas);
    target.frame_order = std::move(next.frame_order);
    drop_image(target);

    for (const auto& [key, handle] : std::exchange(target.frames, {})) {
        Texture& frame = _pool[handle];
        cut(frame, target);
        drop_image(frame);
        target.frames.emplace(key_of(frame), handle);
    }

    // Which frame of a map goes with a frame of its owner depends on the map's size and names.
    const auto is_in_sheet = [&](const auto& entry) {
        return sheet_of(entry.second).id == sheet.id;
    };
    _pool.each([&](sconce_texture handle, const Texture& owner) {
        if (std::any_of(owner.channels.begin(), owner.channels.end(), is_in_sheet)) {
            announce(handle, SCONCE_TEXTURE_RELINKED);
        }
    });
}

void TextureStore::await_change(sconce_texture texture, const Origin& origin) const {
    if (const Owned<sconce_asset>& asset = _pool[sheet_of(texture)].asset) {
        materials::await_change(_context, asset, origin);
    }
}

bool TextureStore::holds_through_channels(sconce_texture from, sconce_texture sheet) const {
    const auto leads_there = [&](const Texture& texture) {
        return std::any_of(
            texture.channels.begin(), texture.channels.end(),
            [&](const auto& entry) { return holds_through_channels(entry.second, sheet); });
    };

    const Texture& start = _pool[sheet_of(from)];
    return sheet_of(from).id == sheet.id || leads_there(start) ||
           std::any_of(start.frames.begin(), start.frames.end(),
                       [&](const auto& entry) { return leads_there(_pool[entry.second]); });
}

void TextureStore::set_channel(sconce_texture texture, std::string_view channel,
                               sconce_texture map) {
    link(texture, channel, map);
    _pool[texture].given_channels.emplace(channel);
}

void TextureStore::set_file_channels(sconce_texture texture, const Maps& maps) {
    const Texture& owner = _pool[texture];
    std::map<std::string, sconce_texture> wanted;
    for (const auto& [channel, map] : owner.channels) {
        wanted[channel] = {};
    }
    for (const auto& [channel, map] : maps) {
        wanted[channel] = map.get();
    }

    for (const auto& [channel, map] : wanted) {
        if (!owner.given_channels.contains(channel) && own_channel(owner, channel).id != map.id) {
            link(texture, channel, map);
        }
    }
}

void TextureStore::link(sconce_texture texture, std::string_view channel, sconce_texture map) {
    Texture& owner = _pool[texture];
    const sconce_texture old = own_channel(owner, channel);

    if (map.id != 0) {
        check_role(_pool[map], channel == "normal" ? SCONCE_ROLE_NORMAL : SCONCE_ROLE_DATA);
        if (holds_through_channels(map, sheet_of(texture))) {
            misuse(
                fmt::format("'{}' would be a channel of itself; make the map a texture of its own",
                            owner.name));
        }
        owner.channels[std::string(channel)] = map;
        retain(map);
    } else {
        owner.channels.erase(std::string(channel));
    }

    announce(texture, SCONCE_TEXTURE_RELINKED);
    if (old.id != 0) {
        release(old);
    }
}

sconce_texture TextureStore::channel(sconce_texture texture, std::string_view channel,
                                     sconce_texture map) {
    Texture& owner = _pool[texture];
    if (map.id != 0) {
        const Texture& given = _pool[map];
        const bool is_sheet = owner.sheet.id != 0 && given.sheet.id == 0;
        const sconce_texture matching = is_sheet ? partner(owner, map) : sconce_texture{};
        return matching.id != 0 || (is_sheet && !given.named_areas.empty()) ? matching : map;
    }

    const sconce_texture own = own_channel(owner, channel);
    if (own.id != 0 || owner.sheet.id == 0) {
        return own;
    }
    const sconce_texture sheets = own_channel(_pool[owner.sheet], channel);
    return sheets.id != 0 ? partner(owner, sheets) : sheets;
}

/// The frame of `map` that goes with a frame: by name where both have names, else by place.
sconce_texture TextureStore::partner(Texture& part, sconce_texture map) {
    const Texture& maps = _pool[map];
    sconce_texture found{};
    if (!part.frame_name.empty() && !maps.named_areas.empty()) {
        if (const auto named = maps.named_areas.find(part.frame_name);
            named != maps.named_areas.end()) {
            found = frame(map, named->second, named->first);
        }
    } else if (const auto area = same_part_of(maps, part, _pool[part.sheet])) {
        found = frame(map, *area);
    }

    if (found.id != 0 && part.partners.insert(found.id).second) {
        ++_pool[found].holds;
    }
    return found;
}

void TextureStore::announce(sconce_texture texture, uint32_t change, sconce_rect area) const {
    _context.each<sconce_texture_watcher>([&](const sconce_texture_watcher& watcher) {
        watcher.changed(watcher.self, texture, change, area);
        for (const auto& [key, frame] : _pool[texture].frames) {
            const sconce_rect part = within(area, _pool[frame].area);
            if (change != SCONCE_TEXTURE_UPDATED || (part.width > 0 && part.height > 0)) {
                watcher.changed(watcher.self, frame, change, part);
            }
        }
    });
}

} // namespace sconce::materials
