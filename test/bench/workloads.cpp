#include "workloads.hpp"

#include <cmath>
#include <numbers>

namespace sconce::bench {
namespace {

using Texel = std::array<uint8_t, 4>;

struct Mover {
    float x;
    float y;
    float speed_x;
    float speed_y;
    std::array<uint8_t, 3> color;

    void step(float width, float height) {
        x += speed_x;
        y += speed_y;
        if (x < 0 || x > width) {
            speed_x = -speed_x;
        }
        if (y < 0 || y > height) {
            speed_y = -speed_y;
        }
    }
};

std::vector<Mover> movers(size_t count, uint32_t seed, double width, double height) {
    const auto random = [&seed] {
        seed = seed * 1664525U + 1013904223U;
        return (seed >> 8) / 16777216.0;
    };
    const auto within = [&](double side) { return static_cast<float>(random() * side); };
    const auto speed = [&] { return static_cast<float>(random() * 4 - 2); };
    const auto channel = [&] { return static_cast<uint8_t>(64 + std::floor(random() * 192)); };

    std::vector<Mover> all(count);
    for (Mover& mover : all) {
        mover = {
            within(width), within(height), speed(), speed(), {channel(), channel(), channel()}};
    }
    return all;
}

uint8_t byte(double value) {
    return static_cast<uint8_t>(std::floor(std::clamp(value, 0.0, 1.0) * 255 + 0.5));
}

Texel normal(double x, double y) {
    return {byte(x / 2 + 0.5), byte(y / 2 + 0.5), byte(std::sqrt(1 - x * x - y * y) / 2 + 0.5),
            255};
}

Texture square_texture(const Renderer& renderer, sconce_texture_desc desc,
                       const std::function<Texel(double, double)>& texel_at) {
    desc.height = desc.width;
    std::vector<uint8_t> bytes;
    for (uint32_t row = 0; row < desc.height; ++row) {
        for (uint32_t column = 0; column < desc.width; ++column) {
            const Texel texel = texel_at(column, row);
            bytes.insert(bytes.end(), texel.begin(), texel.end());
        }
    }
    return renderer.create_texture(desc, bytes);
}

Texture dot(const Renderer& renderer, int number) {
    return square_texture(renderer, {.width = 8}, [number](double i, double j) {
        const auto lane = [number](int bit) { return byte((number >> bit & 1) != 0 ? 0.5 : 1); };
        return Texel{lane(0), lane(1), lane(2), byte(2 * (1 - std::hypot(i - 3.5, j - 3.5) / 4))};
    });
}

Texture with_normals(const Renderer& renderer, sconce_texture_desc desc,
                     const std::function<Texel(double, double)>& color,
                     const std::function<Texel(double, double)>& normals) {
    Texture texture = square_texture(renderer, desc, color);
    desc.role = SCONCE_ROLE_NORMAL;
    desc.flags = SCONCE_TEXTURE_GREEN_DOWN;
    const Texture map = square_texture(renderer, desc, normals);
    texture.set_channel("normal", map);
    return texture;
}

Texture ground(const Renderer& renderer) {
    const auto wave = [](double at) { return std::sin((at + 0.5) * std::numbers::pi / 16) / 2; };
    return with_normals(
        renderer, {.width = 256, .wrap = SCONCE_WRAP_REPEAT},
        [](double i, double j) {
            const uint8_t grey =
                (static_cast<int>(i / 32) + static_cast<int>(j / 32)) % 2 != 0 ? 160 : 208;
            return Texel{grey, grey, grey, 255};
        },
        [&](double i, double j) { return normal(wave(i), wave(j)); });
}

Texture ball(const Renderer& renderer) {
    const auto offset = [](double at) { return (at - 15.5) / 16; };
    return with_normals(
        renderer, {.width = 32},
        [&](double i, double j) {
            return Texel{230, 200, 170, byte(8 * (1 - std::hypot(offset(i), offset(j))))};
        },
        [&](double i, double j) { return normal(0.7 * offset(i), 0.7 * offset(j)); });
}

sconce_sprite from_top_left(sconce_texture texture, float x, float y, float side) {
    return {.texture = texture, .x = x, .y = -y, .width = side, .height = side, .origin = {0, 1}};
}

/// Like the peers, the host keeps movers of its own, and makes sprites from them at each frame.
struct MovingSprites {
    std::vector<Texture> textures;
    std::vector<Mover> movers;
    std::array<float, 256> linear_of_byte{};
    /// A multiple of the number of textures, so each sprite keeps its own.
    std::array<sconce_sprite, 2048> sprites;
    Material flash;
    std::vector<float> flashes; ///< One for each mover, or none.

