#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace sconce::test {

using Rgba = std::array<int, 4>;

inline constexpr Rgba black{0, 0, 0, 255};
inline constexpr Rgba white{255, 255, 255, 255};
inline constexpr Rgba red{255, 0, 0, 255};
inline constexpr Rgba green{0, 255, 0, 255};
inline constexpr Rgba blue{0, 0, 255, 255};
inline constexpr Rgba yellow{255, 255, 0, 255};

/// Straight RGBA8 from the top left. Its PNG files and its sRGB curve owe nothing to Sconce's.
struct Picture {
    int width = 0;
    int height = 0;
    std::vector<uint8_t> pixels;

    static Picture filled(int width, int height, Rgba color);
    static Picture drawn(int width, int height, const std::function<Rgba(int x, int y)>& texel);
    static Picture load(const std::string& path);

    /// The bytes of a PNG file.
    [[nodiscard]] std::string png() const;

    [[nodiscard]] Rgba at(int x, int y) const;
    /// One lane in linear light.
    [[nodiscard]] double linear(int x, int y, int lane = 0) const;
};

/// The greatest difference between two bytes in the same place; 255 where the sizes differ.
int difference(const Picture& a, const Picture& b);
int difference(const Rgba& a, const Rgba& b);

double decode_srgb(int byte);
int encode_srgb(double linear);

/// The texel of a normal map for a normal with these X and Y, green pointing up.
Rgba normal_texel(double x, double y);
/// The normal map of a half ball that fills the square.
Picture dome_normals(int side);

} // namespace sconce::test
