/// The components' data and schemas.
#pragma once

#include <sconce/components.h>
#include <sconce/text.h>

#include <array>
#include <cmath>
#include <string_view>

namespace sconce::render2d {

struct Sprite {
    sconce_texture texture{};
    sconce_material material{};
    std::array<float, 2> size{NAN, NAN};
    std::array<float, 2> origin{0.5F, 0.5F};
    std::array<float, 4> tint{1, 1, 1, 1};
    std::array<float, 4> borders{};
    std::array<float, 2> tile{1, 1};
    uint32_t flip_x = 0;
    uint32_t flip_y = 0;
    int32_t order = 0;
    uint32_t filter = SCONCE_NO_CHOICE;

    /// For a node with no scale, on the default layer.
    [[nodiscard]] sconce_sprite_style style() const {
        return {.order = order,
                .material = material,
                .borders = {borders[0], borders[1], borders[2], borders[3]},
                .tile = {tile[0], tile[1]}};
    }
};

struct Mesh2D {
    sconce_texture texture{};
    sconce_material material{};
    sconce_list positions{};
    sconce_list uvs{};
    sconce_list colors{};
    sconce_list indices{};
    int32_t order = 0;

    /// At the world's origin.
    [[nodiscard]] sconce_mesh2d mesh() const;
};

struct Text {
    sconce_font font{};
    sconce_material material{};
    sconce_list text{};
    std::array<float, 4> color{1, 1, 1, 1};
    float size = NAN;
    float wrap = 0;
    float line_spacing = 1;
    uint32_t align = SCONCE_ALIGN_LEFT;
    uint32_t anchor = SCONCE_ANCHOR_TOP;
    int32_t order = 0;

    /// At the world's origin.
    [[nodiscard]] sconce_text unplaced() const;
};

struct Flipbook {
    sconce_list frames{};
    sconce_list tag{};
    float fps = NAN;
    float start = 0;
    uint32_t loop = 1;
};

inline std::string_view text_of(const sconce_list& field) {
    return {static_cast<const char*>(field.items), field.count};
}

extern const sconce_component sprite_component;
extern const sconce_component mesh_component;
extern const sconce_component text_component;
extern const sconce_component flipbook_component;

} // namespace sconce::render2d
