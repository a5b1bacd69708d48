// Parameters, channels and hints.
#include "workbench.hpp"

#include <sconce/formats.h>

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;

namespace {

/// The first declaration is on line 4.
std::string with_material(const std::string& declarations,
                          const std::string& rest = plain_fragment) {
    return sprite_head + "#pragma material\n" + declarations + "\n#pragma end\n" + rest;
}

} // namespace

TEST_CASE("annotations give a parameter its schema, used or not") {
    const ShaderArtifact artifact =
        Workbench().compile(with_material("uniform float Fade; // How much. Ask art@example.org. "
                                          "@instance @default(.5) @range(-1, 2)\n"
                                          "uniform vec4 Glow; //@color@default(1, 0.5, +0, 1.0f)\n"
                                          "// uniform float Old; // @default(3)\n"
                                          "uniform vec3 Scale; // @default(2)\n"
                                          "uniform int Steps; // @default(-2147483648)\n"
                                          "uniform bool On; // @default(true)\n"
                                          "uniform sampler2D Grain; // @role(data)"));

    const auto& parameters = artifact.parameters;
    REQUIRE(parameters.size() == 6);
    CHECK(parameters[0].name == "Fade");
    CHECK((parameters[0].instance && !parameters[0].color));
    CHECK(parameters[0].defaults[0] == 0.5);
    CHECK(parameters[0].range == std::vector<double>{-1, 2});
    CHECK((parameters[1].color && !parameters[1].instance));
    CHECK(parameters[1].defaults == std::array<double, 4>{1, 0.5, 0, 1});
    CHECK(parameters[2].defaults == std::array<double, 4>{2, 2, 2, 0});
    CHECK(parameters[3].defaults[0] == INT32_MIN);
    CHECK(parameters[4].defaults[0] == 1);
    CHECK(parameters[5].type == ParameterType::texture);
    CHECK(parameters[5].role == SCONCE_ROLE_DATA);
}

TEST_CASE("a colour with three defaults is opaque, wherever @color stands") {
    const std::string annotations =
        GENERATE("@color @default(1, 0.5, 0)", "@default(1, 0.5, 0) @color");

    const ShaderArtifact artifact =
        Workbench().compile(with_material("uniform vec4 Glow; // " + annotations));

    CHECK(artifact.parameters.at(0).defaults == std::array<double, 4>{1, 0.5, 0, 1});
}

TEST_CASE("a texture's default is kept as it is written, in an include too") {
    const auto [written, reference] = GENERATE(table<std::string, std::string>({
        {"builtin:Noise", "builtin:Noise"},
        {" ../grain, fine@2x.png ", "../grain, fine@2x.png"},
        {"\"grain (1).png\"", "grain (1).png"},
    }));
    Workbench bench;
    bench.files["art/lib/grain.glsl"] = "#pragma material\nuniform sampler2D Grain; // @default(" +
                                        written + ") @role(data)\n#pragma end\n";

    const ShaderArtifact artifact =
        bench.compile(sprite_head + "#include \"lib/grain.glsl\"\n" + plain_fragment);

    CHECK(artifact.parameters.at(0).default_texture == reference);
    CHECK(artifact.parameters.at(0).role == SCONCE_ROLE_DATA);
}

TEST_CASE("the numbers of every material block share one std140 layout") {
    Workbench bench;
    bench.files["art/more.glsl"] =
        "#pragma material\nuniform bool E;\nuniform vec2 F;\nuniform vec4 G;\n#pragma end\n";

    const ShaderArtifact artifact = bench.compile(
        with_material("uniform float A;\nuniform vec2 B;\nuniform vec3 C;\nuniform int D;",
                      "#include \"more.glsl\"\nvoid fragment() { sconce_out = G * A; }"));

    std::vector<uint32_t> offsets;
    offsets.reserve(artifact.parameters.size());
    for (const ShaderParameter& parameter : artifact.parameters) {
        offsets.push_back(parameter.offset);
    }
    CHECK(offsets == std::vector<uint32_t>{0, 8, 16, 28, 32, 40, 48});
    CHECK_THAT(artifact.fragment[1], Contains("layout(std140) uniform SconceMaterial"));
}

