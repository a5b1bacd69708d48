#include "support/stage.hpp"

#include <sconce/cpp/resampling.hpp>

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::test;

namespace {

using Bytes = std::vector<uint8_t>;

Bitmap greys(uint32_t width, uint32_t height, const Bytes& values) {
    Bitmap bitmap{width, height, {}};
    for (const uint8_t value : values) {
        bitmap.pixels.insert(bitmap.pixels.end(), {value, value, value, 255});
    }
    return bitmap;
}

} // namespace

TEST_CASE("mid grey at half alpha premultiplies to 93 as colour, and to 64 as numbers") {
    Bytes color{128, 128, 128, 128};
    Bytes numbers = color;

    premultiply(color, SCONCE_FORMAT_SRGBA8);
    premultiply(numbers, SCONCE_FORMAT_RGBA8);

    CHECK(color == Bytes{93, 93, 93, 128});
    CHECK(numbers == Bytes{64, 64, 64, 128});
}

TEST_CASE("every colour at every alpha follows the sRGB curve, in both directions") {
    int worst = 0;
    for (int alpha = 1; alpha < 256; ++alpha) {
        for (int value = 0; value < 256; ++value) {
            Bytes texel{static_cast<uint8_t>(value), 0, 0, static_cast<uint8_t>(alpha)};
            premultiply(texel, SCONCE_FORMAT_SRGBA8);
            const int stored = texel[0];
            worst =
                std::max(worst, std::abs(stored - encode_srgb(decode_srgb(value) * alpha / 255)));

            unpremultiply(texel);
            const int straight = encode_srgb(std::min(decode_srgb(stored) * 255 / alpha, 1.0));
            worst = std::max(worst, std::abs(texel[0] - straight));
        }
    }
    CHECK(worst <= 1);
}

TEST_CASE("a texel with no alpha has no colour") {
    Bytes texels{200, 100, 50, 0, 200, 100, 50, 0};

    premultiply(std::span(texels).first(4), SCONCE_FORMAT_SRGBA8);
    unpremultiply(texels);

    CHECK(texels == Bytes(8, 0));
}

TEST_CASE("a checker's next level is 188 as colour and 128 as data") {
    const Bitmap checker = greys(2, 2, {0, 255, 255, 0});

    CHECK(next_level(checker, SCONCE_FORMAT_SRGBA8, SCONCE_ROLE_COLOR).pixels ==
          Bytes{188, 188, 188, 255});
    CHECK(next_level(checker, SCONCE_FORMAT_RGBA8, SCONCE_ROLE_DATA).pixels ==
          Bytes{128, 128, 128, 255});
}

TEST_CASE("each flat grey stays itself in the next level") {
    for (int value = 0; value < 256; ++value) {
        const Bitmap flat = greys(3, 2, Bytes(6, static_cast<uint8_t>(value)));
        REQUIRE(next_level(flat, SCONCE_FORMAT_SRGBA8, SCONCE_ROLE_COLOR).pixels[0] == value);
    }
}

TEST_CASE("an odd side shares its middle texel between two") {
    const Bytes values{0, 0, 250, 0, 100};
    const Bitmap line = GENERATE_COPY(greys(5, 1, values), greys(1, 5, values));

    const Bitmap next = next_level(line, SCONCE_FORMAT_RGBA8, SCONCE_ROLE_DATA);

    // Each covers two and a half texels.
    CHECK(next.pixels == greys(2, 1, {50, 90}).pixels);
}

TEST_CASE("normals that lean apart, or cancel, average to a unit normal straight up") {
    const Bytes texels = GENERATE(Bytes{218, 128, 218, 255, 37, 128, 218, 255},
                                  Bytes{255, 128, 128, 255, 0, 127, 127, 255});

    const Bytes mean = next_level({2, 1, texels}, SCONCE_FORMAT_RGBA8, SCONCE_ROLE_NORMAL).pixels;

    CHECK(difference(Rgba{mean[0], mean[1], mean[2], mean[3]}, Rgba{128, 128, 255, 255}) <= 1);
}

TEST_CASE("flipping green touches no other lane") {
    Bytes texels{1, 2, 3, 4, 5, 255, 7, 8};

    flip_green(texels);

    CHECK(texels == Bytes{1, 253, 3, 4, 5, 0, 7, 8});
}

TEST_CASE("the levels of a 10 x 6 BC1 texture take 48, 16, 8 and 8 bytes") {
    std::vector<uint64_t> sizes;
    for (uint32_t level = 0; level < full_level_count(10, 6); ++level) {
        sizes.push_back(
            level_bytes(SCONCE_FORMAT_BC1_SRGB, level_side(10, level), level_side(6, level)));
    }

    CHECK(sizes == std::vector<uint64_t>{48, 16, 8, 8});
}

TEST_CASE("shrinking by any ratio gives the mean of the light that each texel covers") {
    Random random(GENERATE(range(0U, 20U)));
    const int width = 1 + random.below(6);
    const int height = 1 + random.below(6);
    const bool halves = random.below(3) == 0;
    const bool srgb = random.below(2) == 0;
    const Picture from = halves ? random.noise(2 * width, 2 * height)
                                : random.noise(width + random.below(20), height + random.below(20));
    Picture to = Picture::filled(width, height, {});

    shrink(
        {from.pixels.data(), static_cast<uint32_t>(from.width), static_cast<uint32_t>(from.height)},
        {to.pixels.data(), static_cast<uint32_t>(width), static_cast<uint32_t>(height)},
        {srgb ? uint32_t{SCONCE_FORMAT_SRGBA8} : SCONCE_FORMAT_RGBA8});

    // On a grid as fine as both pictures, the mean is a plain one.
    const int samples = from.width * from.height;
    const auto mean = [&](int x, int y, int lane) {
        const bool encoded = srgb && lane < 3;
        double sum = 0;
        for (int sample = 0; sample < samples; ++sample) {
            const int byte = from.at((x * from.width + sample % from.width) / width,
                                     (y * from.height + sample / from.width) / height)[lane];
            sum += encoded ? decode_srgb(byte) : byte;
        }
        return encoded ? encode_srgb(sum / samples) : static_cast<int>(std::lround(sum / samples));
    };
    const Picture expected = Picture::drawn(width, height, [&](int x, int y) {
        return Rgba{mean(x, y, 0), mean(x, y, 1), mean(x, y, 2), mean(x, y, 3)};
    });
    CHECK(difference(to, expected) <= 1);
}

TEST_CASE("a normal map of red and green alone gets its blue") {
    Bytes two{204, 128, 0, 255, 0, 0, 0, 255};
    Bytes three{204, 128, 0, 255, 128, 128, 255, 255};

    complete_normals(two);
    complete_normals(three);

    CHECK(difference(Rgba{two[0], two[1], two[2], two[3]}, normal_texel(0.6, 0)) <= 1);
    CHECK(two[6] == 0);
    CHECK(three[2] == 0);
}
