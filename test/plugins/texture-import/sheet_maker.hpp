/// Sheets as TexturePacker would pack them, made without Sconce's code.
#pragma once

#include "support/stage.hpp"

#include <sconce/texels.h>

#include <fmt/core.h>

namespace sconce::test {

struct PackedFrame {
    std::string name;
    Picture picture; ///< Untrimmed.
    sconce_rect kept{};
    bool rotated = false;
};

struct PackedSheet {
    Picture picture;
    std::string json;
};

/// Lays the frames in a row, with no padding.
inline PackedSheet pack(const std::vector<PackedFrame>& frames) {
    constexpr int height = 32;
    std::vector<std::array<Rgba, height>> columns;
    std::string entries;
    for (const auto& [name, picture, kept, rotated] : frames) {
        entries += fmt::format(
            R"("{}": {{"frame": {{"x": {}, "y": 0, "w": {w}, "h": {h}}}, "rotated": {},
                "spriteSourceSize": {{"x": {}, "y": {}, "w": {w}, "h": {h}}},
                "sourceSize": {{"w": {}, "h": {}}}}},)",
            name, columns.size(), rotated, kept.x, kept.y, picture.width, picture.height,
            fmt::arg("w", kept.width), fmt::arg("h", kept.height));

        // A quarter turn clockwise takes the top left corner to the top right.
        const size_t left = columns.size();
        columns.resize(left + (rotated ? kept.height : kept.width));
        for (int y = 0; y < kept.height; ++y) {
            for (int x = 0; x < kept.width; ++x) {
                (rotated ? columns[left + kept.height - 1 - y][x] : columns[left + x][y]) =
                    picture.at(kept.x + x, kept.y + y);
            }
        }
    }
    return {Picture::drawn(static_cast<int>(columns.size()), height,
                           [&](int x, int y) { return columns[x][y]; }),
            "{\"frames\": {" + entries + "}}"};
}

/// A canvas that is clear outside `kept`.
inline Picture island(int width, int height, sconce_rect kept,
                      const std::function<Rgba(int x, int y)>& texel) {
    return Picture::drawn(width, height, [&](int x, int y) {
        const bool inside =
            x >= kept.x && y >= kept.y && x < kept.x + kept.width && y < kept.y + kept.height;
        return inside ? texel(x, y) : Rgba{};
    });
}

/// A texture's stored pixels; an empty picture for null.
inline Picture pixels_of(const TestContext& sconce, sconce_texture texture) {
    if (texture.id == 0) {
        return {};
    }
    const auto& texels = sconce.service<sconce_texels>();
    sconce_texel_info info;
    check(texels.describe(texels.self, texture, &info));
    return Picture::drawn(static_cast<int>(info.desc.width), static_cast<int>(info.desc.height),
                          [&](size_t x, size_t y) {
                              const uint8_t* texel = info.pixels + y * info.row_bytes + 4 * x;
                              return Rgba{texel[0], texel[1], texel[2], texel[3]};
                          });
}

inline Picture channel_of(const TestContext& sconce, sconce_texture texture, const char* channel) {
    const auto& texels = sconce.service<sconce_texels>();
    sconce_texture map{};
    check(texels.channel(texels.self, texture, channel, {}, &map));
    return pixels_of(sconce, map);
}

} // namespace sconce::test
