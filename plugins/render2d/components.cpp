#include "components.hpp"

#include "look.hpp"
#include "text_layout.hpp"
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

/// By `SCONCE_ALIGN_` and `SCONCE_ANCHOR_`.
constexpr const char* alignments[] = {"left", "center", "right", nullptr};
constexpr const char* anchors[] = {"top", "middle", "bottom", "baseline", nullptr};

constexpr Text text_defaults;
constexpr sconce_field text_fields[] = {
    {"text", "What it says", SCONCE_FIELD_TEXT, offsetof(Text, text)},
    {.name = "font",
     .summary = "A .ttf or .otf file",
     .type = SCONCE_FIELD_ASSET,
     .offset = offsetof(Text, font),
     .kind = "font"},
    {"size", "The em, in world units; by default the font's defaultSize / 32", SCONCE_FIELD_FLOAT,
     offsetof(Text, size), SCONCE_FIELD_OPTIONAL},
    {"color", "Of the glyphs", SCONCE_FIELD_COLOR, offsetof(Text, color)},
    {.name = "align",
     .summary = "Which point of each line is at the node",
     .type = SCONCE_FIELD_CHOICE,
     .offset = offsetof(Text, align),
     .choices = alignments},
    {.name = "anchor",
     .summary = "Which height of the text is at the node",
     .type = SCONCE_FIELD_CHOICE,
     .offset = offsetof(Text, anchor),
     .choices = anchors},
    {"wrap", "The longest that a line may be, in world units; 0 is no limit", SCONCE_FIELD_FLOAT,
     offsetof(Text, wrap)},
    {"lineSpacing", "Multiplies the font's distance between lines", SCONCE_FIELD_FLOAT,
     offsetof(Text, line_spacing)},
    {"material", "How it is shaded; builtin:Unlit if there is none", SCONCE_FIELD_MATERIAL,
     offsetof(Text, material)},
    {"order", "Lower draws first", SCONCE_FIELD_INT, offsetof(Text, order), SCONCE_FIELD_ORDER},
};

constexpr Flipbook flipbook_defaults;
constexpr sconce_field flipbook_fields[] = {
    {"frames", "Textures, or the names of frames in the sprite's sheet; by default all of those",
     SCONCE_FIELD_FRAME_LIST, offsetof(Flipbook, frames)},
    {"tag", "An animation of the sprite's sheet, in place of `frames`", SCONCE_FIELD_TEXT,
     offsetof(Flipbook, tag)},
    {"fps", "Frames for a second; by default the sheet's durations, or else 12", SCONCE_FIELD_FLOAT,
     offsetof(Flipbook, fps), SCONCE_FIELD_OPTIONAL},
    {"loop", "Whether it starts again, or stays at its last frame", SCONCE_FIELD_BOOL,
     offsetof(Flipbook, loop)},
    {"start", "The scene's time at its first frame, in seconds", SCONCE_FIELD_FLOAT,
     offsetof(Flipbook, start)},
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

const char* check_text(const void* data, const char** field) {
    const auto& text = *static_cast<const Text*>(data);
    if (text.text.count > 0 && text.font.id == 0) {
        return tell({nullptr, "needs a 'font': the reference to a .ttf or .otf file"}, field);
    }
    return tell(judge(text.unplaced()), field);
}

const char* check_flipbook(const void* data, const char** field) {
    const auto& flipbook = *static_cast<const Flipbook*>(data);
    if (flipbook.fps <= 0) {
        return tell({"fps", "must be above 0"}, field);
    }
    if (flipbook.frames.count > 0 && flipbook.tag.count > 0) {
        return tell({"tag", "cannot be given together with 'frames'"}, field);
    }
    return nullptr;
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

sconce_text Text::unplaced() const {
    return {.align = align,
            .font = font,
            .text = items_of<char>(text),
            .length = text.count,
            .color = {color[0], color[1], color[2], color[3]},
            .font_size = std::isnan(size) ? SCONCE_NATURAL_SIZE : size,
            .wrap = wrap,
            .line_spacing = line_spacing,
            .anchor = anchor};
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

constinit const sconce_component text_component{.data_size = sizeof(Text),
                                                .name = "Text",
                                                .summary = "Lines of text in the plane",
                                                .defaults = &text_defaults,
                                                .fields = text_fields,
                                                .field_count = std::size(text_fields),
                                                .check = check_text};

constinit const sconce_component flipbook_component{.data_size = sizeof(Flipbook),
                                                    .name = "Flipbook",
                                                    .summary = "Plays frames on the node's sprite",
                                                    .defaults = &flipbook_defaults,
                                                    .fields = flipbook_fields,
                                                    .field_count = std::size(flipbook_fields),
                                                    .check = check_flipbook};

} // namespace sconce::render2d
