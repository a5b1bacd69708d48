// vertex(), and what each stage keeps of the author's source.
#include "workbench.hpp"

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;

namespace {

const std::string moving_by_shift = "void vertex() { sconce_position.x += shift(1.0); }\n";

} // namespace

TEST_CASE("each stage keeps what it reaches, however the source is written") {
    const std::string source = GENERATE(as<std::string>(),
                                        R"(
           float shift(float x) { return x * 0.375; }
           float edge() { if (sconce_sample().a < 0.5) discard; return dFdx(gl_FragCoord.x); }
           void fragment() { sconce_out = vec4(edge()); })",
                                        R"(
           float edge(); float shift(float x);
           void fragment() { /* } */ sconce_out = vec4(edge()); } // {
           float edge() { return dFdx(sconce_zoom); } float shift(float x) { return x * 0.375; })",
                                        R"(
           #define DEFINE(name, value) float name(float x) { \
               return value; }
           #define SCALE scale
           DEFINE(scale, x * 0.375) DEFINE(edge,
               dFdx(x))
           DEFINE(shift, SCALE(x))
           void fragment() { sconce_out = vec4(edge(1.0)); })",
                                        R"(
           float slope(float x) { return dFdx(x); }
           vec2[2] shift(vec2 x) { return vec2[2](x, vec2(slope(x.x))); }
           void shift() { discard; }
           float shift(float x) { return x * 0.375; }
           void fragment() { shift(); sconce_out = shift(sconce_local)[1].xyxy; })",
                                        R"(
           #if 0
           float shift(float x) { return dFdx(x); {
           #else
           float shift(float x) {
           #endif
               return x * 0.375; }
           void fragment() { sconce_out = vec4(dFdx(sconce_local.x)); })",
                                        R"(
           const int count = 2;
           struct Wave { float sizes[count]; };
           const float[2] sizes = float[2](0.375, 1.0);
           Wave wave = Wave(sizes), spare;
           vec2 pixel = gl_FragCoord.xy, slope = dFdx(pixel);
           float shift(float x) { return x * wave.sizes[0]; }
           void fragment() { sconce_out = vec4(slope, pixel); })",
                                        R"(
           float shift(float x) { float edge = 0.375; return edge * float(gl_VertexID); }
           float shift(int x) { return 1.0; }
           float edge() { return dFdx(shift(1)); }
           void fragment() { sconce_out = vec4(edge()); })");
    CAPTURE(source);

    const ShaderArtifact artifact =
        Workbench().compile(sprite_head + source + "\n" + moving_by_shift);

    CHECK(artifact.moves);
    for (const size_t api : {0, 1}) {
        CHECK_THAT(artifact.vertex[api], Contains("0.375") && !Contains("dFdx"));
        CHECK_THAT(artifact.fragment[api], Contains("dFdx") && !Contains("0.375"));
    }
}

TEST_CASE("what only a fragment has is an error on its line, where vertex() reaches it") {
    const std::string statement = GENERATE("discard;", "x = dFdx(x);", "x = gl_FragCoord.x;",
                                           "sconce_out.r = x;", "x = sconce_sample().r;");
    const std::string overload = GENERATE("", "int shift(int x) { discard; return x; }");
    CAPTURE(statement, overload);
    Workbench bench;
    bench.files["art/shift.glsl"] =
        overload + "\nfloat shift(float x) {\n" + statement + "\nreturn x; }";

    const Problem in_include =
        bench.refusal(sprite_head + "#include \"shift.glsl\"\n" + moving_by_shift + plain_fragment);
    const Problem in_hook = bench.refusal(sprite_head + plain_fragment +
                                          "void vertex() {\nfloat x = 1.0;\n" + statement + "\n}");

    CHECK(summary(in_include) == "SHD001 art/shift.glsl:3");
    CHECK(summary(in_hook) == "SHD001 art/main.glsl:6");
    CHECK_THAT(in_hook.fix, Contains("only fragment()"));
}

TEST_CASE("a fault beside a hook keeps its line") {
    const auto [source, code, line] = GENERATE(table<std::string, std::string, int>({
        {"void vertex() {}\nvoid unused() { nope; }", "SHD001", 4},
        {"#define SUM(a, b) a + b\nvoid vertex() { SUM(1,\n2);\nnope; }", "SHD001", 6},
        {"\nvoid vertex() { if (true) {\n}", "SHD001", 4},
        {"void vertex() {}\n}", "SHD001", 4},
        {"void vertex() {}\n#error stop", "SHD001", 4},
        {"\nNope shift(float x) { return x; }\n" + moving_by_shift, "SHD001", 4},
        {"\nfloat shift(float x);\n" + moving_by_shift, "SHD001", 4},
        {"\nvec2 vertex(vec2 at) { return at; }", "SHD013", 4},
        {"#pragma material\nuniform float A; // @instance\n#pragma end\nfloat twice = 2.0 * A;\n"
         "void vertex() { sconce_position.x += twice; }",
         "SHD013", 6},
    }));
    CAPTURE(source);

    CHECK(summary(Workbench().refusal(sprite_head + source + "\n" + plain_fragment)) ==
          code + " art/main.glsl:" + std::to_string(line));
}

TEST_CASE("a shader moves only if the preprocessor leaves it a hook") {
    const Workbench bench;
    const std::string text = sprite_head + plain_fragment +
                             "#pragma variant WAVY\n#ifdef WAVY\n"
                             "void\nvertex(void) { sconce_position.y += 0.375; }\n#endif\n";

    CHECK_FALSE(bench.compile(text).moves);
    CHECK(bench.compile(text, {"WAVY"}).moves);
    CHECK_FALSE(bench
                    .compile(sprite_head + "vec4 vertex(int at) { return vec4(at); }\n"
                                           "void fragment() { sconce_out = vertex(1); }")
                    .moves);
}

TEST_CASE("a helper that moves corners may go unused, but fragment() may not call it") {
    const Workbench bench;
    const std::string helpers = sprite_head +
                                "void sway() { sconce_position.x += 0.375; }\n"
                                "void sway_twice() { sway(); sway(); }\n" +
                                GENERATE("", "void vertex() {}");

    CHECK_THAT(bench.compile(helpers + plain_fragment).vertex[0], !Contains("0.375"));
    CHECK(summary(bench.refusal(helpers + "void fragment() { sway_twice(); }")) ==
          "SHD001 art/main.glsl:3");
    CHECK(summary(bench.refusal(helpers + plain_fragment + "void typo() { sconce_postion; }")) ==
          "SHD001 art/main.glsl:6");
}

TEST_CASE("a hook may read parameters and textures") {
    const ShaderArtifact artifact = Workbench().compile(sprite_head + plain_fragment + R"(
        #pragma material
        uniform float Sway; // @instance
        uniform sampler2D Wind;
        #pragma end
        void vertex() { sconce_position += Sway * texture(Wind, sconce_local).xy; })");

    CHECK_THAT(artifact.vertex[1], Contains("uniform SconceMaterial") &&
                                       Contains("sampler2D Wind;") &&
                                       Contains("sconce_any_override0 &&"));
}

TEST_CASE("the post domain refuses a hook") {
    CHECK(summary(Workbench().refusal("#pragma domain post\n" + plain_fragment +
                                      "void vertex() {}")) == "SHD013 art/main.glsl:3");
}