TEST_CASE("a parameter may have the name of a function that the domain calls") {
    const ShaderArtifact artifact = Workbench().compile(
        with_material("uniform float floor;", "void fragment() { sconce_out = vec4(floor); }"));

    CHECK(artifact.parameters.at(0).name == "floor");
}

TEST_CASE("channels are numbered as they first appear, and a parameter for one has no sampler") {
    Workbench bench;
    bench.files["art/first.glsl"] = "#pragma channel normal\n";

    const ShaderArtifact artifact = bench.compile(
        with_material("uniform sampler2D MaskMap; // @channel(mask)\nuniform sampler2D Grain;",
                      "#include \"first.glsl\"\n#pragma channel mask\n#pragma channel normal\n"
                      "void fragment() {\n"
                      "    sconce_out = sconce_channel_mask(texture(Grain, sconce_local));\n}"));

    CHECK(artifact.channels == std::vector<std::string>{"normal", "mask"});
    CHECK(artifact.parameters.at(0).channel == "mask");
    CHECK_THAT(artifact.fragment[0], Contains("sconce_channel1(") && !Contains("sconce_channel0("));
    CHECK_THAT(artifact.fragment[0], Contains("uniform sampler2D Grain;") && !Contains("MaskMap"));
}

TEST_CASE("a hint has the same macro in both stages") {
    Workbench bench;
    bench.files["sconce/flat.glsl"] = "#pragma hint wide\n#ifdef SCONCE_VERTEX\n"
                                      "void main() { gl_Position = vec4(wide ? 2.0 : 1.0); }\n"
                                      "#else\nout vec4 color;\nvoid fragment();\n"
                                      "void main() { fragment(); }\n#endif\n";

    const ShaderArtifact artifact =
        bench.compile("#pragma domain flat\n#pragma hint mine\n#include \"sconce/flat.glsl\"\n"
                      "void fragment() { color = vec4(wide && !mine); }");

    CHECK(artifact.hints == std::vector<std::string>{"mine", "wide"});
    for (const std::string& text :
         {artifact.vertex[0], artifact.vertex[1], artifact.fragment[0], artifact.fragment[1]}) {
        CHECK_THAT(text, Contains("#ifndef SCONCE_HINT_1\n#define SCONCE_HINT_1 true\n#endif\n"
                                  "const bool wide = SCONCE_HINT_1;"));
    }
}

TEST_CASE("a bad parameter is refused on its line") {
    const auto [line, code] = GENERATE(table<std::string, std::string>({
        {"uniform mat4 M;", "SHD008"},
        {"uniform float A, B;", "SHD008"},
        {"uniform float A = 1.0;", "SHD008"},
        {"uniform float A[2];", "SHD008"},
        {"#include \"sconce/view.glsl\"", "SHD008"},
        {"uniform float while;", "SHD001"},
        {"uniform float sconce_zoom;", "SHD008"},
        {"uniform float sconce_mask; // @instance", "SHD008"},
        {"uniform float SCONCE_EXPAND;", "SHD008"},
        {"uniform float fragment;", "SHD008"},
        {"// @default(1)\nuniform float A;", "SHD009"},
        {"uniform float A; // @defualt(1)", "SHD009"},
        {"uniform float A; // @default(1", "SHD009"},
        {"uniform float A; // @default", "SHD009"},
        {"uniform float A; // @default()", "SHD009"},
        {"uniform float A; // @default(nan)", "SHD009"},
        {"uniform float A; // @default(1e39)", "SHD009"},
        {"uniform float A; // @default(1) @default(2)", "SHD009"},
        {"uniform vec3 A; // @default(1, 2)", "SHD009"},
        {"uniform int A; // @default(1.5)", "SHD009"},
        {"uniform int A; // @default(2147483648)", "SHD009"},
        {"uniform bool A; // @default(yes)", "SHD009"},
        {"uniform float A; // @range(2, 1)", "SHD009"},
        {"uniform float A; // @color", "SHD009"},
        {"uniform float A; // @instance(1)", "SHD009"},
        {"uniform float A; // @role(data)", "SHD009"},
        {"uniform sampler2D A; // @instance", "SHD009"},
        {"uniform sampler2D A; // @role(bump)", "SHD009"},
        {"uniform sampler2D A; // @channel(undeclared)", "SHD009"},
        {"uniform vec2 A; // @expand", "SHD009"},
        {"uniform float A; // @expand(2)", "SHD009"},
        {"uniform vec4 A; // @default(1, 2, 3)", "SHD009"},
        {"uniform sampler2D A; // @default(1)", "SHD009"},
        {"uniform sampler2D A; // @default()", "SHD009"},
        {"uniform sampler2D A; // @default(a.png) @channel(mask)\n#pragma channel mask", "SHD009"},
    }));
    CAPTURE(line);

    CHECK(summary(Workbench().refusal(with_material(line))) == code + " art/main.glsl:4");
}

