#include "components.hpp"

#include "look.hpp"
#include "triangles.hpp"

namespace sconce::render2d {
namespace {

/// By `SCONCE_FILTER_`.
constexpr const char* filters[] = {"linear", "nearest", nullptr};

constexpr Sprite sprite_defaults;
constexpr sconce_field sprite_fields[] = {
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
    {"borders", "Left, top, right and bottom, in texels, that `size` does not stretch",
     SCONCE_FIELD_VEC4, offsetof(Sprite, borders)},
    {"tile", "How often the picture repeats across and down, within its borders", SCONCE_FIELD_VEC2,
     offsetof(Sprite, tile)},
};

constexpr Mesh2D mesh_defaults;
constexpr sconce_field mesh_fields[] = {
    {"positions", "In the node's space", SCONCE_FIELD_VEC2_LIST, offsetof(Mesh2D, positions)},
    {"uvs", "For each position, from the picture's top left", SCONCE_FIELD_VEC2_LIST,
     offsetof(Mesh2D, uvs)},
    {"colors", "For each position; white if there are none", SCONCE_FIELD_COLOR_LIST,
     offsetof(Mesh2D, colors)},
    {"indices", "Three for each triangle; with none, the positions in turn",
     SCONCE_FIELD_INDEX_LIST, offsetof(Mesh2D, indices)},
    {"texture", "The picture; white if there is none", SCONCE_FIELD_TEXTURE,
     offsetof(Mesh2D, texture)},
    {"material", "How it is shaded; builtin:Unlit if there is none", SCONCE_FIELD_MATERIAL,
     offsetof(Mesh2D, material)},
    {"order", "Lower draws first", SCONCE_FIELD_INT, offsetof(Mesh2D, order), SCONCE_FIELD_ORDER},
};

const char* tell(std::pair<const char*, const char*> fault, const char** field) {
    *field = fault.first;
    return fault.second;
}

const char* check_sprite(const void* data, const char** field) {
    return tell(judge_slices(static_cast<const Sprite*>(data)->style()), field);
}

const char* check_mesh(const void* data, const char** field) {
    const auto& mesh = *static_cast<const Mesh2D*>(data);
    for (const auto& [name, list] :
         {std::pair{"uvs", mesh.uvs}, std::pair{"colors", mesh.colors}}) {
        if (list.count != 0 && list.count != mesh.positions.count) {
            return tell({name, "must be as many as the positions"}, field);
        }
    }
    return tell(judge(mesh.mesh()), field);
}

template <class Item>
const Item* items_of(const sconce_list& list) {
    return list.count > 0 ? static_cast<const Item*>(list.items) : nullptr;
}

} // namespace

sconce_mesh2d Mesh2D::mesh() const {
    return {.texture = texture,
            .vertex_count = static_cast<uint32_t>(positions.count),
            .index_count = static_cast<uint32_t>(indices.count),
            .positions = items_of<float>(positions),
            .uvs = items_of<float>(uvs),
            .colors = items_of<float>(colors),
            .indices = items_of<uint32_t>(indices)};
}

constinit const sconce_component sprite_component{.data_size = sizeof(Sprite),
                                                  .name = "Sprite",
                                                  .summary = "A picture in the plane",
                                                  .defaults = &sprite_defaults,
                                                  .fields = sprite_fields,
                                                  .field_count = std::size(sprite_fields),
                                                  .check = check_sprite};

constinit const sconce_component mesh_component{.data_size = sizeof(Mesh2D),
                                                .name = "Mesh2D",
                                                .summary = "Triangles in the plane",
                                                .defaults = &mesh_defaults,
                                                .fields = mesh_fields,
                                                .field_count = std::size(mesh_fields),
                                                .check = check_mesh};

} // namespace sconce::render2d
