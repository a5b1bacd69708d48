// Reading files, following includes, and placing errors.
#include "workbench.hpp"

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;

TEST_CASE("a fault on line 3 of a nested include has that file and line") {
    Workbench bench;
    bench.files["art/lib/outer.glsl"] = "#include \"inner.glsl\"\n";
    bench.files["art/lib/inner.glsl"] = "/* two\nlines */\nfloat broken() { return nope; }\n";

    const Problem problem =
        bench.refusal(sprite_head + "#include \"lib/outer.glsl\"\n" + plain_fragment);

    CHECK(summary(problem) == "SHD001 art/lib/inner.glsl:3");
    CHECK_THAT(problem.message, Contains("nope") && !Contains("ERROR"));
}

TEST_CASE("a fault on line 12 after an include has that line, with any line ending") {
    const std::string ending = GENERATE("\n", "\r\n", "\r");
    std::string text = "\xEF\xBB\xBF";
    for (const char* line :
         {"#version 330 core", "#pragma domain sprite", "#include \"sconce/sprite.glsl\"", "#if 0",
          "#include \"sconce/post.glsl\"", "#endif", "#pragma material",
          "uniform float Fade; // caf\xC3\xA9", "#pragma end", "#line 500", "void fragment() {",
          "    sconce_out = nope;", "}"}) {
        text += line + ending;
    }

    CHECK(summary(Workbench().refusal(text)) == "SHD001 art/main.glsl:12");
}

TEST_CASE("a file's name never reaches the generated text") {
    Workbench bench;
    bench.files["art/a */ #error ' .glsl"] = "float half_of(float x) { return x * 0.5; }\n";

    const ShaderArtifact artifact =
        bench.compile(sprite_head + "#include \"a */ #error ' .glsl\"\n"
                                    "void fragment() { sconce_out = vec4(half_of(1.0)); }\n");

    CHECK_THAT(artifact.fragment[0], Contains("half_of") && !Contains(".glsl"));
}

TEST_CASE("a file is included once, however it is spelt and on whichever side of an #if") {
    Workbench bench;
    bench.files["art/shared.glsl"] = "#pragma material\nuniform float Fade;\n#pragma end\n"
                                     "float faded() { return Fade; }\n";
    const std::string includes = GENERATE(
        "#include \"shared.glsl\"\n#include \"./lib\\..\\shared.glsl\"\n",
        "#if 0\n#include \"shared.glsl\"\n#else\n#include \"shared.glsl\"\n#endif\n",
        "#if 1\n#include \"shared.glsl\"\n#endif\n#include \"shared.glsl\"\n",
        "#if 0\n#include \"shared.glsl\"\n#endif\n  #  include \"shared.glsl\" // again\n");

    const ShaderArtifact artifact =
        bench.compile(sprite_head + includes + "void fragment() { sconce_out = vec4(faded()); }\n");

    CHECK(artifact.parameters.size() == 1);
}

TEST_CASE("a cycle of includes is named") {
    Workbench bench;
    bench.files["art/a.glsl"] = "#include \"b.glsl\"\n";
    bench.files["art/b.glsl"] = "\n#include \"a.glsl\"\n";

    const Problem problem = bench.refusal(sprite_head + "#include \"a.glsl\"\n");

    CHECK(summary(problem) == "SHD004 art/b.glsl:2");
    CHECK_THAT(problem.message, Contains("art/a.glsl -> art/b.glsl -> art/a.glsl"));
}

TEST_CASE("directives in comments are not directives, and a macro may span lines") {
    const ShaderArtifact artifact = Workbench().compile(
        sprite_head + "// #include \"absent.glsl\"\n/*\n#pragma channel hidden\n#pragma variant X\n"
                      "void vertex() {}\n*/\n/* shown: */ #pragma channel shown\n"
                      "#define WHITE \\\n vec4(1.0)\nvoid fragment() { sconce_out = WHITE; }");

    CHECK(artifact.channels == std::vector<std::string>{"shown"});
}

