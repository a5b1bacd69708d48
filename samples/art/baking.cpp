#include "baking.hpp"

#include <glm/ext/vector_float1.hpp>
#include <png.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

namespace sconce::art {
namespace {

class Canvas {
public:
    explicit Canvas(const Art& art) : _size(art.width, art.height), _relief(art.relief) {
        for (int row = 0; row < art.height; ++row) {
            for (int column = 0; column < art.width; ++column) {
                const vec2 from_centre = vec2(column, row) + 0.5F - vec2(_size) / 2.0F;
                _surfaces.push_back(art.paint({from_centre.x, -from_centre.y}));
            }
        }
    }

    [[nodiscard]] const Surface& at(glm::ivec2 texel) const {
        texel = _relief == Relief::tiled ? (texel + _size) % _size
                                         : glm::clamp(texel, glm::ivec2(0), _size - 1);
        return _surfaces[texel.y * _size.x + texel.x];
    }

    [[nodiscard]] vec3 normal(glm::ivec2 texel) const {
        const auto rise = [&](glm::ivec2 step) {
            const Surface& next = at(texel + step);
            return next.alpha > 0 ? next.height - at(texel).height : 0;
        };
        const vec2 slope(rise({1, 0}) - rise({-1, 0}), rise({0, -1}) - rise({0, 1}));
        return glm::normalize(vec3(-slope / 2.0F, 1));
    }

    [[nodiscard]] bool glows() const {
        return std::any_of(_surfaces.begin(), _surfaces.end(),
                           [](const Surface& surface) { return surface.glow > 0; });
    }

    /// `texel` gives 1, 3 or 4 lanes.
    template <class Texel>
    void save(const std::filesystem::path& path, Texel texel) const {
        constexpr int lanes = decltype(texel({}))::length();
        std::vector<glm::vec<lanes, uint8_t>> pixels;
        for (int row = 0; row < _size.y; ++row) {
            for (int column = 0; column < _size.x; ++column) {
                pixels.emplace_back(glm::clamp(texel({column, row}), 0.0F, 1.0F) * 255.0F + 0.5F);
            }
        }

        constexpr uint32_t formats[] = {0, PNG_FORMAT_GRAY, 0, PNG_FORMAT_RGB, PNG_FORMAT_RGBA};
        png_image image{.version = PNG_IMAGE_VERSION,
                        .width = static_cast<uint32_t>(_size.x),
                        .height = static_cast<uint32_t>(_size.y),
                        .format = formats[lanes]};
        if (png_image_write_to_file(&image, path.c_str(), 0, pixels.data(), 0, nullptr) == 0) {
            throw std::runtime_error(path.string() + ": " + image.message);
        }
    }

private:
    glm::ivec2 _size;
    Relief _relief;
    std::vector<Surface> _surfaces;
};

} // namespace

void bake(const Art& art, const std::filesystem::path& folder) {
    const Canvas canvas(art);
    canvas.save(folder / (art.name + ".png"), [&](glm::ivec2 texel) {
        return glm::vec4(canvas.at(texel).color, canvas.at(texel).alpha);
    });

    if (art.depth > 0) {
        canvas.save(folder / (art.name + "_h.png"), [&](glm::ivec2 texel) {
            return glm::vec<1, float>(0.25F + canvas.at(texel).height / art.depth);
        });
    } else if (art.relief != Relief::none) {
        canvas.save(folder / (art.name + "_n.png"),
                    [&](glm::ivec2 texel) { return canvas.normal(texel) * 0.5F + 0.5F; });
    }
    if (canvas.glows()) {
        canvas.save(folder / (art.name + "_e.png"), [&](glm::ivec2 texel) {
            return canvas.at(texel).color * canvas.at(texel).glow;
        });
    }
}

} // namespace sconce::art
