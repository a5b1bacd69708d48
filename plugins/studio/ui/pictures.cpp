#include "ui/pictures.hpp"

#include "ui/state.hpp"

#include <sconce/cpp/pixels.hpp>
#include <sconce/texels.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace sconce::studio {

ImTextureID Picture::id() const {
    std::vector<UiState::Texture>& textures = UiState::get().textures;
    textures.push_back({image, linear_light, nearest});
    return std::bit_cast<ImTextureID>(uintptr_t{textures.size() - 1});
}

Picture picture_of(Context context, sconce_view view) {
    const auto& views = context.require<sconce_views>();
    sconce_texture texture{};
    check(views.texture(views.self, view, &texture));
    return picture_of(context, texture);
}

Picture picture_of(Context context, sconce_texture texture) {
    const auto& texels = context.require<sconce_texels>();
    sconce_texel_info info;
    check(texels.describe(texels.self, texture, &info));

    Picture picture{.width = info.desc.width,
                    .height = info.desc.height,
                    .linear_light = info.desc.role == SCONCE_ROLE_COLOR ||
                                    info.desc.role == SCONCE_ROLE_EMISSION,
                    .nearest = info.desc.filter == SCONCE_FILTER_NEAREST};
    check(texels.image(texels.self, texture, &picture.image));
    return picture;
}

Pixels::Pixels(Context context, uint32_t width, uint32_t height, std::span<const uint8_t> bytes,
               bool mips)
    : _width(width), _height(height) {
    const auto& gpu = context.require<sconce_gpu>();
    const sconce_image_desc desc{.format = SCONCE_FORMAT_RGBA8,
                                 .width = width,
                                 .height = height,
                                 .levels = mips ? full_level_count(width, height) : 1};
    _image = own(gpu, gpu.create_image, gpu.destroy_image, &desc);

    const auto upload = [&](uint32_t level, std::span<const uint8_t> texels) {
        const sconce_rect area{0, 0, static_cast<int32_t>(level_side(width, level)),
                               static_cast<int32_t>(level_side(height, level))};
        check(gpu.write_image(gpu.self, _image, level, area, texels.data(), texels.size()));
    };
    upload(0, bytes);
    if (desc.levels == 1) {
        return;
    }

    // What lies under zero alpha must not tint its neighbours.
    Bitmap bitmap{width, height, {bytes.begin(), bytes.end()}};
    premultiply(bitmap.pixels, SCONCE_FORMAT_SRGBA8);
    for (uint32_t level = 1; level < desc.levels; ++level) {
        bitmap = next_level(bitmap, SCONCE_FORMAT_SRGBA8, SCONCE_ROLE_COLOR);
        std::vector<uint8_t> straight = bitmap.pixels;
        unpremultiply(straight);
        upload(level, straight);
    }
}

void draw_checker(ImVec2 min, ImVec2 max, float square) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(min, max, rgb(0x2a2c32));

    // Only the squares that can be seen are drawn, however far a picture is zoomed.
    const float side = std::max(std::round(px(square)), 1.0F);
    const ImVec2 first = (list.GetClipRectMin() - min) / side;
    const ImVec2 end{std::min(max.x, list.GetClipRectMax().x),
                     std::min(max.y, list.GetClipRectMax().y)};
    const auto corner = [&](int column, int row) {
        return min + ImVec2(static_cast<float>(column), static_cast<float>(row)) * side;
    };
    const int left = std::max(static_cast<int>(first.x), 0);
    for (int row = std::max(static_cast<int>(first.y), 0); corner(0, row).y < end.y; ++row) {
        for (int column = left + (left + row) % 2; corner(column, row).x < end.x; column += 2) {
            const ImVec2 far = corner(column + 1, row + 1);
            list.AddRectFilled(corner(column, row),
                               {std::min(far.x, max.x), std::min(far.y, max.y)}, rgb(0x35383f));
        }
    }
}

void draw_fitted(const Picture& picture, ImVec2 min, ImVec2 max) {
    const ImVec2 room = max - min;
    const ImVec2 size =
        picture.size() * std::min(room.x / picture.size().x, room.y / picture.size().y);
    const ImVec2 centred = min + (room - size) / 2;
    const ImVec2 corner{std::round(centred.x), std::round(centred.y)};
    ImGui::GetWindowDrawList()->AddImage(picture.id(), corner, corner + size);
}

} // namespace sconce::studio
