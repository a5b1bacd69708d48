#pragma once

#include "support/picture.hpp"
#include "support/test_context.hpp"

#include <sconce/sconce.hpp>

#include <random>

namespace sconce::test {

/// For `GENERATE(from_range(apis))`.
inline constexpr std::array<uint32_t, 2> apis = {SCONCE_API_GL, SCONCE_API_GLES};

/// One world unit is one pixel.
inline constexpr sconce_camera pixel_camera{.zoom = 1};

/// A context on a headless device that is held to the GPU floor.
class Stage : public TestContext {
public:
    explicit Stage(uint32_t api = SCONCE_API_GL, uint32_t device_flags = 0,
                   const ContextSetup& setup = {});

    [[nodiscard]] Texture texture(const Picture& picture, sconce_texture_desc desc = {}) const;
    /// A texture with a normal map.
    [[nodiscard]] Texture surface(const Picture& color, const Picture& normals) const;

    /// The material of a shader's text, with its defaults.
    [[nodiscard]] Material shader(std::string_view text) const;

    /// Draws one frame in a view of its own, and leaves its statistics in `stats`.
    Picture render(Size size, const sconce_camera& camera,
                   const std::function<void(const View&)>& submit);
    Picture render_scene(Size size, const std::string& path);

    Renderer renderer;
    sconce_stats stats;
};

Picture picture_of(const View& view);

/// Seeded numbers that are the same with every standard library.
class Random {
public:
    explicit Random(uint32_t seed) : _engine(seed) {}

    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(_engine() >> 8) * 0x1p-24F;
    }
    int below(int end) { return static_cast<int>(_engine() % static_cast<uint32_t>(end)); }

    Picture noise(int width, int height);
    /// Within `reach` of the origin, with any pose, flags and tint.
    sconce_sprite sprite(sconce_texture texture, float reach);

private:
    std::mt19937 _engine;
};

} // namespace sconce::test
