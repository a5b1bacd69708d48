#include "image/cooked_image.hpp"

#include <sconce/codecs.h>
#include <sconce/cpp/blocks.hpp>
#include <sconce/cpp/contents.hpp>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/halves.hpp>
#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/writer.hpp>

namespace sconce::studio {
namespace {

std::string meta_of(const ImageSnapshot& snapshot) {
    Json meta = Json::parse(snapshot.meta.empty() ? "{}" : snapshot.meta,
                            {.file = snapshot.path + ".meta"}, "AST011");
    Json* settings = meta.find("settings");
    settings = settings != nullptr ? settings : &meta.set("settings", Json::object());
    for (const Json& setting : snapshot.trial.members()) {
        settings->set(setting.key(), setting);
    }

    // Finding a map by its id would have the project looked through, and maps change no texel.
    for (const char* channel : {"normal", "height", "emission"}) {
        if (settings->find(channel) != nullptr) {
            settings->set(channel, "none");
        }
    }
    return meta.dump();
}

std::vector<uint8_t> bytes_of_halves(std::span<const uint8_t> halves) {
    std::vector<uint8_t> bytes(halves.size() / 2);
    for (size_t lane = 0; lane < bytes.size(); ++lane) {
        uint16_t half = 0;
        std::memcpy(&half, &halves[2 * lane], sizeof half);
        const float value = std::clamp(from_half(half), 0.0F, 1.0F);
        bytes[lane] = static_cast<uint8_t>(
            std::lround(255 * (lane % 4 == 3 ? value : linear_to_srgb(value))));
    }
    return bytes;
}

/// An artifact, while this lasts.
struct Held {
    Held(Context context, const char* kind, const std::string& reference,
         const char* from = nullptr) {
        const auto& assets = context.require<sconce_assets>();
        const sconce_asset_request request{
            .kind = kind, .reference = reference.c_str(), .origin = {.file = from}};
        asset = own(assets, assets.acquire, assets.release, &request);
        check(assets.describe(assets.self, asset, &info));
    }

