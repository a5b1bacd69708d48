#pragma once

#include "support/fonts.hpp"
#include "support/stage.hpp"

namespace sconce::test {

/// A stage with a font.
struct Desk : Stage {
    Scratch files;
    Font font = renderer.load_font(write_font(files, "sans.ttf").c_str());

    [[nodiscard]] sconce_text text(const char* content, float size = 20) const {
        return {.align = SCONCE_ALIGN_CENTER,
                .font = font,
                .text = content,
                .font_size = size,
                .anchor = SCONCE_ANCHOR_MIDDLE};
    }

    Picture shown(const sconce_text& drawn, const sconce_sprite_style& style = {}) {
        return render({96, 64}, pixel_camera,
                      [&](const View& view) { view.draw_text(drawn, style); });
    }

    Picture shown_scene(const std::string& nodes) {
        return render_scene({96, 64}, write_scene(nodes));
    }

    std::string write_scene(const std::string& nodes) const {
        return files.write("a.scene", R"({"nodes": [{"components": {"Camera2D": {"zoom": 1}}}, )" +
                                          nodes + "]}");
    }
};

inline double ink_of(const Picture& picture, int lane = 0) {
    double sum = 0;
    for (int index = 0; index < picture.width * picture.height; ++index) {
        sum += picture.linear(index % picture.width, index / picture.width, lane);
    }
    return sum;
}

} // namespace sconce::test
