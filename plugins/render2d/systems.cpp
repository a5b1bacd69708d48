#include "systems.hpp"

#include "components.hpp"

#include <sconce/cpp/instances.hpp>

#include <cmath>

namespace sconce::render2d {
namespace {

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

/// Borders grow with the node's scale, as the rest of the sprite does.
sconce_sprite_style sprite_style(const sconce_instance& instance, const Sprite& data) {
    sconce_sprite_style style = data.style();
    style.layers = instance.layers;
    for (size_t axis = 0; axis < 2 && data.borders != Sprite().borders; ++axis) {
        const float scale = std::hypot(instance.world[2 * axis], instance.world[2 * axis + 1]);
        style.border_scale[axis] *= std::isfinite(scale) ? scale : 0;
    }
    return style;
}

template <class Data>
sconce_sprite_style plain_style(const sconce_instance& instance, const Data& data) {
    return {.order = data.order, .material = data.material, .layers = instance.layers};
}

/// Compares what a scene can set.
bool same(const sconce_sprite_style& a, const sconce_sprite_style& b) {
    const auto equal = [](const auto& first, const auto& second) {
        return std::equal(std::begin(first), std::end(first), second);
    };
    return a.material.id == b.material.id && a.order == b.order && a.layers == b.layers &&
           equal(a.borders, b.borders) && equal(a.border_scale, b.border_scale) &&
           equal(a.tile, b.tile);
}

} // namespace

Systems::Systems(Context context, SpriteService& service, TextService& text_service,
                 Flipbooks& flipbooks)
    : Provider(context), _service(service), _text_service(text_service), _flipbooks(flipbooks),
      _sprite_system{.self = this,
                     .component = sprite_component.name,
                     .extract = method<&Systems::extract_sprites>},
      _mesh_system{.self = this,
                   .component = mesh_component.name,
                   .extract = method<&Systems::extract_meshes>},
      _text_system{.self = this,
                   .component = text_component.name,
                   .extract = method<&Systems::extract_texts>} {
    context.contribute(_sprite_system);
    context.contribute(_mesh_system);
    context.contribute(_text_system);
}

template <class Thing>
sconce_status Systems::submit(sconce_view view, const sconce_sprite_style& style,
                              const sconce_origin* origin, const std::vector<Thing>& things) {
    if (things.empty()) {
        return SCONCE_OK;
    }
    if (const uint64_t revision = _service.looks().revision(); revision != _refused_revision) {
        _refused_revision = revision;
        _refused.clear();
    }

    const char* domain = domain_of<Thing>;
    Look look;
    if (_refused.contains({domain, style.material.id}) || context().guard([&] {
            look = _service.looks().read(&style, domain, origin);
        }) != SCONCE_OK) {
        _refused.emplace(domain, style.material.id);
        return SCONCE_INVALID;
    }
    return context().guard([&] {
        const Strided array(things.data(), things.size(), sizeof(Thing), "things");
        const Overrides overrides(_overrides, _service.looks().layout_of(look.style.material));
        if constexpr (std::is_same_v<Thing, sconce_text>) {
            _text_service.submit(view, look, array, overrides,
                                 std::span(_text_origins).last(things.size()));
        } else {
            _service.submit(view, look, array, overrides);
        }
    });
}

template <class Data, class Thing, class StyleOf, class Convert>
void Systems::extract(const sconce_extraction& extraction, std::vector<Thing>& things,
                      StyleOf style_of, Convert convert) {
    sconce_status result = SCONCE_OK;
    sconce_sprite_style style;
    const sconce_origin* origin = nullptr;
    const auto submit_run = [&] {
        const sconce_status status = submit(extraction.view, style, origin, things);
        result = status != SCONCE_OK ? status : result;
        things.clear();
        _overrides.clear();
    };

    things.clear();
    _overrides.clear();
    each_instance<Data>(extraction, [&](const sconce_instance& instance, const Data& data) {
        if (const sconce_sprite_style own = style_of(instance, data); !same(own, style)) {
            submit_run();
            style = own;
            origin = instance.origin;
        }
        things.push_back(convert(instance, data));
        _overrides.push_back(instance.overrides);
    });
    submit_run();
    check(result);
}

void Systems::extract_sprites(const sconce_extraction* extraction) {
    extract<Sprite>(
        *extraction, _sprites, sprite_style,
        [this](const sconce_instance& instance, const Sprite& data) {
            const sconce_texture texture = _flipbooks.texture_for(instance, data.texture);
            const auto size = std::isnan(data.size[0]) ? _service.natural_size(texture) : data.size;
            sconce_sprite sprite{.flags = flags_of(data),
                                 .texture = texture,
                                 .width = size[0],
                                 .height = size[1],
                                 .origin = {data.origin[0], data.origin[1]},
                                 .tint = {data.tint[0], data.tint[1], data.tint[2], data.tint[3]}};
            place(sprite, instance.world);
            return sprite;
        });
}

void Systems::extract_meshes(const sconce_extraction* extraction) {
    extract<Mesh2D>(*extraction, _meshes, plain_style<Mesh2D>,
                    [](const sconce_instance& instance, const Mesh2D& data) {
                        sconce_mesh2d mesh = data.mesh();
                        std::copy(std::begin(instance.world), std::end(instance.world),
                                  mesh.transform);
                        return mesh;
                    });
}

void Systems::extract_texts(const sconce_extraction* extraction) {
    _text_origins.clear();
    extract<Text>(*extraction, _texts, plain_style<Text>,
                  [this](const sconce_instance& instance, const Text& data) {
                      sconce_text text = data.unplaced();
                      std::copy(std::begin(instance.world), std::end(instance.world),
                                text.transform);
                      _text_origins.push_back(instance.origin);
                      return text;
                  });
}

} // namespace sconce::render2d
