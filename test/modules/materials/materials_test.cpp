#include "support/folders.hpp"
#include "support/stage.hpp"

#include <catch2/catch.hpp>

#include <cmath>

using namespace sconce;
using namespace sconce::test;

namespace {

constexpr const char* shader = R"(
#pragma domain sprite
#pragma material
uniform float Gain;     // @default(1)
uniform vec4 Paint;     // @color @default(1, 0, 0, 1)
uniform int Code;
uniform bool Cut;
uniform sampler2D Mask; // @role(data)
#pragma end

void fragment() {
    float mask = texture(Mask, sconce_local).r;
    sconce_out = vec4(Paint.rgb * Gain * mask + vec3(0.0, 0.0, Code == 2147483601 && Cut), 1.0);
}
)";

Rgba shown(Stage& stage, const Material& material) {
    return stage
        .render({1, 1}, {},
                [&](const View& view) { view.draw(sconce_sprite{}, {.material = material}); })
        .at(0, 0);
}

} // namespace

TEST_CASE("a shader gets its defaults, then its material's values, then a host's") {
    Stage stage(GENERATE(from_range(apis)));
    const Scratch scratch;
    scratch.write("paint.glsl", shader);
    scratch.write("mask.png", Picture::filled(1, 1, {128, 0, 0, 255}).png());
    const Material plain = stage.renderer.load_material(
        scratch.write("plain.material", R"({"shader": "paint.glsl"})").c_str());
    const Material green_paint = stage.renderer.load_material(
        scratch
            .write("more/green.material", R"({"format": 1, "shader": "..\\paint.glsl",
        "parameters": {"Paint": "#00ff00", "Code": 2147483601, "Cut": true, "Mask": "../mask.png",}})")
            .c_str());

    CHECK(shown(stage, plain) == Rgba{255, 0, 0, 255});
    CHECK(difference(shown(stage, green_paint), {0, 188, 255, 255}) <= 1);

    green_paint.set("Gain", 0.25F);
    green_paint.set_texture("Mask", sconce_texture{});
    CHECK(difference(shown(stage, green_paint), {0, encode_srgb(0.25), 255, 255}) <= 1);
    CHECK(shown(stage, plain) == Rgba{255, 0, 0, 255});
}

TEST_CASE("a wrong name, type or number changes nothing") {
    Stage stage;
    const Scratch scratch;
    scratch.write("paint.glsl", shader);
    const Material material = stage.renderer.load_material(
        scratch.write("a.material", R"({"shader": "paint.glsl"})").c_str());

    CHECK_THROWS(material.set("Gian", 0));
    CHECK_THAT(stage.take_one().fix, Catch::Contains("Gain"));
    CHECK_THROWS(material.set("Paint", 0.0F));
    CHECK_THROWS(material.set("Code", 1.0F));
    CHECK_THROWS(material.set("Gain", NAN));
    CHECK_THROWS(material.set_texture("Gain", sconce_texture{}));

    CHECK(stage.take_codes() == "SHD022 SHD022 SHD022 SHD022");
    CHECK(shown(stage, material) == Rgba{255, 0, 0, 255});
}

TEST_CASE("a faulty material gives its file and line") {
    Stage stage;
    const Scratch scratch;
    const char* fault =
        GENERATE(R"("blend": "screen")", R"("parameters": {"NormalStrength": {"float": "high"}})",
                 R"("format": 2)", R"("parameters": [)");
    const std::string path =
        scratch.write("a.material", std::string("{\"shader\": \"builtin:Lit\",\n") + fault + "}");

    CHECK_THROWS(stage.renderer.load_material(path.c_str()));

    const Problem problem = stage.take_one();
    CHECK(problem.code == "SHD020");
    CHECK(problem.origin.file == path);
    CHECK(problem.origin.line == 2);
}

TEST_CASE("a plain value for a parameter since retyped is inactive, and the others work") {
    Stage stage;
    const Scratch scratch;
    const std::string path = scratch.write("a.material", R"({"shader": "builtin:Flash",
        "parameters": {"FlashColor": "#00ff00", "Flash": [1, 1]}})");
    const Material material = stage.renderer.load_material(path.c_str());

    const Problem problem = stage.take_one();
    CHECK(problem.code == "SHD021");
    CHECK(problem.origin.line == 2);
    CHECK(shown(stage, material) == Rgba{255, 255, 255, 255});
    material.set("Flash", 1.0F);
    CHECK(shown(stage, material) == Rgba{0, 255, 0, 255});
}

TEST_CASE("an unknown parameter or a missing map is a warning, and the material works") {
    Stage stage;
    const Scratch scratch;
    const Material material =
        stage.renderer.load_material(scratch
                                         .write("a.material", R"({"shader": "builtin:Lit",
        "parameters": {"normalStrength": 2, "NormalMap": "gone.png"}})")
                                         .c_str());

    const std::vector<Problem> problems = stage.take();
    REQUIRE(problems.size() == 3);
    for (const Problem& problem : problems) {
        CHECK(problem.severity == SCONCE_WARNING);
    }
    CHECK(problems[2].code == "LGT006");
    CHECK_THAT(problems[0].fix, Catch::Contains("NormalStrength"));
    CHECK(shown(stage, material) == Rgba{255, 255, 255, 255});
}

TEST_CASE("a material of another domain is refused on sprites") {
    Stage stage;
    const Scratch scratch;
    scratch.write("post.glsl", "#pragma domain post\nvoid fragment() { sconce_out = vec4(1.0); }");
    const Material post = stage.renderer.load_material(
        scratch.write("a.material", R"({"shader": "post.glsl"})").c_str());

    CHECK_THROWS(shown(stage, post));
    CHECK(stage.take_codes() == "SHD023");
}

TEST_CASE("built-ins draw with no compiler and no importer") {
    Stage stage(SCONCE_API_GL, 0,
                {.without = {"shader-compiler", "import", "texture-import", "material-authoring"}});

    CHECK(shown(stage, stage.renderer.load_material(GENERATE("builtin:Default", "builtin:Lit"))) ==
          Rgba{255, 255, 255, 255});
    CHECK(stage.take_codes().empty());
}