    void draw(const View& view) {
        for (size_t first = 0; first < movers.size(); first += sprites.size()) {
            const size_t count = std::min(sprites.size(), movers.size() - first);
            sconce_sprite* sprite = sprites.data();
            for (Mover& mover : std::span(movers).subspan(first, count)) {
                mover.step(1272, 712);
                sprite->x = mover.x;
                sprite->y = -mover.y;
                sprite->tint[0] = linear_of_byte[mover.color[0]];
                sprite->tint[1] = linear_of_byte[mover.color[1]];
                sprite->tint[2] = linear_of_byte[mover.color[2]];
                ++sprite;
            }
            if (flashes.empty()) {
                view.draw(std::span(sprites).first(count));
            } else {
                const sconce_override own{
                    .name = "Flash", .values = &flashes[first], .stride = sizeof(float)};
                view.draw(std::span(sprites).first(count),
                          {.material = flash, .overrides = &own, .override_count = 1});
            }
        }
    }
};

struct MovingLights {
    Texture ground;
    Texture ball;
    SpriteList surfaces;
    std::vector<Mover> movers;
    std::vector<sconce_light2d> lights;
    std::vector<sconce_occluder2d> occluders;

    void draw(const View& view) {
        const auto fraction = [](uint8_t lane) { return static_cast<float>(lane) / 255; };
        lights.clear();
        for (Mover& mover : movers) {
            mover.step(1280, 720);
            const auto [red, green, blue] = mover.color;
            lights.push_back({.id = lights.size(),
                              .x = mover.x,
                              .y = -mover.y,
                              .height = 40,
                              .color = {fraction(red), fraction(green), fraction(blue)},
                              .range = 160,
                              .flags = occluders.empty() ? 0 : SCONCE_LIGHT2D_SHADOWS});
        }

        view.set_environment({.ambient_intensity = 0.1F, .shadow_budget = SCONCE_MAX_SHADOWS2D});
        view.light(lights);
        view.occlude(occluders);
        view.draw(surfaces);
    }
};

std::shared_ptr<MovingSprites> make_sprites(const Renderer& renderer, size_t count,
                                            int texture_count) {
    auto state = std::make_shared<MovingSprites>();
    for (int number = 0; number < texture_count; ++number) {
        state->textures.push_back(dot(renderer, number));
    }

    for (size_t index = 0; index < state->sprites.size(); ++index) {
        state->sprites[index] = from_top_left(state->textures[index % texture_count], 0, 0, 8);
        state->sprites[index].tint[3] = 192.0F / 255;
    }
    for (size_t level = 0; level < state->linear_of_byte.size(); ++level) {
        state->linear_of_byte[level] = srgb_to_linear(static_cast<float>(level) / 255);
    }
    state->movers = movers(count, 1, 1272, 712);
    return state;
}

} // namespace

Workload moving_sprites(const Renderer& renderer, size_t count, int texture_count) {
    return [state = make_sprites(renderer, count, texture_count)](const View& view) {
        state->draw(view);
    };
}

Workload flashing_sprites(const Renderer& renderer, size_t count) {
    const auto state = make_sprites(renderer, count, 1);
    state->flash = renderer.load_material("builtin:Flash");
    for (const Mover& mover : state->movers) {
        state->flashes.push_back(mover.x / 1272);
    }
    return [state](const View& view) { state->draw(view); };
}

std::vector<sconce_occluder2d> boxes(size_t count, double width, double height) {
    static constexpr std::array<float, 8> corners{0, 0, 0, -24, 24, -24, 24, 0};

    std::vector<sconce_occluder2d> all;
    all.reserve(count);
    for (const Mover& mover : movers(count, 4, width, height)) {
        all.push_back({.id = all.size(),
                       .transform = {1, 0, 0, 1, mover.x, -mover.y},
                       .points = corners.data(),
                       .point_count = 4});
    }
    return all;
}

Workload moving_lights(const Renderer& renderer, size_t count,
                       std::vector<sconce_occluder2d> occluders) {
    const Material lit = renderer.load_material("builtin:Lit");
    const auto state = std::make_shared<MovingLights>(
        MovingLights{ground(renderer), ball(renderer), renderer.create_list({.material = lit})});

    std::vector<sconce_sprite> sprites;
    for (uint32_t top = 0; top < screen.height; top += 256) {
        for (uint32_t left = 0; left < screen.width; left += 256) {
            sprites.push_back(from_top_left(state->ground, static_cast<float>(left),
                                            static_cast<float>(top), 256));
        }
    }
    for (const Mover& mover : movers(2000, 2, 1248, 688)) {
        sprites.push_back(from_top_left(state->ball, std::floor(mover.x), std::floor(mover.y), 32));
    }
    state->surfaces.update(0, sprites);

    state->movers = movers(count, 3, 1280, 720);
    state->occluders = std::move(occluders);
    return [state](const View& view) { state->draw(view); };
}

} // namespace sconce::bench
