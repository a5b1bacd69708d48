/// Shows texels on the screen exactly: no filter, no colour management, and any size of image.
#pragma once

#include <sconce/cpp/pixels.hpp>

#include <array>
#include <optional>

namespace sconce::studio {

/// Where an image lies in a viewport. All lengths are physical pixels, from the top left.
struct Zoom {
    using Point = std::array<double, 2>;

    double scale = 1; ///< Pixels for a texel.
    Point corner{};   ///< Of the image.

    bool operator==(const Zoom&) const = default;

    static Zoom centred(Point image, Point viewport, double scale);
    /// All of the image, by a whole number of pixels for a texel where it is enlarged.
    static Zoom fit(Point image, Point viewport);

    /// Goes `steps` up or down a ladder of scales, and keeps what is under `pixel` there.
    void step(int steps, Point pixel);
    /// Pans no more than is needed to have some of the image in the viewport.
    void keep_in_sight(Point image, Point viewport);

    [[nodiscard]] Point to_texel(Point pixel) const;
    [[nodiscard]] Point to_pixel(Point texel) const;
};

/// All but `rgba` show the stored bytes, whatever their alpha.
enum class Lanes : uint8_t { rgba, rgb, red, green, blue, alpha };
enum class Backdrop : uint8_t { checker, light, dark };

struct Display {
    Lanes lanes = Lanes::rgba;
    Backdrop backdrop = Backdrop::checker;
    bool grid = true; ///< From `least_grid_scale` on.

    bool operator==(const Display&) const = default;
};

inline constexpr double least_grid_scale = 8;

/// Texels of four bytes, and how their colour is stored.
struct Texels : Bitmap {
    bool premultiplied = false;
    bool linear = false; ///< It was multiplied as numbers, and not as sRGB.
};

/// The texel at the centre of a viewport's pixel, if the image is there.
std::optional<std::array<uint32_t, 2>> texel_under(const Bitmap& image, const Zoom& zoom,
                                                   Zoom::Point pixel);

/// Fills `viewport`, which has its size. It is opaque over the image, and clear around it.
void magnify(const Texels& image, const Zoom& zoom, const Display& display, Bitmap& viewport);

} // namespace sconce::studio
