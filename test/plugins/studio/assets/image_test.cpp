#include "support/fonts.hpp"
#include "workshop.hpp"

namespace sconce::test {
namespace {

using Catch::Contains;

Point texel_of(const Studio& studio, int x, int y, int width, int height) {
    return studio.widget("image/picture").at((x + 0.5) / width, (y + 0.5) / height);
}

int width_of(const Widget& widget) {
    return widget.max.x - widget.min.x;
}

} // namespace

TEST_CASE_METHOD(Workshop, "the Image panel shows and reads out raw bytes, under zero alpha too") {
    const std::array<Rgba, 4> texels{
        {{200, 100, 50, 0}, {255, 255, 255, 128}, {1, 2, 3, 255}, green}};
    write_image("four.png", Picture::drawn(2, 2, [&](int x, int y) { return texels[2 * y + x]; }));
    Studio studio(project, {.scale = 1.25});
    studio.open_asset("assets/four.png");
    studio.wait_until_idle(); // The picture moves up when the import's settings come below it.
    const auto texel = [&](int x, int y) { return texel_of(studio, x, y, 2, 2); };

    studio.move_to(texel(0, 0));
    CHECK(studio.value("image/readout") == "0, 0   R 200  G 100  B 50  A 0");
    studio.move_to(texel(0, 1));
    CHECK(studio.value("image/readout") == "0, 1   R 1  G 2  B 3  A 255");

    studio.click("image/backdrop");
    CHECK(colour_at(studio, texel(0, 0)) == white);
    studio.click("image/backdrop");
    CHECK(colour_at(studio, texel(0, 0)) == black);
    CHECK(colour_at(studio, texel(1, 0))[0] == encode_srgb(128 / 255.0));

    studio.click("image/lanes/RGB");
    CHECK(colour_at(studio, texel(0, 0)) == Rgba{200, 100, 50, 255});
    studio.click("image/lanes/G");
    CHECK(colour_at(studio, texel(0, 0)) == Rgba{100, 100, 100, 255});
    studio.click("image/lanes/A");
    CHECK(colour_at(studio, texel(1, 0)) == Rgba{128, 128, 128, 255});

    studio.click("image/view/Imported");
    studio.move_to(texel(0, 0));
    CHECK(studio.value("image/readout") == "0, 0   R 0  G 0  B 0  A 0");

    // The wheel keeps what is under the pointer there.
    const Point inside = studio.widget("image/picture").at(0.9, 0.9);
    const int fitted = width_of(studio.widget("image/picture"));
    studio.scroll(inside, -4);
    CHECK(width_of(studio.widget("image/picture")) < fitted / 3);
    CHECK(std::abs(studio.widget("image/picture").at(0.9, 0.9).x - inside.x) <= 1);

    const Point corner = studio.widget("image/picture").min;
    studio.drag(inside, inside + Point{-40, -25}, 2);
    CHECK(studio.widget("image/picture").min.x == corner.x - 40);
    CHECK(studio.widget("image/picture").min.y == corner.y - 25);

    studio.click("image/actual size");
    CHECK(width_of(studio.widget("image/picture")) == 2);
    studio.click("image/fit");
    CHECK(width_of(studio.widget("image/picture")) == fitted);
}

TEST_CASE_METHOD(
    Workshop, "a frame opens in its sheet's tab, upright on its canvas and marked in its atlas") {
    // The second frame is 4 x 2 with its left half red, and lies turned clockwise.
    write_image(
        "run.png",
        Picture::drawn(6, 4, [](int x, int y) { return x < 4   ? blue
                                                       : y < 2 ? red
                                                               : green; }),
        R"({"atlas": "things"})");
    write("run.json", R"({"frames": {
        "idle": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}},
        "jump": {"frame": {"x": 4, "y": 0, "w": 4, "h": 2}, "rotated": true, "trimmed": true,
                 "spriteSourceSize": {"x": 2, "y": 1, "w": 4, "h": 2},
                 "sourceSize": {"w": 8, "h": 8}, "pivot": {"x": 0.5, "y": 1}}}})");
    Studio studio(project);
    studio.open_asset("assets/run.png#jump");
    studio.wait_for("image/frame", "jump");
    studio.wait_until_idle();
    CHECK(studio.value("tab") == "assets/run.png");

    studio.click("image/view/Imported");
    CHECK(studio.value("image/readout") == "8 \u00d7 8");
    CHECK(colour_at(studio, texel_of(studio, 2, 1, 8, 8)) == red);
    CHECK(colour_at(studio, texel_of(studio, 5, 2, 8, 8)) == green);
    CHECK(std::abs(studio.widget("image/pivot mark").centre().y -
                   studio.widget("image/picture").max.y) <= 3);
    studio.move_to(texel_of(studio, 1, 1, 8, 8));
    CHECK_THAT(studio.value("image/readout"), Contains("A 0"));

    studio.click("image/view/Atlas");
    const Widget region = studio.widget("image/region");
    CHECK(colour_at(studio, region.at(0.25, 0.125)) == red);
    CHECK(colour_at(studio, region.at(0.25, 0.875)) == green);

    studio.click("image/view/Source");
    studio.click(texel_of(studio, 1, 1, 6, 4));
    CHECK(studio.value("image/frame") == "idle");
}

TEST_CASE_METHOD(Workshop, "the Font panel draws the sample at each size") {
    write_font(scratch, "game/assets/sans.ttf");
    Studio studio(project);
    studio.open_asset("assets/sans.ttf");
    studio.fill("font/sample", "H");
    studio.wait_until([&] { return studio.value("font/summary").starts_with("DejaVu Sans"); },
                      "the font's facts");

    // DejaVu's capitals are 1493 of its 2048 units high.
    for (const int size : {16, 48}) {
        const Picture row = studio.picture("font/size/" + std::to_string(size));
        int inked = 0;
        for (int y = 0; y < row.height; ++y) {
            inked += row.at(size * 300 / 2048, y)[0] > 150 ? 1 : 0;
        }
        CHECK(inked == Approx(size * 1493 / 2048.0).margin(1));
    }
}

} // namespace sconce::test
