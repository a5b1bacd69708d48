// The pixels that a glyph covers.
#include "text_desk.hpp"

#include <catch2/catch.hpp>
#include <freetype/freetype.h>
#include <freetype/ftoutln.h>

using namespace sconce;
using namespace sconce::test;

namespace {

/// FreeType's coverage of a square of pixels, which the glyph's origin is `pen` from the bottom
/// left of. It draws 8 times finer, since by itself it counts twice where contours overlap.
std::vector<double> reference(const std::string& path, char32_t character, double size, int side,
                              std::array<double, 2> pen) {
    constexpr int fine = 8;
    FT_Library library = nullptr;
    FT_Face face = nullptr;
    REQUIRE(FT_Init_FreeType(&library) == 0);
    REQUIRE(FT_New_Face(library, path.c_str(), 0, &face) == 0);
    FT_Set_Char_Size(face, 0, std::lround(size * fine * 64), 72, 72);
    REQUIRE(FT_Load_Char(face, character, FT_LOAD_NO_HINTING) == 0);
    FT_Outline_Translate(&face->glyph->outline, std::lround(pen[0] * fine * 64),
                         std::lround(pen[1] * fine * 64));

    const auto across = static_cast<unsigned>(side * fine);
    std::vector<uint8_t> texels(size_t{across} * across);
    const FT_Bitmap bitmap{across, across, side * fine, texels.data(), 256, FT_PIXEL_MODE_GRAY};
    REQUIRE(FT_Outline_Get_Bitmap(library, &face->glyph->outline, &bitmap) == 0);
    FT_Done_FreeType(library);

    std::vector<double> coverage(static_cast<size_t>(side) * side);
    for (size_t index = 0; index < texels.size(); ++index) {
        coverage[index / across / fine * side + index % across / fine] +=
            texels[index] / (255.0 * fine * fine);
    }
    return coverage;
}

/// The greatest difference in coverage over some glyphs, from 5 to 2,000 pixels high.
double worst_error(Stage& stage, const std::string& path) {
    const Scratch files;
    const Font font = stage.renderer.load_font(write_font(files, "font.otf", path).c_str());
    const std::pair<const char*, char32_t> glyphs[] = {{"g", U'g'}, {"W", U'W'}, {"@", U'@'},
                                                       {"Ç", U'Ç'}, {"Ą", U'Ą'}, {"ø", U'ø'}};

    double worst = 0;
    for (const float size : {5.0F, 13.0F, 60.0F, 2000.0F}) {
        const int side = size < 20 ? 24 : 128;
        const float left = size < 100 ? 3.3F : -0.25F * size;
        const float up = size < 100 ? 0.3F * size + 2.4F : 48;
        for (const auto& [text, character] : glyphs) {
            const sconce_text drawn{.font = font,
                                    .text = text,
                                    .transform = {1, 0, 0, 1, left, up},
                                    .font_size = size,
                                    .anchor = SCONCE_ANCHOR_BASELINE};
            const auto half = static_cast<float>(side) / 2;
            const auto pixels = static_cast<uint32_t>(side);
            const Picture picture =
                stage.render({pixels, pixels}, {.x = half, .y = half, .zoom = 1},
                             [&](const View& view) { view.draw_text(drawn); });

            const std::vector<double> expected = reference(path, character, size, side, {left, up});
            for (int index = 0; index < side * side; ++index) {
                worst = std::max(
                    worst, std::abs(picture.linear(index % side, index / side) - expected[index]));
            }
        }
    }
    return worst;
}

} // namespace

TEST_CASE("a glyph covers the pixels that FreeType covers, at any size") {
    Stage stage(GENERATE(from_range(apis)));
    CHECK(worst_error(stage, dejavu_sans) < 0.05);
}

TEST_CASE("so do the corpus's TrueType and CFF glyphs") {
    if (skip_without_corpus()) {
        return;
    }
    Stage stage;
    CHECK(worst_error(stage, corpus_path(lora)) < 0.05);
    CHECK(worst_error(stage, corpus_path(inconsolata)) < 0.15);
}

TEST_CASE_METHOD(Desk, "a corner is sharp at a zoom of 20,000 pixels to the em") {
    // The bottom left of this font's L is at (201, 0) of 2048.
    const sconce_text letter{
        .font = font, .text = "L", .font_size = 1, .anchor = SCONCE_ANCHOR_BASELINE};

    const Picture picture = render({16, 16}, {.x = 201.0F / 2048, .zoom = 20000},
                                   [&](const View& view) { view.draw_text(letter); });

    const auto expected =
        Picture::drawn(16, 16, [](int x, int y) { return x >= 8 && y < 8 ? white : black; });
    CHECK(difference(picture, expected) <= 8);
}

TEST_CASE_METHOD(Desk, "turned, mirrored, leaning and tiny text has the ink that its area has") {
    const double upright = ink_of(shown(text("Rag")));
    const std::array<float, 4> matrices[] = {{0.8F, 0.6F, -0.6F, 0.8F},
                                             {-1, 0, 0, 1},
                                             {1, 0, 0.4F, 1},
                                             {2, 0, 0, 0.5F},
                                             {0.2F, 0, 0, 0.2F}};

    for (const auto& matrix : matrices) {
        sconce_text changed = text("Rag");
        std::copy(matrix.begin(), matrix.end(), changed.transform);
        const double area = std::abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]);
        CHECK(ink_of(shown(changed)) == Approx(upright * area).epsilon(area < 1 ? 0.05 : 0.02));
    }
}

TEST_CASE_METHOD(Desk, "a glyph just outside the view still shades the pixels that it touches") {
    sconce_text edge = text("HHHHHHHHHHHH", 17);
    edge.transform[4] = GENERATE(0.0F, 2.3F, 4.1F);
    const Picture wide =
        render({128, 64}, pixel_camera, [&](const View& view) { view.draw_text(edge); });

    const Picture narrow = shown(edge);

    CHECK(stats.culled > 0);
    CHECK(difference(narrow, Picture::drawn(
                                 96, 64, [&](int x, int y) { return wide.at(x + 16, y); })) <= 1);
}
