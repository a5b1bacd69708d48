#include "texture_store.hpp"

#include "texture_frames.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace sconce::materials {
namespace {

sconce_texture own_channel(const Texture& texture, std::string_view channel) {
    const auto found = texture.channels.find(channel);
    return found != texture.channels.end() ? found->second : sconce_texture{};
}

/// What `area` has of a frame, from the frame's corner.
sconce_rect within(sconce_rect area, sconce_rect frame) {
    const int32_t left = std::max(area.x - frame.x, 0);
    const int32_t top = std::max(area.y - frame.y, 0);
    return {left, top, std::min(area.x + area.width - frame.x, frame.width) - left,
            std::min(area.y + area.height - frame.y, frame.height) - top};
}

uint32_t role_of(std::string_view channel) {
    return channel == "normal"     ? SCONCE_ROLE_NORMAL
           : channel == "emission" ? SCONCE_ROLE_EMISSION
                                   : SCONCE_ROLE_DATA;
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

std::shared_ptr<SharedAtlas> TextureStore::find_atlas(sconce_asset asset) const {
    const auto found = _atlases.find(asset.id);
    return found != _atlases.end() ? found->second.lock() : nullptr;
}

void TextureStore::add_atlas(const std::shared_ptr<SharedAtlas>& atlas) {
    std::erase_if(_atlases, [](const auto& entry) { return entry.second.expired(); });
    _atlases[atlas->asset.get().id] = atlas;
}

std::vector<sconce_texture> TextureStore::members_of(const SharedAtlas& atlas) const {
    std::vector<sconce_texture> members;
    _pool.each([&](sconce_texture handle, const Texture& texture) {
        if (texture.atlas.get() == &atlas) {
            members.push_back(handle);
        }
    });
    return members;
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

sconce_texture TextureStore::frame(sconce_texture texture, sconce_rect area) {
    const Texture& whole = _pool[texture];
    if (!contains(whole, area)) {
        fail({.code = "TEX010",
              .message = fmt::format("a frame of {} x {} at {}, {} is not within '{}', of {} x {}",
                                     area.width, area.height, area.x, area.y, whole.name,
                                     whole.layout().width, whole.layout().height)});
    }
    if (whole.texels.empty()) {
        fail(
            {.code = "TEX010",
             .message = fmt::format("'{}' has no pixels in memory to cut a frame from", whole.name),
             .fix = "Give the sheet as a file or as plain pixels.",
             .status = SCONCE_UNSUPPORTED});
    }
    if (whole.frame_name.empty() || !frame_in(_pool[whole.sheet], whole)) {
        return frame(sheet_of(texture),
                     {.cutout = whole.sheet.id != 0 ? whole.cutout.part(area) : Cutout::of(area)});
    }

    // It keeps the frame's name, by which it finds its maps and follows a reload.
    area.x += whole.inner.x;
    area.y += whole.inner.y;
    return frame(whole.sheet, find_frame(_pool[whole.sheet], whole.frame_name, {}), area);
}

sconce_texture TextureStore::frame(sconce_texture sheet, const TextureFrame& part,
                                   sconce_rect inner) {
    Texture& whole = _pool[sheet];
    Texture frame{.holds = 0,
                  .sheet = sheet,
                  .cutout = inner.width != 0 ? part.cutout.part(inner) : part.cutout,
                  .frame_name = part.name,
                  .inner = inner};
    const Texture::FrameKey key = key_of(frame);
    if (const auto known = whole.frames.find(key); known != whole.frames.end()) {
        return known->second;
    }
    cut(frame, whole);
    return whole.frames.emplace(key, _pool.add(std::move(frame)))->second;
}

void TextureStore::refresh(sconce_texture sheet, sconce_rect area) {
    Texture& target = _pool[sheet];
    target.uploaded_generation = 0;
    for (const auto& [key, handle] : target.frames) {
        Texture& frame = _pool[handle];
        frame.uploaded_generation = 0;
        if (!frame.storage.empty()) {
            cut(frame, target);
        }
    }
    announce(sheet, SCONCE_TEXTURE_UPDATED, area);
}

void TextureStore::replace(sconce_texture sheet, Texture next) {
    announce(sheet, SCONCE_TEXTURE_REPLACED);

    Texture& target = _pool[sheet];
    target.name = std::move(next.name);
    target.desc = next.desc;
    target.index = std::move(next.index);
    target.storage = std::move(next.storage);
    target.texels = next.texels;
    target.stored_levels = next.stored_levels;
    target.row_bytes = next.row_bytes;
    target.unblocked = {};
    target.atlas = std::move(next.atlas);
    target.member = std::move(next.member);
    target.tiles_in_3d = next.tiles_in_3d;
    target.pairings.clear();
    target.names_normal = next.names_normal;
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
        check_role(_pool[map], role_of(channel));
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
        return matching.id != 0 || (is_sheet && !given.layout().frames.empty()) ? matching : map;
    }

    if (const sconce_texture own = map_of(owner, channel); own.id != 0) {
        return shows_whole(owner, _pool[own]) ? own : sconce_texture{};
    }
    const sconce_texture sheets =
        owner.sheet.id != 0 ? map_of(_pool[owner.sheet], channel) : sconce_texture{};
    return sheets.id != 0 ? partner(owner, sheets) : sheets;
}

/// A normal map that is named wins over one made from the height, and that over one discovered.
sconce_texture TextureStore::map_of(const Texture& owner, std::string_view channel) {
    const sconce_texture height = own_channel(owner, "height");
    if (channel == "normal" && height.id != 0 && !owner.names_normal &&
        !owner.given_channels.contains(channel)) {
        if (const sconce_texture made = this->channel(height, channel, {}); made.id != 0) {
            return made;
        }
    }
    return own_channel(owner, channel);
}

/// The frame of `map` that goes with a frame: as the sheets pair where both have frames, else by
/// place.
sconce_texture TextureStore::partner(Texture& part, sconce_texture map) {
    const Texture& maps = _pool[map];
    Texture& sheet = _pool[part.sheet];
    sconce_texture found{};
    if (!part.frame_name.empty() && !maps.layout().frames.empty()) {
        const TextureFrame* paired = paired_frame(sheet, part.frame_name, map, maps);
        if (paired != nullptr && frame_in(sheet, part)) {
            found = frame(map, *paired, part.inner);
        }
    } else if (const std::optional<Cutout> same = same_part_of(maps, part, sheet)) {
        found = maps.sheet.id == 0 ? frame(map, {.cutout = *same}) : frame(map, same->area);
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
            const Cutout& cutout = _pool[frame].cutout;
            const sconce_rect part =
                cutout.is_plain() ? within(area, cutout.area)
                                  : sconce_rect{0, 0, cutout.canvas.width, cutout.canvas.height};
            if (change != SCONCE_TEXTURE_UPDATED || (part.width > 0 && part.height > 0)) {
                watcher.changed(watcher.self, frame, change, part);
            }
        }
    });
}

} // namespace sconce::materials
