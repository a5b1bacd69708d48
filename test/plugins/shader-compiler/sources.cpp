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
          "#include \"sconce/view.glsl\"", "#endif", "#pragma material",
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
        {"#pragma variant", "SHD005"},
        {"#pragma variant SCONCE_VERTEX", "SHD005"},
        {"#pragma variant vec4", "SHD005"},
        {"#pragma domain sprite+mesh2d", "SHD005"},
        {"#pragma domain post", "SHD007"},
        {"#pragma domain mesh3d", "SHD007"},
        {"#include \"sconce/post.glsl\"", "SHD007"},
        {"#error stop", "SHD001"},
        {"#if 1", "SHD001"},
        {"#endif", "SHD001"},
        {"/* never closed", "SHD001"},
        {"float \xC3\xA9;", "SHD001"},
        {"void main() {}", "SHD007"},
    }));
    CAPTURE(line);

    const Problem problem = Workbench().refusal(sprite_head + line + "\n" + plain_fragment);

    CHECK(summary(problem) == code + " art/main.glsl:3");
}

TEST_CASE("a byte order mark, a line ending and a #version line change nothing") {
    const Workbench bench;
    const auto text = [](const std::string& start, const std::string& end) {
        return start + "#pragma domain sprite" + end + "#pragma material" + end +
               "uniform float Fade; // @instance @default(2)" + end + "#pragma end" + end +
               "void vertex() { sconce_position.x += Fade; }" + end + plain_fragment;
    };
    const std::string start =
        GENERATE("\xEF\xBB\xBF", "#version 330 core\r\n", "\xEF\xBB\xBF#version 300 es\r\n");

    CHECK(write_shader_artifact(bench.compile(text(start, "\r\n"))) ==
          write_shader_artifact(bench.compile(text("", "\n"))));
}

TEST_CASE("both 2D domains may be named, in any of three ways") {
    const std::string pragmas =
        GENERATE("#pragma domain sprite mesh2d\n", "#pragma domain sprite, mesh2d\n",
                 "#pragma domain sprite\n#pragma domain mesh2d\n#pragma domain sprite\n");
    const std::string include =
        GENERATE("", "#include \"sconce/sprite.glsl\"\n", "#include \"sconce/mesh2d.glsl\"\n");

    CHECK(Workbench().compile(pragmas + include + plain_fragment).domains ==
          std::vector<std::string>{"sprite", "mesh2d"});
}

TEST_CASE("the domain and the parameters come first, wherever they are written") {
    const std::string include = "#include \"sconce/sprite.glsl\"\n";
    const std::string material = "#pragma material\nuniform float floor;\n#pragma end\n";
    const std::string code = "void fragment() { sconce_out = sconce_sample() * floor; }\n";
    const std::string source = GENERATE_COPY(code + material + include, material + include + code,
                                             "#if 0\n" + include + material + "#endif\n" + code);

    CHECK_THAT(Workbench().compile(sprite_head + source).fragment[0],
               Contains("uniform SconceMaterial"));
}

TEST_CASE("a shader needs a domain, and is told which there are") {
    Workbench bench;
    bench.files["sconce/library.glsl"] = "#include \"sconce/sprite.glsl\"\nfloat half_of_one;\n";

    CHECK(summary(bench.refusal("")) == "SHD007 art/main.glsl:1");
    for (const char* name : {"color", "library", "surface3d", "volume"}) {
        const Problem problem = bench.refusal(std::string("\n#pragma domain ") + name);
        CHECK(summary(problem) == "SHD007 art/main.glsl:2");
        CHECK_THAT(problem.message, Catch::EndsWith("offer mesh2d, mesh3d, post, sprite"));
    }
}

TEST_CASE(
    "another domain that comes in by way of a plugin's include is blamed on the author's line") {
    Workbench bench;
    bench.files["sconce/library.glsl"] = "#include \"sconce/sprite.glsl\"\n";

    const Problem problem =
        bench.refusal("#pragma domain post\n\n#include \"sconce/library.glsl\"");

    CHECK(summary(problem) == "SHD007 art/main.glsl:3");
    CHECK_THAT(problem.message, Contains("sconce/sprite.glsl") && Contains("'post'"));
}

TEST_CASE("a fault in linking has the line that it comes from") {
    const auto [source, line, name] = GENERATE(table<std::string, int, std::string>({
        {"", 2, "fragment"},
        {"\nvoid fragment(vec2 at) {}", 4, "fragment"},
        {"\nvec4 shade();\nvoid fragment() { sconce_out = shade(); }", 4, "shade"},
        {"\nvoid again() { again(); }\nvoid fragment() { again(); }", 4, "again"},
    }));
    CAPTURE(source);

    const Problem problem = Workbench().refusal(sprite_head + source);

    CHECK(summary(problem) == "SHD001 art/main.glsl:" + std::to_string(line));
    CHECK_THAT(problem.message, Contains(name));
}

TEST_CASE("an unfinished fragment() is placed on its last line") {
    const Problem problem =
        Workbench().refusal(sprite_head + "void fragment() {\nsconce_out = vec4(1.0);\n");

    CHECK(summary(problem) == "SHD001 art/main.glsl:4");
    CHECK_THAT(problem.fix, Contains("'}'"));
}

TEST_CASE("macros that double each other are refused where they are used") {
    const Workbench bench;
    std::string chain = "#define M0 x;\n";
    for (int level = 1; level <= 40; ++level) {
        const std::string below = " M" + std::to_string(level - 1);
        chain.append("#define M" + std::to_string(level)).append(below).append(below) += '\n';
    }
    const auto twice = [](int depth) {
        return sprite_head + "#define TWICE(x) (x + x)\nvoid fragment() { sconce_out = vec4(" +
               numbered("TWICE(", depth) + "1.0" + numbered(")", depth) + "); }";
    };

    CHECK(summary(bench.refusal(sprite_head + chain + "void fragment() { M40 }")) ==
          "SHD002 art/main.glsl:44");
    CHECK(summary(bench.refusal(sprite_head + chain + "#if M40\n#endif")) ==
          "SHD002 art/main.glsl:44");
    CHECK(summary(bench.refusal(twice(40))) == "SHD002 art/main.glsl:4");
    CHECK_THAT(bench.compile(twice(8)).fragment[0], Contains("vec4(256.0)"));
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
