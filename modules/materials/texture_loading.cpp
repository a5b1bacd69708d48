#include "texture_loading.hpp"

#include <sconce/cpp/names.hpp>
#include <sconce/cpp/pixels.hpp>
#include <sconce/cpp/texture_artifact.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/importers.h>

#include <fmt/core.h>

namespace sconce::materials {
namespace {

/// Where "#frame" starts. A # that follows no extension is part of a name, as in "C#/tile#2.png".
size_t find_frame_mark(std::string_view reference) {
    if (reference.starts_with("id:") || reference.starts_with("builtin:")) {
        return reference.find('#');
    }

    size_t mark = reference.find('#');
    for (; mark != std::string_view::npos; mark = reference.find('#', mark + 1)) {
        const size_t stop = reference.find_last_of("./\\ ", mark);
        if (stop != std::string_view::npos && reference[stop] == '.' && mark - stop <= 5) {
            break;
        }
    }
    return mark;
}

Texture texture_of(const TextureArtifact& artifact, const std::string& name) {
    const bool blocks = is_block_format(artifact.format);
    const uint32_t made_levels =
        artifact.mipmaps ? full_level_count(artifact.width, artifact.height) : 1;

    Texture texture{.name = name,
                    .desc = {.width = artifact.width,
                             .height = artifact.height,
                             .role = artifact.role,
                             .format = artifact.format,
                             .levels = blocks ? artifact.levels : made_levels,
                             .filter = artifact.filter,
                             .wrap = artifact.wrap,
                             .flags = blocks ? 0 : SCONCE_TEXTURE_PREMULTIPLIED},
                    .texels = artifact.texels,
                    .row_bytes = blocks ? 0 : size_t{artifact.width} * 4};
    for (const TextureFrame& frame : artifact.frames) {
        texture.named_areas.emplace(frame.name, frame.area);
        texture.frame_order.push_back(frame.name);
    }
    return texture;
}

/// Fails unless `map` lines up with `texture`: by its size, or frame by frame.
void check_fit(const Texture& texture, const Texture& map, uint32_t role) {
    check_role(map, role);

    const bool by_frames = !texture.named_areas.empty() && !map.named_areas.empty();
    if (!by_frames &&
        (map.desc.width != texture.desc.width || map.desc.height != texture.desc.height)) {
        fail({.code = "TEX012",
              .message = fmt::format("'{}' is {} x {}, and this texture is {} x {}", map.name,
                                     map.desc.width, map.desc.height, texture.desc.width,
                                     texture.desc.height),
              .fix = "Give the map its texture's size."});
    }
}

/// Null for a map that fails.
Owned<sconce_texture> load_map(Context context, const TextureStore& store, const Texture& texture,
                               const TextureChannel& channel) {
    const auto& textures = context.require<sconce_textures>();
    const Origin origin{.file = texture.name};
    const sconce_origin place = origin.view();
    Owned<sconce_texture> map;
    try {
        map = own(textures, textures.load, textures.release, channel.reference.c_str(),
                  channel.role, &place);
        check_fit(texture, store[map], channel.role);
        check_role(store[map], channel.name == "normal" ? SCONCE_ROLE_NORMAL : SCONCE_ROLE_DATA);
        return map;
    } catch (const Failure&) {
        return {};
    } catch (Error& error) {
        Problem& problem = error.problem();
        problem.message = fmt::format("its {} map is left out: {}", channel.name, problem.message);
        problem.origin = origin;
        context.warn(problem);
        store.await_change(map, origin);
        return {};
    }
}

sconce_texture load_sheet(Context context, TextureStore& store, const std::string& reference,
                          uint32_t role, const Origin& origin) {
    const auto& assets = context.require<sconce_assets>();
    const sconce_asset_request request{
        .role = role, .kind = "texture", .reference = reference.c_str(), .origin = origin.view()};
    Owned<sconce_asset> asset = own(assets, assets.acquire, assets.release, &request);
    if (const sconce_texture known = store.find(asset); known.id != 0) {
        store.retain(known);
        return known;
    }

    sconce_asset_info info;
    check(assets.describe(assets.self, asset, &info));
    Sheet sheet = read_sheet(context, store, info, role);
    sheet.texture.asset = std::move(asset);
    const sconce_texture handle = store.add(std::move(sheet.texture));
    store.set_file_channels(handle, sheet.maps);
    return handle;
}

Problem missing_frame(const Texture& sheet, std::string_view name, const Origin& origin) {
    std::vector<std::string_view> names;
    names.reserve(sheet.named_areas.size());
    for (const auto& [known, area] : sheet.named_areas) {
        names.emplace_back(known);
    }

    const std::string first_frames = fmt::format(
        R"(Give it frames in {}.meta: {{"settings": {{"frames": {{"grid": [16, 16]}}}}}})",
        sheet.name);
    return {.code = "TEX011",
            .message = fmt::format("'{}' has no frame '{}'", sheet.name, name),
            .fix = names.empty() ? first_frames : suggest_name(name, names),
            .origin = origin,
            .status = SCONCE_NOT_FOUND,
            .severity = static_cast<uint32_t>(origin.file.empty() ? SCONCE_ERROR : SCONCE_WARNING)};
}

} // namespace

Sheet read_sheet(Context context, const TextureStore& store, const sconce_asset_info& asset,
                 uint32_t role) {
    const TextureArtifact artifact = read_texture_artifact(
        {static_cast<const uint8_t*>(asset.bytes), asset.byte_count}, asset.name, "TEX013");
    Sheet sheet{.texture = texture_of(artifact, asset.name)};
    sheet.texture.requested_role = role;

    // Only colour has channels, and no channel is colour, so this cannot run in a circle.
    for (const TextureChannel& channel : artifact.channels) {
        if (role == SCONCE_ROLE_COLOR && channel.role != SCONCE_ROLE_COLOR) {
            sheet.maps[channel.name] = load_map(context, store, sheet.texture, channel);
        }
    }
    return sheet;
}

sconce_texture load_frame(TextureStore& store, sconce_texture sheet, std::string_view name,
                          const Origin& origin) {
    const auto found = store[sheet].named_areas.find(name);
    if (found == store[sheet].named_areas.end()) {
        store.await_change(sheet, origin);
        fail(missing_frame(store[sheet], name, origin));
    }
    const sconce_texture frame = store.frame(sheet, found->second, found->first);
    store.retain(frame);
    return frame;
}

sconce_texture load_texture(Context context, TextureStore& store, std::string_view reference,
                            uint32_t role, const Origin& origin) {
    const size_t mark = find_frame_mark(reference);
    const sconce_texture sheet =
        load_sheet(context, store, std::string(reference.substr(0, mark)), role, origin);
    if (mark == std::string_view::npos) {
        return sheet;
    }

    const auto& textures = context.require<sconce_textures>();
    const Owned<sconce_texture> held(textures.self, textures.release, sheet);
    return load_frame(store, sheet, reference.substr(mark + 1), origin);
}

sconce_texture decode_texture(Context context, TextureStore& store, const std::string& name,
                              std::span<const uint8_t> file, uint32_t role) {
    const auto& imports = context.require<sconce_imports>();
    const sconce_source source{
        .role = role, .path = name.c_str(), .bytes = file.data(), .byte_count = file.size()};
    std::vector<uint8_t> cooked;
    check(imports.cook(imports.self, "texture", &source, append_to(cooked)));

    Texture texture = texture_of(read_texture_artifact(cooked, name, "TEX013"), name);
    texture.storage = std::move(cooked);
    return store.add(std::move(texture));
}

} // namespace sconce::materials
