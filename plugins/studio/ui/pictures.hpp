/// Sconce's views and textures, and plain pixels, as ImGui images.
#pragma once

#include "ui/theme.hpp"

#include <sconce/cpp/context.hpp>
#include <sconce/cpp/handles.hpp>
#include <sconce/views.h>

namespace sconce::studio {

/// An image on the GPU, which someone else owns and keeps until the frame has been shown.
struct Picture {
    sconce_image image{};
    uint32_t width = 0;
    uint32_t height = 0;
    /// Whether a shader reads premultiplied linear light from it, as from a view. If not, its
    /// bytes go to the screen as they are, with straight alpha.
    bool linear_light = false;
    bool nearest = false;

    explicit operator bool() const { return image.id != 0; }
    [[nodiscard]] ImVec2 size() const {
        return {static_cast<float>(width), static_cast<float>(height)};
    }
    /// For `ImGui::Image` and `ImDrawList::AddImage`, in this frame. (0, 0) is the top left.
    [[nodiscard]] ImTextureID id() const;
};

/// What the view holds when the frame is shown. Resize the view before this, and not after.
Picture picture_of(Context context, sconce_view view);
/// A colour texture as it is lit; any other as its bytes.
Picture picture_of(Context context, sconce_texture texture);

/// Straight RGBA8, in tight rows from the top, on the GPU.
class Pixels {
public:
    Pixels() = default;
    /// Throws for a size that the device refuses. With `mips`, it stays smooth when shown small.
    Pixels(Context context, uint32_t width, uint32_t height, std::span<const uint8_t> bytes,
           bool mips = false);

    [[nodiscard]] Picture picture(bool nearest = false) const {
        return {_image, _width, _height, false, nearest};
    }

private:
    Owned<sconce_image> _image;
    uint32_t _width = 0;
    uint32_t _height = 0;
};

/// Squares that show what is transparent, in the present window.
void draw_checker(ImVec2 min, ImVec2 max, float square = 8);
/// The largest copy of the picture that fits, in the middle.
void draw_fitted(const Picture& picture, ImVec2 min, ImVec2 max);

} // namespace sconce::studio
