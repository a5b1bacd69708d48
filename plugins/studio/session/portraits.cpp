#include "session/portraits.hpp"

#include <sconce/codecs.h>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/json.hpp>
#include <sconce/cpp/orbit.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/picking.h>
#include <sconce/texels.h>

#include <fmt/core.h>

#include <algorithm>

namespace sconce::studio {
namespace {

constexpr uint32_t longest_side = 192;
constexpr uint32_t drawn_side = 128;

constexpr const char* sprite_stage = R"({{"nodes": [
  {{"components": {{"Camera2D": {{"zoom": 112, "clear": "#00000000"}}}}}},
  {{"components": {{"Sprite": {{"size": [1, 1], "material": {}}}}}}},
  {{"position": [-0.3, 0.3], "components": {{"Light2D": {{"range": 2}}}}}}]}})";

constexpr const char* mesh_stage = R"({{"nodes": [
  {{"components": {{"Camera3D": {{"clear": "#00000000"}}, "Environment3D": {{"studio": true}}}}}},
  {}]}})";

/// Takes premultiplied pixels.
Bitmap shrunk(Bitmap bitmap) {
    while (std::max(bitmap.width, bitmap.height) > longest_side) {
        bitmap = next_level(bitmap, SCONCE_FORMAT_SRGBA8, SCONCE_ROLE_COLOR);
    }
    unpremultiply(bitmap.pixels);
    return bitmap;
}

Bitmap of_image_file(Context context, const std::string& path) {
    const auto& codecs = context.require<sconce_codecs>();
    const std::string bytes = read_file(path, SCONCE_MAX_IMAGE_BYTES, "AST010");
    Bitmap bitmap;
    check(codecs.decode(codecs.self, path.c_str(), bytes.data(), bytes.size(), &bitmap.width,
                        &bitmap.height, append_to(bitmap.pixels)));
    premultiply(bitmap.pixels, SCONCE_FORMAT_SRGBA8);
    return shrunk(std::move(bitmap));
}

void frame_bounds(void* self, sconce_camera* camera) {
    const Bounds& bounds = *static_cast<Bounds*>(self);
    Orbit orbit{.target = centre_of(bounds)};
    orbit.fit(bounds, camera->fov, 1);
    orbit.place(*camera);
    orbit.fit_planes(bounds, *camera);
    std::ranges::fill(camera->clear, 0.0F);
}

Bitmap of_stage(Context context, const std::string& text, bool spatial) {
    const auto& scenes = context.require<sconce_scenes>();
    const auto& views = context.require<sconce_views>();
    const auto scene = own(scenes, scenes.parse, scenes.destroy, text.c_str(), nullptr);

    Bounds bounds{};
    if (spatial) {
        const auto& picking = context.require<sconce_picking>();
        check(picking.scene_bounds(picking.self, scene, bounds.data()));
    }
    const auto view = own(views, views.create, views.destroy, drawn_side, drawn_side);
    const sconce_scene_draw options{.adjust = spatial ? frame_bounds : nullptr, .self = &bounds};
    check(scenes.draw(scenes.self, scene, view, &options));

    Bitmap bitmap{drawn_side, drawn_side,
                  std::vector<uint8_t>(size_t{4} * drawn_side * drawn_side)};
    check(views.read(views.self, view, bitmap.pixels.data(), bitmap.pixels.size()));
    return bitmap;
}

Bitmap of_node(Context context, const Json& node) {
    return of_stage(context, fmt::format(mesh_stage, node.dump()), true);
}

Bitmap of_mesh(Context context, const Json& renderer) {
    return of_node(context,
                   Json::object({{"components", Json::object({{"MeshRenderer", renderer}})}}));
}

Bitmap of_material(Context context, const std::string& path) {
    const auto& materials = context.require<sconce_materials>();
    const auto material = own(materials, materials.load, materials.release, path.c_str(), nullptr);
    const auto is_for = [&](const char* domain) {
        sconce_material_info info;
        return materials.describe(materials.self, material, domain, nullptr, &info);
    };

    if (is_for("sprite") == SCONCE_OK) {
        return of_stage(context, fmt::format(sprite_stage, Json(path).dump()), false);
    }
    check(is_for("mesh3d"));
    return of_mesh(context,
                   Json::object({{"mesh", "builtin:Sphere"}, {"materials", Json::array({path})}}));
}

} // namespace

Sitter sitter_of(const Asset& asset) {
    if (asset.read_only) {
        return Sitter::none;
    }
    if (asset.fits({"texture"})) {
        return asset.is_part ? Sitter::texture_part : Sitter::image_file;
    }
    if (asset.kind == "mesh") {
        return Sitter::mesh;
    }
    return asset.kind == "material"                 ? Sitter::material
           : asset.kind == "scene" && asset.is_part ? Sitter::hierarchy
                                                    : Sitter::none;
}

Bitmap Portraits::make(Sitter sitter, const std::string& path) {
    switch (sitter) {
    case Sitter::image_file:
        return of_image_file(_context, path);
    case Sitter::texture_part:
        return of_texture_part(path);
    case Sitter::material:
        return of_material(_context, path);
    case Sitter::mesh:
        return of_mesh(_context, Json::object({{"mesh", path}}));
    case Sitter::hierarchy:
        return of_node(_context, Json::object({{"instance", path}}));
    default:
        return {};
    }
}

Bitmap Portraits::of_texture_part(const std::string& path) {
    const auto& textures = _context.require<sconce_textures>();
    const auto& texels = _context.require<sconce_texels>();
    _last_part =
        own(textures, textures.load, textures.release, path.c_str(), SCONCE_ROLE_COLOR, nullptr);
    sconce_texel_info info;
    check(texels.describe(texels.self, _last_part, &info));
    if (info.pixels == nullptr) {
        return {};
    }

    Bitmap bitmap{info.desc.width, info.desc.height, {}};
    for (size_t row = 0; row < bitmap.height; ++row) {
        const uint8_t* start = info.pixels + row * info.row_bytes;
        bitmap.pixels.insert(bitmap.pixels.end(), start, start + size_t{4} * bitmap.width);
    }
    if ((info.desc.flags & SCONCE_TEXTURE_PREMULTIPLIED) == 0) {
        premultiply(bitmap.pixels, SCONCE_FORMAT_SRGBA8);
    }
    return shrunk(std::move(bitmap));
}

} // namespace sconce::studio
