#include "session/portraits.hpp"

#include <sconce/codecs.h>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/json.hpp>
#include <sconce/cpp/orbit.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/picking.h>
#include <sconce/sconce.hpp>
#include <sconce/texels.h>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace sconce::studio {
namespace {

constexpr uint32_t longest_side = 192;
constexpr uint32_t drawn_side = 128;

constexpr const char* flat_stage = R"({{"nodes": [
  {{"components": {{"Camera2D": {{"clear": "#00000000"}}}}}},
  {}]}})";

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

Owned<sconce_scene> stage_of(Context context, const std::string& text) {
    const auto& scenes = context.require<sconce_scenes>();
    return own(scenes, scenes.parse, scenes.destroy, text.c_str(), nullptr);
}

Bitmap drawn(Context context, sconce_scene scene, const sconce_scene_draw& options) {
    const auto& scenes = context.require<sconce_scenes>();
    const View view = Renderer(context).create_view({drawn_side, drawn_side});
    check(scenes.draw(scenes.self, scene, static_cast<sconce_view>(view), &options));
    return view.read();
}

/// Empty where the node has no mesh.
Bitmap of_node(Context context, const Json& node) {
    const auto* picking = context.find<sconce_picking>();
    const auto scene = stage_of(context, fmt::format(mesh_stage, node.dump()));
    Bounds bounds{};
    if (picking == nullptr ||
        picking->scene_bounds(picking->self, scene, bounds.data()) != SCONCE_OK) {
        return {};
    }
    return drawn(context, scene, {.adjust = frame_bounds, .self = &bounds});
}

/// Moves and zooms a 2D view onto what its picture has. Returns false where that is nothing.
bool close_in(const Bitmap& picture, sconce_scene_draw& options) {
    constexpr float side = drawn_side;
    std::array least{side, side};
    std::array most{0.0F, 0.0F};
    for (size_t index = 0; index < picture.pixels.size() / 4; ++index) {
        const size_t place[] = {index % drawn_side, index / drawn_side};
        for (size_t axis = 0; axis < 2 && picture.pixels[4 * index + 3] > 0; ++axis) {
            least[axis] = std::min(least[axis], static_cast<float>(place[axis]) - 1);
            most[axis] = std::max(most[axis], static_cast<float>(place[axis]) + 2);
        }
    }
    if (most[0] == 0) {
        return false;
    }

    const float pixels_per_unit = sconce_camera().zoom * options.zoom;
    options.pan[0] += (least[0] + most[0] - side) / 2 / pixels_per_unit;
    options.pan[1] -= (least[1] + most[1] - side) / 2 / pixels_per_unit;
    options.zoom *= side / std::max(most[0] - least[0], most[1] - least[1]);
    return true;
}

/// A scene with a camera is a level, which would take too long to load for its tile.
Bitmap of_scene(Context context, const std::string& path) {
    const std::string text = read_file(path, Json::max_bytes, "AST010");
    if (text.find(R"("Camera2D")") != text.npos || text.find(R"("Camera3D")") != text.npos) {
        return {};
    }
    const Json instance = Json::object({{"instance", path}});
    if (Bitmap solid = of_node(context, instance); !solid.pixels.empty()) {
        return solid;
    }

    // Any plugin's component may draw, so the picture tells the bounds.
    const auto scene = stage_of(context, fmt::format(flat_stage, instance.dump()));
    sconce_scene_draw options{.zoom = 0.125F};
    for (int step = 0; step < 2; ++step) {
        if (!close_in(drawn(context, scene, options), options)) {
            return {};
        }
    }
    return drawn(context, scene, options);
}

/// A golden star on nothing, whose edges and shades show what a sprite's material does.
Texture star(const Renderer& renderer) {
    constexpr float sector = 1.2566371F;
    std::vector<uint8_t> texels;
    for (uint32_t index = 0; index < drawn_side * drawn_side; ++index) {
        const uint32_t row = index / drawn_side;
        const float x = static_cast<float>(index % drawn_side) - 63.5F;
        const float y = 69.5F - static_cast<float>(row);
        const float turn = std::remainder(std::atan2(x, y), sector);
        const float inside = 30 - std::hypot(x, y) * std::cos(std::abs(turn) - 1.06F);
        const float shade = turn > 0 ? 1 : 0.8F;
        for (const float lane :
             {shade * 250, shade * 190, shade * 80, 255 * std::clamp(inside, 0.0F, 1.0F)}) {
            texels.push_back(static_cast<uint8_t>(lane));
        }
    }
    return renderer.create_texture({.width = drawn_side, .height = drawn_side}, texels);
}

Bitmap of_sprite(Context context, sconce_material material) {
    const Renderer renderer(context);
    const Texture texture = star(renderer);
    const View view = renderer.create_view({drawn_side, drawn_side});
    view.begin({.clear = {0, 0, 0, 0}});
    view.draw(sconce_sprite{.texture = texture}, {.material = material});
    view.end();
    return view.read();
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
        return of_sprite(context, material);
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
    if (asset.kind == "scene") {
        return asset.is_part ? Sitter::hierarchy : Sitter::scene;
    }
    return asset.kind == "material" ? Sitter::material : Sitter::none;
}

Portraits::Portraits(Context context) : _context(context) {}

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
    case Sitter::scene:
        return of_scene(_context, path);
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
