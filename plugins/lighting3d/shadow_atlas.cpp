#include "shadow_atlas.hpp"

#include <algorithm>
#include <bit>

namespace sconce::lighting3d {

ShadowAtlas::ShadowAtlas(Context context)
    : _gpu(context.require<sconce_gpu>()), _casters(context.require<sconce_casters>()) {}

/// The atlas grows as lights first need it to, and stays so while they are out of view.
ShadowAtlas::Layout ShadowAtlas::layout_for(std::span<const SeenLight> lights,
                                            const sconce_lighting3d& lighting,
                                            const sconce_open_view& view) const {
    Layout layout = _layout;
    uint32_t faces = 0;
    for (const SeenLight& light : lights) {
        if (light.face_count > 0 && light.is_sun()) {
            layout.cascades = cascade_count;
        } else {
            faces += light.face_count;
        }
    }
    if (faces > 0) {
        const uint32_t wanted = std::max<uint32_t>(std::bit_ceil(faces), layout.faces);
        layout.faces = static_cast<int32_t>(std::min(wanted, lighting.shadow_faces));
        layout.resolution = static_cast<int32_t>(std::bit_ceil(lighting.shadow_resolution));
    }
    layout.resolution = std::max(layout.resolution, 1);
    layout.device_generation = view.device_generation;
    return layout;
}

void ShadowAtlas::lay_out(const Layout& layout) {
    const int32_t width = std::max(std::min(layout.faces, 4) * layout.resolution,
                                   layout.cascades / 2 * cascade_resolution);
    int32_t height = 0;
    const auto add_rows = [&](std::vector<Tile>& tiles, int32_t count, int32_t side) {
        const int32_t columns = std::max(width / side, 1);
        tiles.clear();
        for (int32_t index = 0; index < count; ++index) {
            tiles.push_back(
                {{index % columns * side, height + index / columns * side, side, side}});
        }
        height += (count + columns - 1) / columns * side;
    };
    add_rows(_cascades, layout.cascades, cascade_resolution);
    add_rows(_tiles, layout.faces, layout.resolution);

    const sconce_image_desc desc{.format = SCONCE_FORMAT_DEPTH,
                                 .width = static_cast<uint32_t>(width),
                                 .height = static_cast<uint32_t>(height)};
    _layout = {};
    _image = {};
    _image = own(_gpu, _gpu.create_image, _gpu.destroy_image, &desc);
    _layout = layout;
}

void ShadowAtlas::keep_tile_of(const Face& face) {
    const auto shows = [&](const Tile& tile) { return tile.face == face; };
    if (const auto tile = std::find_if(_tiles.begin(), _tiles.end(), shows); tile != _tiles.end()) {
        tile->last_used = _frame;
    }
}

ShadowAtlas::Tile& ShadowAtlas::tile_for(const Face& face) {
    Tile& tile = *std::min_element(_tiles.begin(), _tiles.end(), [&](const Tile& a, const Tile& b) {
        return std::pair(a.face != face, a.last_used) < std::pair(b.face != face, b.last_used);
    });
    tile.last_used = _frame;
    return tile;
}

sconce_caster_survey ShadowAtlas::survey(const Face& face, const sconce_open_view& view) const {
    const sconce_open_space space = face.space(view.space);
    sconce_caster_survey casters;
    check(_casters.survey(_casters.self, view.view, &space, &casters));
    return casters;
}

void ShadowAtlas::refresh(Tile& tile, const Face& face, const sconce_caster_survey& casters,
                          const sconce_open_view& view, sconce_stats& stats) {
    if (tile.face != face || tile.casters != casters.digest) {
        tile.face = face;
        tile.casters.reset();

        const sconce_open_space space = face.space(view.space);
        const sconce_pass pass{.target = _image, .viewport = tile.area};
        check(_casters.draw(_casters.self, view.view, &space, &pass));
        tile.casters = casters.digest;
        ++stats.shadows_rebuilt;
        stats.caster_draws += casters.count;
    }
    ++stats.shadow_faces;
    _placed.push_back({face, tile.area});
}

std::span<const PlacedFace> ShadowAtlas::update(std::span<const SeenLight> lights,
                                                const sconce_lighting3d& lighting,
                                                const sconce_open_view& view, sconce_stats& stats) {
    if (const Layout layout = layout_for(lights, lighting, view); layout != _layout) {
        lay_out(layout);
    }

    // No face may take a tile that a later one is about to find its own picture in.
    ++_frame;
    for (const SeenLight& light : lights) {
        for (uint32_t number = 0; number < light.face_count && !light.is_sun(); ++number) {
            keep_tile_of(face_of(light, number, _layout.resolution));
        }
    }

    _placed.clear();
    for (const SeenLight& light : lights) {
        stats.shadow_lights += light.face_count > 0 ? 1 : 0;
        for (uint32_t number = 0; number < light.face_count; ++number) {
            Face face = light.is_sun() ? cascade_of(light, number, view.space)
                                       : face_of(light, number, _layout.resolution);
            const sconce_caster_survey casters = survey(face, view);
            if (light.is_sun() && casters.count > 0) {
                reach_back(face, casters.bounds, vector_of(view.space.eye));
            }
            refresh(light.is_sun() ? _cascades[number] : tile_for(face), face, casters, view,
                    stats);
        }
    }
    return _placed;
}

} // namespace sconce::lighting3d
