#include "texture_reloader.hpp"

#include "texture_frames.hpp"

#include <sconce/cpp/sized.hpp>

#include <fmt/core.h>

namespace sconce::materials {

TextureReloader::TextureReloader(Context context, TextureStore& store)
    : Provider(context), _store(store), _table{.self = this,
                                               .prepare = method<&TextureReloader::prepare>,
                                               .commit = method<&TextureReloader::commit>,
                                               .discard = method<&TextureReloader::discard>,
                                               .busy = busy} {
    context.contribute(_table);
}

void TextureReloader::prepare(sconce_asset asset, const sconce_asset_info* given) {
    if (std::shared_ptr<SharedAtlas> atlas = _store.find_atlas(asset)) {
        prepare_atlas(std::move(atlas), read_sized(given, "next"));
        return;
    }
    const sconce_texture handle = _store.find(asset);
    if (handle.id == 0) {
        return;
    }

    const Texture& old = _store[handle];
    Sheet next = read_sheet(context(), _store, read_sized(given, "next"), old.requested_role);
    if (fits_role(old, old.requested_role)) {
        check_role(next.texture, old.requested_role);
    }

    // Asking would open a device, which a program that has drawn nothing may not want yet.
    if (_store.has_drawn()) {
        const auto& device = context().require<sconce_device>();
        sconce_device_info info;
        check(device.describe(device.self, &info));
        if (std::max(old.desc.width, old.desc.height) <= info.max_image_side) {
            check_size(next.texture, info.max_image_side);
        }
    }

    warn_of_lost_frames(old, next.texture);
    _prepared = {hold(context().require<sconce_textures>(), handle), std::move(next)};
}

/// A member that has left the atlas, or has changed its size, follows with its own artifact.
void TextureReloader::prepare_atlas(std::shared_ptr<SharedAtlas> atlas,
                                    const sconce_asset_info& next) {
    PreparedAtlas prepared{std::move(atlas), read_atlas(next)};
    for (const sconce_texture handle : _store.members_of(*prepared.atlas)) {
        const Texture& old = _store[handle];
        Texture texture{.name = old.name,
                        .desc = old.desc,
                        .index = old.index,
                        .row_bytes = old.row_bytes,
                        .atlas = old.atlas,
                        .member = old.member,
                        .tiles_in_3d = old.tiles_in_3d,
                        .names_normal = old.names_normal};
        if (unpack(prepared.next, texture) && texture.storage != old.storage) {
            prepared.members.emplace_back(hold(context().require<sconce_textures>(), handle),
                                          std::move(texture));
        }
    }
    _prepared_atlas = std::move(prepared);
}

void TextureReloader::warn_of_lost_frames(const Texture& old, const Texture& next) const {
    for (const auto& [key, handle] : old.frames) {
        const Texture& frame = _store[handle];
        if (frame_in(old, frame) && !frame_in(next, frame)) {
            const sconce_rect area = frame.cutout.area;
            const std::string which =
                frame.frame_name.empty()
                    ? fmt::format("of {} x {} at {}, {}", area.width, area.height, area.x, area.y)
                    : fmt::format("'{}'", frame.frame_name);
            context().warn(
                {.code = "TEX011",
                 .message = fmt::format("the frame {} is gone, and draws nothing", which),
                 .fix = "Put the frame back, or stop using it.",
                 .origin = {.file = next.name}});
        }
    }
}

void TextureReloader::commit() {
    std::optional<Prepared> prepared = std::exchange(_prepared, std::nullopt);
    if (prepared) {
        _store.replace(prepared->texture, std::move(prepared->next.texture));
        _store.set_file_channels(prepared->texture, prepared->next.maps);
    }

    if (std::optional<PreparedAtlas> atlas = std::exchange(_prepared_atlas, std::nullopt)) {
        atlas->atlas->artifact = std::move(atlas->next);
        for (auto& [handle, texture] : atlas->members) {
            _store.replace(handle, std::move(texture));
        }
    }
}

void TextureReloader::discard() {
    _prepared.reset();
    _prepared_atlas.reset();
}

/// Pins are in from a view's first sprite to its end.
uint32_t TextureReloader::busy(void* self) {
    return static_cast<TextureReloader*>(self)->_store.is_pinned() ? 1 : 0;
}

} // namespace sconce::materials
