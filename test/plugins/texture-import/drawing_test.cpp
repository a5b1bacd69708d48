// How cooked textures draw, in each form that they can be stored in.
#include "image_files.hpp"
#include "importer_rig.hpp"
#include "support/stage.hpp"

#include <sconce/cpp/halves.hpp>

#include <catch2/catch.hpp>
#include <fmt/core.h>

namespace sconce::test {
namespace {

std::string bc1_block(int color) {
    return little(color, 2) + std::string(6, '\0');
}

constexpr std::array level_colors = {red, green, blue, yellow, white};

/// 20 x 12, with each level in its own colour.
std::string coloured_levels() {
    std::vector<std::string> levels;
    for (uint32_t level = 0; level < level_colors.size(); ++level) {
        const auto& [r, g, b, a] = level_colors[level];
        levels.push_back(
            repeated(bytes({r, g, b, a}), size_t{level_side(20, level)} * level_side(12, level)));
    }
    return Ktx2File{.width = 20, .height = 12}.of(levels);
}

/// What one pixel shows of a file that is drawn `pixels` wide and high, over black.
Rgba shown(Stage& stage, const std::string& path, float pixels, float tint = 1) {
    const Texture texture = stage.renderer.load_texture(path.c_str());
    const Size size = texture.size();
    const float height = pixels * static_cast<float>(size.height) / static_cast<float>(size.width);
    const auto submit = [&](const View& view) {
        view.draw(
            {.texture = texture, .width = pixels, .height = height, .tint = {tint, tint, tint, 1}});
    };
    return stage.render({1, 1}, pixel_camera, submit).at(0, 0);
}

TEST_CASE_METHOD(Importer, "an HDR image keeps its range at every level, and draws") {
    // 4 and 0.5 in each lane.
    file = hdr_file("-Y 1 +X 2", bytes({128, 128, 128, 131, 128, 128, 128, 128}));

    const TextureArtifact artifact = cook(R"("compression": "auto", "frames": {"grid": [1, 1]})");
    REQUIRE(artifact.format == SCONCE_FORMAT_RGBA16F);
    REQUIRE(artifact.texels.size() == 24);
    CHECK(from_half(static_cast<uint16_t>(artifact.texels[16] | artifact.texels[17] << 8)) ==
          2.25F);

    Stage stage;
    CHECK(difference(shown(stage, path, 1, 0.2F), grey(encode_srgb(0.45))) <= 1);
    CHECK(difference(shown(stage, path + "#0", 1, 0.2F), grey(encode_srgb(0.8))) <= 1);

    const std::string conflict =
        GENERATE(R"("compression": "bc1")", R"("colorSpace": "srgb")", R"("atlas": "a")");
    CHECK(try_cook(conflict) == SCONCE_INVALID);
    CHECK(sconce.take_codes() == "TEX001");
}

TEST_CASE_METHOD(Importer, "a file's own levels are kept, and each is drawn in its colour") {
    file = coloured_levels();

    const TextureArtifact artifact = cook("");

    constexpr std::array<std::array<int, 2>, 5> sizes{{{20, 12}, {10, 6}, {5, 3}, {2, 1}, {1, 1}}};
    Stage stage(GENERATE(from_range(apis)));
    for (uint32_t level = 0; level < 5; ++level) {
        const auto [width, height] = sizes[level];
        CHECK(difference(picture_of(artifact, level),
                         Picture::filled(width, height, level_colors[level])) == 0);
        CHECK(difference(shown(stage, path, 20.0F / static_cast<float>(1 << level)),
                         level_colors[level]) <= 1);
    }
}

TEST_CASE_METHOD(Importer, "blocks draw the same on a device without them, whole and in frames") {
    file =
        DdsFile{.width = 8, .height = 4, .code = "DXT1"}.of(bc1_block(0xF800) + bc1_block(0x8410));
    save(R"("frames": {"grid": [4, 4]})");
    const Renderer renderer;
    renderer.open_device({.flags = GENERATE(0U, uint32_t{SCONCE_DEVICE_FLOOR})});
    const Texture whole = renderer.load_texture(path.c_str());
    const Texture right = renderer.load_texture((path + "#1").c_str());

    const View view = renderer.create_view({16, 4});
    view.begin(pixel_camera);
    view.draw({.texture = whole, .x = -4, .width = 8, .height = 4});
    view.draw({.texture = right, .x = 4, .width = 8, .height = 4});
    view.end();

    const Picture expected = Picture::drawn(16, 4, [](int x, int) {
        return x < 4 ? red : Rgba{132, 130, 132, 255};
    });
    CHECK(difference(picture_of(view), expected) <= 1);
}

TEST_CASE_METHOD(Importer, "translucent white over black is 188 however it is stored") {
    picture = Picture::filled(8, 8, {255, 255, 255, 128});
    save(GENERATE(R"("alpha": "straight")", R"("compression": "bc3")", R"("maxSize": 3)",
                  R"("compression": "bc3", "alpha": "premultiply")"));

    Stage stage;
    CHECK(difference(shown(stage, path, 8), grey(188)) <= 2);
}

TEST_CASE_METHOD(Importer, "normals and an emission mask light the same in blocks as in pixels") {
    picture = Picture::filled(8, 8, white);
    save("");
    const auto drawn = [&](const std::string& normal, const std::string& mask, uint32_t flags) {
        scratch.write("hero_n.png", Picture::filled(8, 8, normal_texel(0.6, 0)).png());
        scratch.write("hero_n.png.meta", meta_of(normal));
        scratch.write("hero_em.png", Picture::filled(8, 8, grey(33)).png());
        scratch.write("hero_em.png.meta", meta_of(mask));

        const Renderer renderer;
        renderer.open_device({.flags = flags});
        const Texture texture = renderer.load_texture(path.c_str());
        const Material lit = renderer.load_material("builtin:Lit");
        lit.set("EmissionIntensity", 1.0F);
        const View view = renderer.create_view({1, 1});
        view.begin({});
        view.set_environment({.ambient_intensity = 0});
        view.light({.x = 1});
        view.draw({.texture = texture}, {.material = lit});
        view.end();
        return picture_of(view).at(0, 0);
    };

    const Rgba expected = grey(encode_srgb(0.634 + 33.0 / 255));
    CHECK(difference(drawn("", "", 0), expected) <= 1);
    for (const uint32_t flags : {0U, uint32_t{SCONCE_DEVICE_FLOOR}}) {
        CHECK(difference(drawn(R"("compression": "bc5")", R"("compression": "bc1")", flags),
                         expected) <= 2);
    }
}

std::string any_settings(Random& random) {
    const std::vector<std::pair<const char*, std::vector<const char*>>> choices{
        {"role", {"color", "normal", "emission-rgb", "data", "height", "mask"}},
        {"colorSpace", {"linear"}},
        {"alpha", {"premultiply", "straight"}},
        {"compression", {"bc1", "bc3", "bc5", "auto"}},
        {"wrap", {"repeat"}},
        {"normalY", {"down"}}};
    std::string settings =
        fmt::format(R"("maxSize": {}, "mipmaps": {}, "generateNormal": {},)",
                    random.below(2) * random.below(12), random.below(4) > 0, random.below(3) == 0);
    for (const auto& [key, values] : choices) {
        if (random.below(2) == 0) {
            settings += fmt::format(R"("{}": "{}",)", key,
                                    values[random.below(static_cast<int>(values.size()))]);
        }
    }
    return settings;
}

/// One frame, which may be trimmed to nothing, and that fits a sheet of 8 x 8.
std::string any_sheet(Random& random) {
    const int width = random.below(5);
    const int height = random.below(5);
    const std::array places{random.below(4), random.below(4), random.below(4), random.below(4)};
    return fmt::format(R"({{"frames": {{"a": {{"frame": {{"x": {}, "y": {}, "w": {w}, "h": {h}}},
        "spriteSourceSize": {{"x": {}, "y": {}, "w": {w}, "h": {h}}}, "rotated": {},
        "sourceSize": {{"w": 7, "h": 9}}}}}}}})",
                       places[0], places[1], places[2], places[3], random.below(2) == 0,
                       fmt::arg("w", width), fmt::arg("h", height));
}

