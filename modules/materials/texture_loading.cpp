#include "texture_loading.hpp"

#include "texture_frames.hpp"

#include <sconce/cpp/bundle.hpp>
#include <sconce/cpp/contents.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/roles.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/importers.h>

#include <fmt/core.h>

namespace sconce::materials {
namespace {

Owned<sconce_texture> owned(Context context, sconce_texture texture) {
    const auto& textures = context.require<sconce_textures>();
    return {textures.self, textures.release, texture};
}

Texture texture_of(const TextureArtifact& artifact, const std::string& name,
                   std::shared_ptr<const SheetIndex> index) {
    const bool blocks = is_block_format(artifact.format);
    const bool makes_levels = artifact.mipmaps && !blocks && !artifact.own_levels;
    const bool pixels = !blocks && artifact.format != SCONCE_FORMAT_RGBA16F;
    return {.name = name,
            .desc = {.width = artifact.width,
                     .height = artifact.height,
                     .role = artifact.role,
                     .format = artifact.format,
                     .levels = makes_levels ? full_level_count(artifact.width, artifact.height)
                                            : artifact.levels,
                     .filter = artifact.filter,
                     .wrap = artifact.wrap,
                     .flags = (artifact.straight ? 0 : SCONCE_TEXTURE_PREMULTIPLIED) |
                              (artifact.own_levels ? SCONCE_TEXTURE_OWN_LEVELS : 0)},
            .index = std::move(index),
            .texels = artifact.texels,
            .stored_levels = artifact.levels,
            .row_bytes = pixels ? size_t{artifact.width} * 4 : 0,
            .member = artifact.member,
            .tiles_in_3d = !artifact.wrap_chosen};
}

/// Makes the artifact of a height that of the normals generated from it.
void take_normals(TextureArtifact& artifact) {
    artifact.format = SCONCE_FORMAT_RGBA8;
    artifact.role = SCONCE_ROLE_NORMAL;
    artifact.own_levels = false;
    artifact.texels = artifact.normals;
    artifact.has_normals = false;
    artifact.atlas.clear();
}

std::shared_ptr<SharedAtlas> load_atlas(Context context, TextureStore& store,
                                        const std::string& reference, const Origin& origin) {
    const auto& assets = context.require<sconce_assets>();
    const sconce_asset_request request{
        .kind = "atlas", .reference = reference.c_str(), .origin = origin.view()};
    Owned<sconce_asset> asset = own(assets, assets.acquire, assets.release, &request);
    if (std::shared_ptr<SharedAtlas> known = store.find_atlas(asset)) {
        return known;
    }

    sconce_asset_info info;
    check(assets.describe(assets.self, asset, &info));
    auto atlas = std::make_shared<SharedAtlas>(SharedAtlas{std::move(asset), read_atlas(info)});
    store.add_atlas(atlas);
    return atlas;
}

/// Null for a map that fails, or has no part that fits.
Owned<sconce_texture> load_map(Context context, const TextureStore& store, const Texture& texture,
                               const TextureChannel& channel) {
    const Origin origin{.file = texture.name};
    if (channel.state == TextureChannel::State::missing) {
        warn_of_flat_map(context, channel.name, missing_map(channel.reference), origin);
        return {};
    }

    const auto& textures = context.require<sconce_textures>();
    const sconce_origin place = origin.view();
    sconce_texture loaded{};
    const sconce_status status =
        textures.load(textures.self, channel.reference.c_str(), channel.role, &place, &loaded);
    if (status == SCONCE_NOT_FOUND) {
        warn_of_flat_map(context, channel.name, missing_map(channel.reference), origin);
    }
    if (status != SCONCE_OK) {
        return {};
    }

    Owned<sconce_texture> handle = owned(context, loaded);
    const Texture& map = store[handle];
    Pairing pairing = pair_up(texture.layout(), map.layout());
    std::string fix = "Give the map, or each of its frames, its texture's size and pivot.";
    if (!suits_channel(map.desc.role, channel.role)) {
        pairing = {.fault = fmt::format(R"(has the role "{}")", role_names[map.desc.role]),
                   .usable = false};
        fix = fmt::format(R"(Set "role": "{}" in the map's .meta file.)", role_names[channel.role]);
    }

    if (!pairing.fault.empty()) {
        warn_of_flat_map(context, channel.name,
                         {.message = fmt::format("'{}' {}", map.name, pairing.fault), .fix = fix},
                         origin);
        store.await_change(handle, origin);
    }
    return pairing.usable ? std::move(handle) : Owned<sconce_texture>();
}

void load_maps(Context context, TextureStore& store, std::span<const TextureChannel> channels,
               Sheet& sheet) {
    // Only colour has channels, and no channel is colour, so this cannot run in a circle.
    for (const TextureChannel& channel : channels) {
        if (sheet.texture.requested_role == SCONCE_ROLE_COLOR &&
            channel.role != SCONCE_ROLE_COLOR) {
            sheet.maps[channel.name] = load_map(context, store, sheet.texture, channel);
        }
        if (channel.name == "normal" && channel.state != TextureChannel::State::discovered) {
            sheet.texture.names_normal = true;
        }
    }

    const Owned<sconce_texture>& height = sheet.maps["height"];
    if (height && !sheet.texture.names_normal && !sheet.maps["normal"] &&
        store.channel(height, "normal", {}).id == 0) {
        const Origin origin{.file = sheet.texture.name};
        warn_of_flat_map(context, "normal",
                         {.message = fmt::format(
                              "the height map '{}' gives none, as its 'generateNormal' is off",
                              store[height].name),
                          .fix = R"(Set "generateNormal": true in the height map's .meta file.)"},
                         origin);
    }
}

/// It points into its arguments.
sconce_asset_request request_for(const std::string& reference, uint32_t role, const Origin& origin,
                                 bool opaque) {
    const char* options = opaque && role == SCONCE_ROLE_COLOR ? for_opaque_surface : nullptr;
    options = is_model(origin.file) ? for_a_model : options;
    return {.role = role,
            .kind = "texture",
            .reference = reference.c_str(),
            .origin = origin.view(),
            .options = reference.starts_with(builtin_prefix) ? nullptr : options};
}

sconce_texture load_sheet(Context context, TextureStore& store, const std::string& reference,
                          uint32_t role, const Origin& origin, bool opaque) {
    const auto& assets = context.require<sconce_assets>();
    const sconce_asset_request request = request_for(reference, role, origin, opaque);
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

} // namespace

AtlasArtifact read_atlas(const sconce_asset_info& asset) {
    return read_atlas_artifact(contents_as_bytes(asset), asset.name, "TEX013");
}

bool unpack(const AtlasArtifact& atlas, Texture& member) {
    const sconce_texture_desc& desc = member.desc;
    const auto found = atlas.members.find(member.member);
    if (found == atlas.members.end() || found->second.width != desc.width ||
        found->second.height != desc.height) {
        return false;
    }

    member.storage.resize(level_bytes(desc.format, desc.width, desc.height));
    member.texels = member.storage;
    fill_blank(member.storage, desc.role);
    const Rows<uint8_t> rows{member.storage.data(), desc.width, desc.height};
    for (const auto& [area, page, x, y] : found->second.pieces) {
        copy_rows(atlas.pages[page].rows.part({x, y, area.width, area.height}), rows.part(area));
    }
    return true;
}

Problem missing_map(std::string_view reference) {
    return {.message = fmt::format("'{}' is missing", reference),
            .fix = "Put the map back, or correct or remove the reference."};
}

void warn_of_flat_map(Context context, std::string_view channel, Problem cause,
                      const Origin& origin) {
    cause.code = "LGT006";
    cause.message = fmt::format("the {} map is left out: {}", channel, cause.message);
    cause.origin = origin;
    if (cause.fix.empty()) {
        cause.fix = R"(Correct "role" in the map's .meta file, or use another map.)";
    }
    context.warn(std::move(cause));
}

Sheet read_sheet(Context context, TextureStore& store, const sconce_asset_info& asset,
                 uint32_t role) {
    TextureArtifact artifact =
        read_texture_artifact(contents_as_bytes(asset), asset.name, "TEX013");
    if (artifact.has_normals && role == SCONCE_ROLE_NORMAL) {
        take_normals(artifact);
    }

    Sheet sheet{texture_of(artifact, asset.name, index_of(std::move(artifact.layout)))};
    Texture& texture = sheet.texture;
    texture.requested_role = role;
    if (!artifact.atlas.empty()) {
        texture.atlas = load_atlas(context, store, artifact.atlas, {.file = texture.name});
        if (!unpack(texture.atlas->artifact, texture)) {
            fail({.code = "TEX013",
                  .message = "the texture's atlas was cooked without it",
                  .origin = {.file = texture.name}});
        }
    }
    unblock_grey(texture);
    load_maps(context, store, artifact.channels, sheet);

    if (artifact.has_normals) {
        take_normals(artifact);
        // They are a texture of their own, which may outlast this version of the asset.
        Texture normals = texture_of(artifact, texture.name, texture.index);
        normals.storage.assign(artifact.texels.begin(), artifact.texels.end());
        normals.texels = normals.storage;
        sheet.maps["normal"] = owned(context, store.add(std::move(normals)));
    }
    return sheet;
}

Prefetch::Prefetch(Context context, std::span<const Wanted> textures, const std::string& file,
                   bool opaque)
    : _assets(context.require<sconce_assets>()) {
    const Origin origin{.file = file};
    std::vector<sconce_asset_request> requests;
    requests.reserve(textures.size());
    for (const auto& [reference, role] : textures) {
        requests.push_back(request_for(reference, role, origin, opaque));
    }
    check(_assets.prefetch(_assets.self, requests.data(), requests.size(), sizeof requests[0]));
}

sconce_texture load_frame(TextureStore& store, sconce_texture sheet, std::string_view name,
                          const Origin& origin) {
    try {
        const sconce_texture frame = store.frame(sheet, find_frame(store[sheet], name, origin));
        store.retain(frame);
        return frame;
    } catch (const Error&) {
        store.await_change(sheet, origin);
        throw;
    }
}

sconce_texture load_texture(Context context, TextureStore& store, std::string_view reference,
                            uint32_t role, const Origin& origin, bool opaque) {
    const auto& assets = context.require<sconce_assets>();
    const sconce_origin place = origin.view();
    std::string whole;
    std::string part;
    check(assets.split(assets.self, std::string(reference).c_str(), &place, append_to(whole),
                       append_to(part)));

    if (!part.empty() && is_model(whole)) {
        return load_sheet(context, store, whole + '#' + part, role, origin, false);
    }
    const sconce_texture sheet = load_sheet(context, store, whole, role, origin, opaque);
    if (part.empty()) {
        return sheet;
    }
    const Owned<sconce_texture> held = owned(context, sheet);
    return load_frame(store, held, part, origin);
}

sconce_texture decode_texture(Context context, TextureStore& store, const std::string& name,
                              std::span<const uint8_t> file, uint32_t role) {
    const auto& imports = context.require<sconce_imports>();
    const sconce_source source{
        .role = role, .path = name.c_str(), .bytes = file.data(), .byte_count = file.size()};
    std::vector<uint8_t> cooked;
    check(imports.cook(imports.self, "texture", &source, append_to(cooked)));

    Sheet sheet = read_sheet(
        context, store, {.name = name.c_str(), .bytes = cooked.data(), .byte_count = cooked.size()},
        role);
    if (sheet.texture.storage.empty()) {
        sheet.texture.storage = std::move(cooked);
    }
    const sconce_texture handle = store.add(std::move(sheet.texture));
    store.set_file_channels(handle, sheet.maps);
    return handle;
}

} // namespace sconce::materials
