#include "footprints.hpp"

namespace sconce::render2d {
namespace {

using Point = std::array<float, 2>;

/// A click passes through a texel with less alpha than this.
constexpr uint8_t faint = 16;

std::span<const Point> positions_of(const Mesh2D& mesh) {
    return {static_cast<const Point*>(mesh.positions.items), mesh.positions.count};
}

void write_box(Point corner, Point opposite, float* out) {
    for (size_t axis = 0; axis < 2; ++axis) {
        out[axis] = std::min(corner[axis], opposite[axis]);
        out[axis + 2] = std::max(corner[axis], opposite[axis]);
    }
}

sconce_status mesh_box(void* /*self*/, const sconce_instance* instance, float* out) {
    Point least{INFINITY, INFINITY};
    Point most{-INFINITY, -INFINITY};
    for (const auto [x, y] : positions_of(*static_cast<const Mesh2D*>(instance->data))) {
        least = {std::min(least[0], x), std::min(least[1], y)};
        most = {std::max(most[0], x), std::max(most[1], y)};
    }
    write_box(least, most, out);
    return least[0] <= most[0] ? SCONCE_OK : SCONCE_NOT_FOUND;
}

sconce_status mesh_covers(void* /*self*/, const sconce_instance* instance, const float* point) {
    const auto& mesh = *static_cast<const Mesh2D*>(instance->data);
    const auto* indices = static_cast<const uint32_t*>(mesh.indices.items);
    const size_t count = mesh.indices.count > 0 ? mesh.indices.count : mesh.positions.count;
    const auto side = [&](size_t from, size_t to) {
        const Point a = positions_of(mesh)[mesh.indices.count > 0 ? indices[from] : from];
        const Point b = positions_of(mesh)[mesh.indices.count > 0 ? indices[to] : to];
        return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0]);
    };

    for (size_t at = 0; at + 2 < count; at += 3) {
        const auto [least, most] =
            std::minmax({side(at, at + 1), side(at + 1, at + 2), side(at + 2, at)});
        if ((least >= 0 || most <= 0) && least + most != 0) {
            return SCONCE_OK;
        }
    }
    return SCONCE_NOT_FOUND;
}

} // namespace

Footprints::Footprints(Context context, SpriteService& sprites, const Flipbooks& flipbooks)
    : Provider(context), _sprites(sprites), _flipbooks(flipbooks),
      _tables{{{.self = this,
                .component = sprite_component.name,
                .box = method<&Footprints::sprite_box>,
                .covers = method<&Footprints::sprite_covers>},
               {.component = mesh_component.name, .box = mesh_box, .covers = mesh_covers},
               {.self = this,
                .component = text_component.name,
                .box = method<&Footprints::text_box>}}} {
    for (const sconce_footprint& table : _tables) {
        context.contribute(table);
    }
}

void Footprints::sprite_box(const sconce_instance* instance, float* out) {
    const auto& sprite = *static_cast<const Sprite*>(instance->data);
    const auto [width, height] =
        std::isnan(sprite.size[0])
            ? _sprites.natural_size(_flipbooks.first_frame(instance->node, sprite.texture))
            : sprite.size;
    const auto [x, y] = sprite.origin;
    write_box({-x * width, -y * height}, {(1 - x) * width, (1 - y) * height}, out);
}

/// A sprite whose texels are not laid plainly over its box covers all of that.
void Footprints::sprite_covers(const sconce_instance* instance, const float* point) {
    const auto& sprite = *static_cast<const Sprite*>(instance->data);
    const Sprite plain;
    if (sprite.texture.id == 0 || sprite.borders != plain.borders || sprite.tile != plain.tile ||
        _flipbooks.first_frame(instance->node, sprite.texture).id != sprite.texture.id) {
        return;
    }

    const auto& texels = context().require<sconce_texels>();
    sconce_texel_info info;
    check(texels.describe(texels.self, sprite.texture, &info));
    if (info.pixels == nullptr || info.desc.role != SCONCE_ROLE_COLOR) {
        return;
    }

    const auto size =
        std::isnan(sprite.size[0]) ? _sprites.natural_size(sprite.texture) : sprite.size;
    const auto texel = [&](size_t axis, bool reversed, uint32_t count) {
        const float share = size[axis] != 0 ? point[axis] / size[axis] + sprite.origin[axis] : 0;
        const float place = std::clamp(reversed ? 1 - share : share, 0.0F, 1.0F);
        return std::min<size_t>(static_cast<size_t>(place * static_cast<float>(count)), count - 1);
    };
    const size_t column = texel(0, sprite.flip_x != 0, info.desc.width);
    const size_t row = texel(1, sprite.flip_y == 0, info.desc.height);
    check(info.pixels[row * info.row_bytes + 4 * column + 3] >= faint ? SCONCE_OK
                                                                      : SCONCE_NOT_FOUND);
}

void Footprints::text_box(const sconce_instance* instance, float* out) const {
    const sconce_text text = static_cast<const Text*>(instance->data)->unplaced();
    check(text.length > 0 ? SCONCE_OK : SCONCE_NOT_FOUND);

    const auto& texts = context().require<sconce_texts>();
    sconce_text_extent extent;
    check(texts.measure(texts.self, &text, &extent));
    write_box({extent.left, extent.top}, {extent.left + extent.width, extent.top - extent.height},
              out);
}

} // namespace sconce::render2d