TEST_CASE("a repeated parameter and an unclosed block are refused") {
    const Workbench bench;

    CHECK(summary(bench.refusal(with_material("uniform float A;\nuniform int A;"))) ==
          "SHD008 art/main.glsl:5");
    CHECK(summary(bench.refusal(sprite_head + "#pragma material\nuniform float A;")) ==
          "SHD005 art/main.glsl:3");
}

TEST_CASE("each limit on declarations takes its last, and refuses the next") {
    const Workbench bench;
    const auto instances = [](int count) {
        return with_material(numbered("uniform float P$; // @instance\n", count));
    };
    const auto vectors = [](int count) {
        return with_material(numbered("uniform vec4 P$;\n", count));
    };
    const auto pragmas = [](const char* pattern, int count) {
        return "#pragma domain post\n" + numbered(pattern, count) + plain_fragment;
    };

    CHECK(bench.compile(instances(16)).parameters.size() == 16);
    CHECK(summary(bench.refusal(instances(17))) == "SHD010 art/main.glsl:20");
    CHECK(bench.compile(vectors(1024)).parameters.back().offset == 16384 - 16);
    CHECK(summary(bench.refusal(vectors(1025))) == "SHD011 art/main.glsl:1028");
    CHECK(bench.compile(pragmas("#pragma channel c$\n", 4)).channels.size() == 4);
    CHECK(summary(bench.refusal(pragmas("#pragma channel c$\n", 5))) == "SHD010 art/main.glsl:6");
    CHECK(bench.compile(pragmas("#pragma hint h$\n", 32)).hints.size() == 32);
    CHECK(summary(bench.refusal(pragmas("#pragma hint h$\n", 33))) == "SHD010 art/main.glsl:34");
}

TEST_CASE("one parameter may have @expand, in a domain that has a quad") {
    const Workbench bench;
    const std::string width = "uniform float corner; // @expand";

    const ShaderArtifact artifact = bench.compile(with_material(width));
    CHECK((artifact.parameters.at(0).expands && !artifact.moves));
    CHECK_THAT(artifact.vertex[0], Contains("theSconceMaterial.corner"));

    CHECK(summary(bench.refusal(with_material(width + "\nuniform float B; // @expand"))) ==
          "SHD009 art/main.glsl:5");
    CHECK(summary(bench.refusal("#pragma domain post\n#pragma material\n" + width +
                                "\n#pragma end\n" + plain_fragment)) == "SHD013 art/main.glsl:3");
}

TEST_CASE("a variant is a macro for #if and #ifdef, and an unknown one is passed over") {
    const Workbench bench;
    const std::string text = sprite_head + R"(#pragma variant RED
        #pragma variant BLUE
        void fragment() {
        #ifdef RED
            sconce_out.r = 0.25;
        #endif
        #if BLUE && !defined(GREEN)
            sconce_out.b = 0.75;
        #endif
        })";

    const ShaderArtifact plain = bench.compile(text);
    CHECK(plain.variants == std::vector<std::string>{"RED", "BLUE"});
    CHECK_THAT(plain.fragment[1], !Contains("= 0.25") && !Contains("= 0.75"));
    CHECK_THAT(bench.compile(text, {"RED"}).fragment[1], Contains("= 0.25") && !Contains("= 0.75"));

    const ShaderArtifact both = bench.compile(text, {"BLUE", "GREEN", "RED"});
    CHECK(both.variants == plain.variants);
    CHECK_THAT(both.fragment[1], Contains("= 0.25") && Contains("= 0.75"));
}

TEST_CASE("a variant cannot have the name of a parameter") {
    CHECK(summary(Workbench().refusal(with_material("uniform bool GREY;\n#pragma variant GREY"))) ==
          "SHD008 art/main.glsl:4");
}