TEST_CASE("a mistyped include, domain or pragma is offered the nearest name") {
    const Workbench bench;

    CHECK_THAT(bench.refusal(sprite_head + "#include \"sconce/colour.glsl\"").fix,
               Contains("'sconce/color.glsl'"));
    CHECK_THAT(bench.refusal("#pragma domain sprit").fix, Contains("'sprite'"));
    CHECK_THAT(bench.refusal(sprite_head + "#pragma materail").fix, Contains("'material'"));
}

TEST_CASE("a bad line is refused where it stands") {
    const auto [line, code] = GENERATE(table<std::string, std::string>({
        {"#include \"absent.glsl\"", "SHD003"},
        {"#include <sconce/view.glsl>", "SHD003"},
        {"#include", "SHD003"},
        {"#include \"main.glsl\"", "SHD004"},
        {"#pragma", "SHD005"},
        {"#pragma end", "SHD005"},
        {"#pragma sconce", "SHD005"},
        {"#pragma channel two names", "SHD005"},
        {"#pragma hint 3d", "SHD005"},
        {"#pragma sconce abi 2", "SHD006"},
        {"#version 450", "SHD006"},
        {"#extension GL_ARB_gpu_shader5 : require", "SHD011"},
        {"#pragma variant GREY", "SHD013"},
        {"#pragma domain post", "SHD013"},
        {"void  vertex () {}", "SHD013"},
        {"#error stop", "SHD001"},
        {"#if 1", "SHD001"},
        {"#endif", "SHD001"},
        {"/* never closed", "SHD001"},
        {"float \xC3\xA9;", "SHD001"},
        {"void main() {}", "SHD001"},
    }));
    CAPTURE(line);

    const Problem problem = Workbench().refusal(sprite_head + line + "\n" + plain_fragment);

    CHECK(summary(problem) == code + " art/main.glsl:3");
}

TEST_CASE("a shader needs a domain whose include has a main") {
    const Workbench bench;

    CHECK(summary(bench.refusal("")) == "SHD007 art/main.glsl:0");
    CHECK(summary(bench.refusal("\n#pragma domain color")) == "SHD007 art/main.glsl:2");
}

TEST_CASE("a missing fragment() is named, and an unfinished one is placed on its last line") {
    const Workbench bench;

    const Problem missing = bench.refusal(sprite_head);
    CHECK(summary(missing) == "SHD001 art/main.glsl:0");
    CHECK_THAT(missing.message, Contains("fragment"));

    CHECK(summary(bench.refusal(sprite_head + "void fragment() {\nsconce_out = vec4(1.0);\n")) ==
          "SHD001 art/main.glsl:4");
}

TEST_CASE("source that is binary, huge or nested without end is refused") {
    Workbench bench;
    for (int depth = 0; depth < 40; ++depth) {
        bench.files["art/" + std::to_string(depth)] =
            "#include \"" + std::to_string(depth + 1) + "\"\n";
    }
    const auto assigning = [](const std::string& value) {
        return sprite_head + "void fragment() { float x = sconce_local.x; x = " + value + "; }";
    };

    CHECK(bench.refusal(std::string("#\0p\0", 4)).code == "SHD002");
    CHECK(bench.refusal(sprite_head + std::string(1 << 20, ' ')).code == "SHD002");
    CHECK(bench.refusal(sprite_head + "#include \"0\"").code == "SHD004");
    CHECK(bench.refusal(sprite_head + numbered("#if 1\n", 100)).code == "SHD002");
    CHECK(bench.refusal(assigning(numbered("x+", 400'000) + "x")).code == "SHD002");
    CHECK(bench.refusal(assigning(numbered("x+", 8000) + "x")).code == "SHD002");
    CHECK(bench.refusal(assigning(numbered("(", 16'000))).code == "SHD001");
}