TEST_CASE_METHOD(Importer, "any settings on any kind of image draw, or are refused by name") {
    const std::vector<std::string> files{
        Random(1).noise(9, 13).png(),
        coloured_levels(),
        DdsFile{.width = 12, .height = 20, .levels = 5, .code = "DXT5"}.of(noise(400)),
        DdsFile{.width = 10, .height = 9, .code = "ATI2"}.of(noise(144)),
        DdsFile{.width = 8, .height = 8, .levels = 2, .dxgi = 95, .cube = true}.of(noise(480)),
        DdsFile{.width = 9, .height = 8, .levels = 2, .dxgi = 10}.of(noise(704)),
        DdsFile{.width = 8, .height = 8, .code = "ATI1"}.of(noise(32)),
    };
    Stage stage;
    const View view = stage.renderer.create_view({4, 4});
    Random random(2);
    int drawn = 0;
    for (size_t round = 0; round < 350; ++round) {
        const std::string settings = any_settings(random);
        INFO(round << ": " << settings);
        file = files[round % files.size()];
        save(settings);
        scratch.write("hero.json", round % 3 == 0 ? "{}" : any_sheet(random));

        try {
            const Texture whole = stage.renderer.load_texture(path.c_str());
            const Texture frame = round % 3 == 0
                                      ? whole.frame({1, 0, 7, 8})
                                      : stage.renderer.load_texture((path + "#a").c_str());
            const Texture part = frame.frame({random.below(4), random.below(4), 3, 4});
            view.begin({});
            for (const Texture* texture : {&whole, &frame, &part}) {
                view.draw({.texture = *texture});
            }
            view.end();
            REQUIRE(frame.size().width == 7);
            ++drawn;
        } catch (const Failure&) {
            REQUIRE(stage.take_codes() == "TEX001");
        }
    }
    CHECK(drawn > 200);
    CHECK(stage.take_codes().empty());
}

} // namespace
} // namespace sconce::test