    Owned<sconce_asset> asset;
    sconce_asset_info info;
};

CookedImage read_cooked(std::span<const uint8_t> artifact, const std::string& name) {
    CookedImage cooked{read_texture_artifact(artifact, name, "TEX013")};
    TextureArtifact& shape = cooked.shape;
    const auto stored =
        std::exchange(shape.texels, {}).first(level_bytes(shape.format, shape.width, shape.height));
    const bool blocks = is_block_format(shape.format);
    const uint32_t format = blocks ? decoded_format(shape.format) : shape.format;
    std::vector<uint8_t> texels =
        blocks ? decode_blocks(shape.format, shape.width, shape.height, stored)
               : std::vector(stored.begin(), stored.end());
    if (format == SCONCE_FORMAT_RGBA16F) {
        cooked.halves = std::move(texels);
        texels = bytes_of_halves(cooked.halves);
    }
    cooked.imported = {{shape.width, shape.height, std::move(texels)},
                       shape.role == SCONCE_ROLE_COLOR && !shape.straight,
                       format == SCONCE_FORMAT_RGBA8};

    if (shape.has_normals) {
        const auto normals = std::exchange(shape.normals, {}).first(cooked.imported.pixels.size());
        cooked.normals = {{shape.width, shape.height, {normals.begin(), normals.end()}}};
    }
    return cooked;
}

} // namespace

Texels decode_source(Context context, const std::string& path) {
    const auto& codecs = context.require<sconce_codecs>();
    const std::string file = read_file(path, SCONCE_MAX_IMAGE_BYTES, "AST010");
    Texels source;
    check(codecs.decode(codecs.self, path.c_str(), file.data(), file.size(), &source.width,
                        &source.height, append_to(source.pixels)));
    return source;
}

CookedImage cook_image(Context context, const ImageSnapshot& snapshot) {
    const std::string meta = meta_of(snapshot);
    const std::string file = read_file(snapshot.path, SCONCE_MAX_IMAGE_BYTES, "AST010");
    const sconce_source source{.role = snapshot.role,
                               .path = snapshot.path.c_str(),
                               .bytes = file.data(),
                               .byte_count = file.size(),
                               .meta = meta.c_str(),
                               .on_disk = 1};

    const auto& imports = context.require<sconce_imports>();
    std::vector<uint8_t> artifact;
    check(imports.cook(imports.self, "texture", &source, append_to(artifact)));
    return read_cooked(artifact, snapshot.path);
}

Json settings_in_effect(Context context, const ImageSnapshot& snapshot) {
    const auto& imports = context.require<sconce_imports>();
    std::string text;
    check(imports.settings(imports.self, snapshot.path.c_str(), meta_of(snapshot).c_str(),
                           append_to(text)));
    return Json::parse(text, {}, "PLG010");
}

CookedImage load_image(Context context, const std::string& reference) {
    const Held texture(context, "texture", reference);
    return read_cooked(contents_as_bytes(texture.info), reference);
}

AtlasPages load_atlas(Context context, const std::string& reference, bool whole) {
    TextureArtifact member{.atlas = reference};
    if (!whole) {
        const Held texture(context, "texture", reference);
        member = read_texture_header(contents_as_bytes(texture.info), reference, "TEX013");
    }
    if (member.atlas.empty()) {
        return {};
    }

    const Held held(context, "atlas", member.atlas, whole ? nullptr : reference.c_str());
    const AtlasArtifact atlas =
        read_atlas_artifact(contents_as_bytes(held.info), member.atlas, "TEX013");
    AtlasPages result;
    for (const auto& [format, rows] : atlas.pages) {
        Texels page{{rows.width, rows.height}, !member.straight, format == SCONCE_FORMAT_RGBA8};
        page.pixels.resize(size_t{4} * rows.width * rows.height);
        copy_rows(rows, {page.pixels.data(), rows.width, rows.height});
        result.pages.push_back(std::move(page));
    }
    for (const auto& [key, each] : atlas.members) {
        if (whole || key == member.member) {
            result.pieces.insert(result.pieces.end(), each.pieces.begin(), each.pieces.end());
        }
    }
    return result;
}

Texels cut_frame(const Texels& sheet, const SheetLayout& layout, const Cutout& cutout,
                 uint32_t role) {
    const Cutout stored = cutout.scaled({layout.width, layout.height}, {sheet.width, sheet.height});
    Texels frame{
        {static_cast<uint32_t>(stored.canvas.width), static_cast<uint32_t>(stored.canvas.height)},
        sheet.premultiplied,
        sheet.linear};
    frame.pixels.resize(size_t{4} * frame.width * frame.height);
    const std::array<uint8_t, 4> blank = blank_texel(role);
    for (size_t at = 0; at < frame.pixels.size(); ++at) {
        frame.pixels[at] = blank[at % 4];
    }
    if (stored.area.width <= 0 || stored.area.height <= 0) {
        return frame;
    }

    const auto from =
        Rows<const uint8_t>{sheet.pixels.data(), sheet.width, sheet.height}.part(stored.area);
    const auto to =
        Rows<uint8_t>{frame.pixels.data(), frame.width, frame.height}.part(stored.content());
    for (size_t y = 0; y < to.height; ++y) {
        for (size_t x = 0; x < to.width; ++x) {
            std::memcpy(to.at(x, y), stored.turned ? from.at(to.height - 1 - y, x) : from.at(x, y),
                        4);
        }
    }
    return frame;
}

const TextureFrame* find_frame(const SheetLayout& layout, std::string_view name) {
    const auto found = std::find_if(layout.frames.begin(), layout.frames.end(),
                                    [&](const TextureFrame& frame) { return frame.name == name; });
    return found != layout.frames.end() ? &*found : nullptr;
}

} // namespace sconce::studio
