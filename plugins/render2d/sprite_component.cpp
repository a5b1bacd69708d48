#include "sprite_component.hpp"

#include <sconce/cpp/instances.hpp>

#include <cmath>

namespace sconce::render2d {
namespace {

struct Sprite {
    sconce_texture texture{};
    sconce_material material{};
    std::array<float, 2> size{NAN, NAN};
    std::array<float, 2> origin{0.5F, 0.5F};
    std::array<float, 4> tint{1, 1, 1, 1};
    uint32_t flip_x = 0;
    uint32_t flip_y = 0;
    int32_t order = 0;
    uint32_t filter = SCONCE_NO_CHOICE;
};
constexpr Sprite defaults;

/// By `SCONCE_FILTER_`.
constexpr const char* filters[] = {"linear", "nearest", nullptr};

constexpr sconce_field fields[] = {
    {"texture", "The picture; white if there is none", SCONCE_FIELD_TEXTURE,
     offsetof(Sprite, texture)},
    {"size", "World units; by default the texture's pixels / 32", SCONCE_FIELD_VEC2,
     offsetof(Sprite, size), SCONCE_FIELD_OPTIONAL},
    {"origin", "The point at the node, as fractions from the bottom left", SCONCE_FIELD_VEC2,
     offsetof(Sprite, origin)},
    {"tint", "Multiplies the picture", SCONCE_FIELD_COLOR, offsetof(Sprite, tint)},
    {"flipX", "Mirrors the picture left to right", SCONCE_FIELD_BOOL, offsetof(Sprite, flip_x)},
    {"flipY", "Mirrors the picture top to bottom", SCONCE_FIELD_BOOL, offsetof(Sprite, flip_y)},
    {"material", "How it is shaded; builtin:Unlit if there is none", SCONCE_FIELD_MATERIAL,
     offsetof(Sprite, material)},
    {"order", "Lower draws first", SCONCE_FIELD_INT, offsetof(Sprite, order), SCONCE_FIELD_ORDER},
    {.name = "filter",
     .summary = "By default the texture's",
     .type = SCONCE_FIELD_CHOICE,
     .offset = offsetof(Sprite, filter),
     .flags = SCONCE_FIELD_OPTIONAL,
     .choices = filters},
};

constexpr sconce_component component{.data_size = sizeof(Sprite),
                                     .name = "Sprite",
                                     .summary = "A picture in the plane",
                                     .defaults = &defaults,
                                     .fields = fields,
                                     .field_count = std::size(fields)};

/// Gives the sprite the node's place, and scales its size.
void place(sconce_sprite& sprite, const float* world) {
    sprite.x = world[4];
    sprite.y = world[5];
    if (world[1] == 0 && world[2] == 0) {
        sprite.width *= world[0];
        sprite.height *= world[3];
        return;
    }

    const float determinant = world[0] * world[3] - world[1] * world[2];
    const float hand = determinant < 0 ? -1 : 1;
    const float lean = world[0] * world[2] + world[1] * world[3];
    sprite.width *= std::sqrt(world[0] * world[0] + world[1] * world[1]);
    sprite.height *= hand * std::sqrt(world[2] * world[2] + world[3] * world[3]);
    sprite.rotation = std::atan2(world[1], world[0]);
    sprite.skew = lean == 0 ? 0 : std::atan2(-hand * lean, hand * determinant);
}

uint32_t flags_of(const Sprite& data) {
    return (data.flip_x != 0 ? SCONCE_SPRITE_FLIP_X : 0) |
           (data.flip_y != 0 ? SCONCE_SPRITE_FLIP_Y : 0) |
           (data.filter == SCONCE_FILTER_LINEAR ? SCONCE_SPRITE_LINEAR : 0) |
           (data.filter == SCONCE_FILTER_NEAREST ? SCONCE_SPRITE_NEAREST : 0);
}

} // namespace

SpriteSystem::SpriteSystem(Context context, SpriteService& service)
    : Provider(context), _service(service),
      _system{.self = this, .component = "Sprite", .extract = method<&SpriteSystem::extract>} {
    context.contribute(component);
    context.contribute(_system);
}

void SpriteSystem::extract(const sconce_extraction* extraction) {
    sconce_status result = SCONCE_OK;
    sconce_sprite_style style;
    const auto submit_run = [&] {
        const sconce_status status = submit(extraction->view, style);
        result = status != SCONCE_OK ? status : result;
    };

    _sprites.clear();
    each_instance<Sprite>(*extraction, [&](const sconce_instance& instance, const Sprite& data) {
        if (data.material.id != style.material.id || data.order != style.order ||
            instance.layers != style.layers) {
            submit_run();
            style = {.order = data.order, .material = data.material, .layers = instance.layers};
        }

        const auto size =
            std::isnan(data.size[0]) ? _service.natural_size(data.texture) : data.size;
        _sprites.push_back({.flags = flags_of(data),
                            .texture = data.texture,
                            .width = size[0],
                            .height = size[1],
                            .origin = {data.origin[0], data.origin[1]},
                            .tint = {data.tint[0], data.tint[1], data.tint[2], data.tint[3]}});
        place(_sprites.back(), instance.world);
    });
    submit_run();
    check(result);
}

sconce_status SpriteSystem::submit(sconce_view view, const sconce_sprite_style& style) {
    sconce_status status = SCONCE_OK;
    if (_refused.contains(style.material.id)) {
        status = SCONCE_INVALID;
    } else if (!_sprites.empty()) {
        status = context().guard([&] {
            _service.draw_styled(view, &style, _sprites.data(), _sprites.size(),
                                 sizeof(sconce_sprite));
        });
    }

    if (status == SCONCE_INVALID && style.material.id != 0) {
        _refused.insert(style.material.id);
    }
    _sprites.clear();
    return status;
}

} // namespace sconce::render2d
