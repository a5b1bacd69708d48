#include "workshop.hpp"

#include <cmath>

namespace sconce::test {
namespace {

using Catch::Contains;

/// The heights of its surface, which is white, rise by 8 for each texel to the right.
struct Ramp : Workshop {
    Ramp() {
        const auto height = [](int x, int) { return Rgba{8 * x, 8 * x, 8 * x, 255}; };
        write_image("ramp.png", Picture::filled(32, 32, white),
                    R"({"role": "color", "height": "ramp_h.png"})");
        write_image("ramp_h.png", Picture::drawn(32, 32, height),
                    R"({"role": "height", "heightStrength": 4})");
    }
};

/// How the ramp's normals are shown.
Rgba ramp_normal(double strength) {
    const double slope = strength * 8 / 255;
    return normal_texel(-slope / std::hypot(slope, 1), 0);
}

/// The platformer's stone, under a light that only skims it: where it is flat, it is black.
struct Platform : Workshop {
    Platform() {
        for (const std::string name : {"platform.png", "platform_h.png"}) {
            const std::string original = source_path("samples/platformer/assets/art/" + name);
            write(name, contents_of(original));
            write(name + ".meta", contents_of(original + ".meta"));
        }
        write_scene(R"(
            {"name": "Camera", "position": [-8, 3], "components": {
                "Camera2D": {}, "LightingEnvironment2D": {"ambientIntensity": 0}}},
            {"name": "Platform", "components": {"Sprite": {
                "texture": "platform.png", "size": [60, 40], "material": "builtin:Lit"}}},
            {"name": "Sun", "position": [-8, 3], "components": {
                "Light2D": {"type": "directional", "intensity": 4, "elevation": 0.0001}}})");
    }
};

/// The part of a widget right of its middle, where no marker or caption lies.
Picture part_of(const Studio& studio, const std::string& name) {
    const Point corner = studio.widget(name).centre() + Point{30, -25};
    const Picture window = studio.picture();
    return Picture::drawn(80, 50,
                          [&](int x, int y) { return window.at(corner.x + x, corner.y + y); });
}

} // namespace

TEST_CASE_METHOD(
    Platform, "a height's strength shows in the preview and the level, and is saved on request") {
    Studio studio(project);
    const auto await = [&](const std::string& name, const Picture& wanted) {
        studio.wait_until([&] { return difference(part_of(studio, name), wanted) <= 1; },
                          name + " to change");
    };
    const auto await_level = [&](const Picture& wanted) {
        studio.click("tab/assets/main.scene");
        await("scene/view", wanted);
        studio.click("tab/assets/platform_h.png");
    };
    const auto saved_strength = [&] {
        return json("platform_h.png.meta").at("settings").at("heightStrength").number();
    };
    const Picture dark = Picture::filled(80, 50, black);
    const Picture flat = Picture::filled(80, 50, normal_texel(0, 0));

    studio.wait_until_idle();
    studio.click("scene/grid");
    const Picture carved = part_of(studio, "scene/view");
    REQUIRE(difference(carved, dark) > 100);
    const auto before = files_of(project);

    studio.open_asset("assets/platform.png");
    studio.wait_for("image/height", "explicit");
    studio.wait_until_idle();
    studio.click("image/height");
    studio.wait_for("tab", "assets/platform_h.png");
    studio.wait_for("lit/shown", "32");
    studio.wait_until_idle();
    studio.click("lit/display/Normals");
    const Picture normals = part_of(studio, "lit/view");
    REQUIRE(difference(normals, flat) > 60);

    // Until it is put to use, only the preview has it.
    studio.fill("lit/heightStrength", "0");
    await("lit/view", flat);
    CHECK(studio.value("unsaved files").empty());
    await_level(carved);

    studio.click("lit/use");
    await_level(dark);
    await("lit/view", flat);
    CHECK(files_of(project) == before);

    studio.click("bar/export");
    CHECK_THAT(studio.value("export/refusal"), Contains("platform_h.png"));
    CHECK(studio.value("export/start") == "disabled");
    studio.key("Escape");

    studio.key("ctrl+s");
    CHECK(saved_strength() == 0);

    studio.key("ctrl+z");
    await("lit/view", normals);
    await_level(carved);
    CHECK(saved_strength() == 0);
    CHECK(studio.value("bar/undo") == "disabled");
}

TEST_CASE_METHOD(Ramp,
                 "the lit preview follows the newest settings, and keeps its last good normals") {
    write_image("ramp_e.png", Picture::filled(32, 32, {40, 0, 0, 255}));
    Studio studio(project);
    studio.open_asset("assets/ramp.png");
    studio.wait_for("lit/shown", "4");
    studio.wait_until_idle();
    CHECK(studio.value("image/emission") == "discovered");

    // The ramp faces left, and when it is flipped, right.
    const Widget view = studio.widget("lit/view");
    const auto brightness = [&] { return colour_at(studio, view.centre())[1]; };
    studio.fill("lit/heightStrength", "20");
    studio.wait_for("lit/shown", "20");
    studio.drag("lit/lamp", view.at(0.2, 0.5));
    const int from_left = brightness();
    studio.drag("lit/lamp", view.at(0.8, 0.5));
    CHECK(brightness() < from_left - 40);
    studio.click("lit/flip x");
    CHECK(brightness() == Approx(from_left).margin(3));
    studio.click("lit/flip x");
    studio.click("lit/display/Emission");
    await_colour(studio, "lit/view", {40, 0, 0, 255});

    studio.click("lit/display/Normals");
    const Point field = studio.widget("lit/heightStrength").centre();
    studio.drag(field, field + Point{60, 0}, 1, 6);
    const std::string last = studio.value("lit/heightStrength");
    REQUIRE(std::stod(last) > 25);
    studio.wait_for("lit/shown", last);
    await_colour(studio, "lit/view", ramp_normal(std::stod(last)));

    write("ramp_h.png", "not an image any more");
    studio.widget("lit/fault");
    CHECK(difference(colour_at(studio, view.centre()), ramp_normal(std::stod(last))) <= 1);

    write("ramp_h.png", Picture::filled(32, 32, white).png());
    studio.wait_until_gone("lit/fault");
    await_colour(studio, "lit/view", normal_texel(0, 0));
    CHECK(studio.value("unsaved files").empty());
}

TEST_CASE_METHOD(Ramp, "a preview that cannot draw says so, and the rest of its panel works") {
    Studio studio(project, {.arguments = {"--without", "lighting"}});
    studio.open_asset("assets/ramp_h.png");
    CHECK_THAT(studio.value("lit/view"), Contains("Lit"));

    studio.wait_until_idle();
    studio.fill("lit/heightStrength", "12");
    studio.click("lit/use");
    studio.click("image/view/Normals");
    studio.wait_until(
        [&] {
            return difference(
                       colour_at(studio, studio.widget("image/picture").at(5.5 / 32, 5.5 / 32)),
                       ramp_normal(12)) <= 1;
        },
        "the generated normals");
    CHECK_THAT(studio.value("unsaved files"), Contains("ramp_h.png"));
}

} // namespace sconce::test
