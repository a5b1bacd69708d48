#include "workshop.hpp"

#include <sconce/texels.h>

#include <catch2/catch.hpp>

namespace sconce::test {
namespace {

namespace fs = std::filesystem;

const char* const paint = "uniform vec3 Paint; // @default(1, 0, 0)";

std::string masking() {
    return painting("texture(Mask, sconce_local).rgb", declaring("uniform sampler2D Mask;"));
}

std::string two_frames(Rgba left, Rgba right, int side) {
    return Picture::drawn(2 * side, side, [&](int x, int) { return x < side ? left : right; })
        .png();
}

/// The first texel of a texture's channel, or zeros where it has none.
Rgba channel_of(const Workshop& workshop, sconce_texture texture, const char* channel) {
    const auto& texels = workshop.service<sconce_texels>();
    sconce_texture map{};
    check(texels.channel(texels.self, texture, channel, {}, &map));
    if (map.id == 0) {
        return {};
    }

    sconce_texel_info info;
    check(texels.describe(texels.self, map, &info));
    return {info.pixels[0], info.pixels[1], info.pixels[2], info.pixels[3]};
}

TEST_CASE_METHOD(Workshop, "a value outlasts its parameter, and is never reinterpreted") {
    const std::string first = painting("0, Level, 1.0 - Level", declaring("uniform float Level;"));
    files.write("a.glsl", first);
    const std::string entry = GENERATE("", R"("Level": 1)", R"("Level": {"float": 1})");
    const Material kept =
        material("a.material", R"({"shader": "a.glsl", "parameters": {)" + entry + "}}");
    if (entry.empty()) {
        kept.set("Level", 1.0F);
    }
    REQUIRE(shown(kept) == green);

    files.write("a.glsl", painting("1, Level, 0", declaring("uniform int Level;")));
    await_swap();
    CHECK(shown(kept) == red);
    CHECK(kept.get<int32_t>("Level") == 0);

    files.write("a.glsl", painting("vec3(1)"));
    await_swap();
    CHECK(shown(kept) == white);

    files.write("a.glsl", painting("Level, Level, 0",
                                   declaring("uniform vec2 Ahead;\nuniform float Level;")));
    await_swap();
    CHECK(shown(kept) == yellow);
    CHECK(take_codes() == (entry.empty() ? "" : "SHD021 SHD021"));
}

TEST_CASE_METHOD(Workshop, "a plain value waits for a parameter that it fits") {
    files.write("a.glsl", painting("vec3(1)"));
    const Material early =
        material("a.material", R"({"shader": "a.glsl", "parameters": {"Paint": [0, 1, 0]}})");

    files.write("a.glsl", painting("Paint, 0, 1", declaring("uniform float Paint;")));
    await_swap();
    CHECK(shown(early) == blue);

    files.write("a.glsl", painting("Paint", declaring(paint)));
    await_swap();
    CHECK(shown(early) == green);
    CHECK(take_codes() == "SHD021 SHD021");
}

TEST_CASE_METHOD(Workshop, "a material is reloaded under its handle, below what a host has set") {
    const std::string head = declaring("uniform float Red;\nuniform float Green;");
    files.write("a.glsl", painting("Red, Green, 0", head));
    files.write("b.glsl", painting("Red, Green, 1", head));
    const Material edited = material("a.material", R"({"shader": "a.glsl"})");
    edited.set("Red", 1.0F);
    REQUIRE(shown(edited) == red);

    files.write("a.material", R"({"shader": "a.glsl", "parameters": {"Red": 0, "Green": 1}})");
    await_swap();
    CHECK(shown(edited) == yellow);

    files.write("a.material", "{\"shader\": \"b.glsl\",\n\"parameters\": {\"Green\": [1, 1]}}");
    const Problem problem = await_problems().at(0);
    CHECK(problem.origin.file == files.path("a.material"));
    CHECK(problem.origin.line == 2);
    CHECK(shown(edited) == yellow);

    files.write("a.material", R"({"shader": "b.glsl", "parameters": {"Green": 1}})");
    await_swap();
    CHECK(take_codes() == "-SHD020");
    CHECK(shown(edited) == white);
}

TEST_CASE_METHOD(Workshop, "a material and its shader that change together raise no warning") {
    files.write("a.glsl", painting("vec3(1)"));
    const Material edited = material("a.material", R"({"shader": "a.glsl"})");

    files.write("a.material", R"({"shader": "a.glsl", "parameters": {"Paint": [0, 1, 0]}})");
    files.write("a.glsl", painting("Paint", declaring(paint)));

    CHECK(await_swap() == 2);
    CHECK(shown(edited) == green);
    CHECK(take_codes().empty());
}

TEST_CASE_METHOD(Workshop, "a material's edit goes through once the shader that it names does") {
    files.write("a.glsl", painting("vec3(1, 0, 0)"));
    const Material edited = material("a.material", R"({"shader": "a.glsl"})");
    REQUIRE(shown(edited) == red);

    const std::string fault = GENERATE("", "oops", "#pragma domain post\nvoid fragment() {}");
    if (!fault.empty()) {
        files.write("b.glsl", fault);
    }
    files.write("a.material", R"({"shader": "b.glsl"})");
    await_problems();

    files.write("b.glsl", painting("vec3(0, 1, 0)"));
    await_swap();

    CHECK(shown(edited) == green);
    CHECK(take().at(0).severity == SCONCE_CLEARED);
}

TEST_CASE_METHOD(Workshop, "a material picks up a texture that was missing or broken at first") {
    files.write("a.glsl", masking());
    if (GENERATE(false, true)) {
        files.write("a.png", png_of(red).substr(0, 40));
    }
    const Material masked =
        material("a.material", R"({"shader": "a.glsl", "parameters": {"Mask": "a.png"}})");
    REQUIRE(take().size() == 1);
    REQUIRE(shown(masked) == white);
    CHECK(reload_for_a_while() == 0);

    files.write("a.png", png_of(green));
    await_swap();

    CHECK(shown(masked) == green);
    CHECK(reload_for_a_while() == 0);
}

TEST_CASE_METHOD(Workshop, "a material picks up a frame that its sheet lacked at first") {
    files.write("a.glsl", masking());
    files.write("a.png", two_frames(red, green, 2));
    const Material masked =
        material("a.material", R"({"shader": "a.glsl", "parameters": {"Mask": "a.png#1"}})");
    REQUIRE(take_codes() == "TEX011");

    files.write("a.png.meta", R"({"settings": {"frames": {"grid": [2, 2]}}})");
    await_swap();

    CHECK(shown(masked) == green);
}

TEST_CASE_METHOD(Workshop,
                 "a file is reloaded when the shader of a material that it lacks is mended") {
    const auto& assets = service<sconce_assets>();
    const auto& materials = service<sconce_materials>();
    const std::string holder = files.write("holder.png", png_of(red));
    const sconce_asset_request request{.kind = "texture", .reference = holder.c_str()};
    const Owned<sconce_asset> held = own(assets, assets.acquire, assets.release, &request);
    files.write("a.glsl", "oops");
    files.write("a.material", R"({"shader": "a.glsl"})");
    const sconce_origin origin{.file = holder.c_str()};
    sconce_material refused{};
    REQUIRE(materials.load(materials.self, "a.material", &origin, &refused) != SCONCE_OK);
    take();

    files.write(GENERATE("a.glsl", "a.material"), "mended");

    CHECK(await_swap() == 1);
}

TEST_CASE("a texture is reloaded under its handle, at another size too") {
    Workshop workshop(GENERATE(from_range(apis)));
    workshop.files.write("a.png", png_of(red));
    workshop.files.write("a.glsl", masking());
    const Texture image = workshop.load_texture("a.png");
    const Material masked = workshop.material("a.material", R"({"shader": "a.glsl"})");
    masked.set_texture("Mask", image);
    REQUIRE((workshop.shown(image) == red && workshop.shown(masked) == red));

    workshop.files.write("a.png", png_of(green, 40, 9));
    workshop.await_swap();

    CHECK((image.size().width == 40 && image.size().height == 9));
    CHECK((workshop.shown(image) == green && workshop.shown(masked) == green));
}

TEST_CASE_METHOD(Workshop,
                 "a texture that is damaged, or too large for the device, stays as it was") {
    files.write("a.png", png_of(red));
    const Texture image = load_texture("a.png");
    REQUIRE(shown(image) == red);

    const bool damaged = GENERATE(false, true);
    files.write("a.png", damaged ? png_of(blue).substr(0, 40) : png_of(blue, 70000, 1));
    CHECK(await_problems().at(0).origin.file == files.path("a.png"));
    CHECK(shown(image) == red);

    files.write("a.png", png_of(green));
    await_swap();
    CHECK(shown(image) == green);
    CHECK(take().at(0).severity == SCONCE_CLEARED);
}

TEST_CASE_METHOD(Workshop,
                 "frames follow their names, and one that is gone is clear until it returns") {
    files.write("a.png", two_frames(red, green, 4));
    files.write("a.png.meta", R"({"settings": {"frames": {"grid": [4, 4]}}})");
    const Texture sheet = load_texture("a.png");
    const Texture named = load_texture("a.png#1");
    const Texture cut = sheet.frame({4, 0, 4, 4});
    REQUIRE((shown(named) == green && shown(cut) == green));

    files.write("a.png", png_of(blue, 4, 4));
    await_swap();
    CHECK(take_codes() == "TEX011 TEX011");
    CHECK(shown(named) == Rgba{0, 0, 0, 255});
    CHECK(shown(cut) == Rgba{0, 0, 0, 255});

    files.write("a.png", two_frames(blue, yellow, 8));
    files.write("a.png.meta", R"({"settings": {"frames": {"grid": [8, 8]}}})");
    await_swap();
    CHECK((shown(named) == yellow && shown(cut) == blue));
    CHECK(named.size().width == 8);
    const Texture again = load_texture("a.png#1");
    CHECK(sconce_texture(again).id == sconce_texture(named).id);
}

TEST_CASE_METHOD(Workshop, "a map is picked up when it is made, changed and deleted") {
    files.write("a.png", png_of(white));
    const Texture image = load_texture("a.png");

    files.write("a_n.png", png_of(white));
    await_swap();
    CHECK(channel_of(*this, image, "normal") == white);

    files.write("a_n.png", png_of(blue));
    CHECK(await_swap() == 1);
    CHECK(channel_of(*this, image, "normal") == blue);

    fs::remove(files.path("a_n.png"));
    await_swap();
    CHECK(channel_of(*this, image, "normal") == Rgba{});
    CHECK(reload_for_a_while() == 0);
    CHECK(take_codes().empty());
}

TEST_CASE_METHOD(Workshop,
                 "a map that is resized after its texture comes back, and a host's stays") {
    files.write("a.png", png_of(white));
    files.write("a_n.png", png_of(red));
    files.write("a_e.png", png_of(red, 4, 4));
    const Texture image = load_texture("a.png");
    const Texture glow = texture(Picture::filled(1, 1, green));
    image.set_channel("emission", glow);

    files.write("a.png", png_of(white, 4, 4));
    await_swap();
    CHECK(channel_of(*this, image, "normal") == Rgba{});

    files.write("a_n.png", png_of(blue, 4, 4));
    await_swap();
    CHECK(channel_of(*this, image, "normal") == blue);
    CHECK(channel_of(*this, image, "emission") == green);
    CHECK(take_codes() == "LGT006 LGT006");
}

TEST_CASE_METHOD(Workshop,
                 "references are followed from where they were after a change of folder") {
    const fs::path start = fs::current_path();
    files.write("art/a.glsl", masking());
    files.write("art/a.png", png_of(red));
    files.write("art/b.png", png_of(green));
    files.write("art/a.material", R"({"shader": "a.glsl", "parameters": {"Mask": "a.png"}})");
    fs::current_path(files.path());
    const Material masked = renderer.load_material("art/a.material");
    fs::current_path(start);

    files.write("art/a.glsl",
                painting("texture(Mask, sconce_local).bgr", declaring("uniform sampler2D Mask;")));
    await_swap();
    CHECK(shown(masked) == blue);

    files.write("art/a.material", R"({"shader": "a.glsl", "parameters": {"Mask": "b.png"}})");
    await_swap();
    CHECK(shown(masked) == green);
    CHECK(take_codes().empty());
}

} // namespace
} // namespace sconce::test
