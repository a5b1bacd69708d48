#include "support/picture.hpp"

#include <png.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace sconce::test {

Picture Picture::filled(int width, int height, Rgba color) {
    return drawn(width, height, [color](int, int) { return color; });
}

Picture Picture::drawn(int width, int height, const std::function<Rgba(int, int)>& texel) {
    Picture picture{width, height, {}};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            for (const int lane : texel(x, y)) {
                picture.pixels.push_back(static_cast<uint8_t>(lane));
            }
        }
    }
    return picture;
}

Picture Picture::load(const std::string& path) {
    png_image image{.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_file(&image, path.c_str()) == 0) {
        throw std::runtime_error(path + ": " + image.message);
    }

    image.format = PNG_FORMAT_RGBA;
    Picture picture{static_cast<int>(image.width), static_cast<int>(image.height), {}};
    picture.pixels.resize(size_t{image.width} * image.height * 4);
    if (png_image_finish_read(&image, nullptr, picture.pixels.data(), 0, nullptr) == 0) {
        throw std::runtime_error(path + ": " + image.message);
    }
    return picture;
}

std::string Picture::png() const {
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<uint32_t>(width),
                    .height = static_cast<uint32_t>(height),
                    .format = PNG_FORMAT_RGBA};
    std::string bytes(2 * pixels.size() + 1024, '\0');
    size_t size = bytes.size();
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(), 0, nullptr) == 0) {
        throw std::runtime_error(image.message);
    }
    return bytes.substr(0, size);
}

Rgba Picture::at(int x, int y) const {
    if (x < 0 || y < 0 || x >= width || y >= height) {
        throw std::out_of_range("the pixel is outside the picture");
    }
    const uint8_t* pixel = &pixels[(static_cast<size_t>(y) * width + x) * 4];
    return {pixel[0], pixel[1], pixel[2], pixel[3]};
}

double Picture::linear(int x, int y, int lane) const {
    return decode_srgb(at(x, y)[lane]);
}

int difference(const Picture& a, const Picture& b) {
    if (a.width != b.width || a.height != b.height) {
        return 255;
    }

    int greatest = 0;
    for (size_t at = 0; at < a.pixels.size(); ++at) {
        greatest = std::max(greatest, std::abs(a.pixels[at] - b.pixels[at]));
    }
    return greatest;
}

int difference(const Rgba& a, const Rgba& b) {
    return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2]),
                     std::abs(a[3] - b[3])});
}

double decode_srgb(int byte) {
    const double value = byte / 255.0;
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

int encode_srgb(double linear) {
    const double value = std::clamp(linear, 0.0, 1.0);
    return static_cast<int>(std::lround(
        255 * (value <= 0.0031308 ? value * 12.92 : 1.055 * std::pow(value, 1 / 2.4) - 0.055)));
}

Rgba normal_texel(double x, double y) {
    const auto byte = [](double lane) { return static_cast<int>(std::lround(127.5 * (lane + 1))); };
    return {byte(x), byte(y), byte(std::sqrt(std::max(0.0, 1 - x * x - y * y))), 255};
}

Picture dome_normals(int side) {
    return Picture::drawn(side, side, [side](int column, int row) {
        const double x = (2.0 * column + 1) / side - 1;
        const double y = 1 - (2.0 * row + 1) / side;
        return x * x + y * y < 1 ? normal_texel(x, y) : normal_texel(0, 0);
    });
}

} // namespace sconce::test
