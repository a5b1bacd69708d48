// The emitted text, and the floor that it is held to.
#include "front_end.hpp"
#include "workbench.hpp"

#include <future>

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;
using Catch::StartsWith;

namespace {

const std::string sampling = sprite_head + "void fragment() { sconce_out = sconce_sample(); }\n";

std::string with_hints_off(std::string text, size_t count) {
    return text.insert(text.find('\n') + 1,
                       numbered("#define SCONCE_HINT_$ false\n", static_cast<int>(count)));
}

} // namespace

TEST_CASE("both targets compile and link again, with every hint on and off") {
    const ShaderArtifact artifact = Workbench().compile(sampling);
    const size_t api = GENERATE(0, 1);
    const size_t off = GENERATE_COPY(size_t{0}, artifact.hints.size());

    CHECK_FALSE(shader_compiler::link_fault(with_hints_off(artifact.vertex[api], off),
                                            with_hints_off(artifact.fragment[api], off)));
    CHECK(shader_compiler::link_fault(artifact.vertex[api], "not GLSL"));
}

TEST_CASE("the text binds by name, and asks for no extension") {
    const ShaderArtifact artifact = Workbench().compile(sampling);
    const size_t api = GENERATE(0, 1);

    for (const std::string& text : {artifact.vertex[api], artifact.fragment[api]}) {
        CHECK_THAT(text, StartsWith(api == 0 ? "#version 330\n" : "#version 300 es\n"));
        CHECK_THAT(text, Contains("uniform SconceSprites\n") && Contains("} theSconceSprites;"));
        CHECK_THAT(text, !Contains("#extension") && !Contains("binding") && !Contains("mediump") &&
                             !Contains("lowp"));
    }
    CHECK_THAT(artifact.vertex[api],
               Contains("gl_VertexID") && Contains("layout(location = 0) in"));
    CHECK_THAT(artifact.vertex[api], !Contains(") out ") && !Contains(") flat out "));
    CHECK_THAT(artifact.fragment[api], Contains("layout(location = 0) out vec4 sconce_out;"));
    CHECK_THAT(artifact.fragment[api], !Contains(") in ") && !Contains(") flat in "));
    CHECK_THAT(artifact.fragment[1], Contains("precision highp float;") &&
                                         Contains("precision highp int;") &&
                                         Contains("uniform highp sampler2D"));
}

TEST_CASE("the fragment stage leaves out what it does not use") {
    const ShaderArtifact artifact = Workbench().compile(
        sprite_head + "uniform sampler2D Unused;\n"
                      "void fragment() { sconce_out = vec4(sconce_local, 0.0, 1.0); }");

    CHECK_THAT(artifact.fragment[0], Contains("in vec2 sconce_local;"));
    CHECK_THAT(artifact.fragment[0], !Contains("sconce_world") && !Contains("uniform"));
}

TEST_CASE("threads that compile at once get the same artifact") {
    const Workbench bench;
    const auto cook = [&] { return write_shader_artifact(bench.compile(sampling)); };

    auto first = std::async(std::launch::async, cook);
    auto second = std::async(std::launch::async, cook);

    CHECK(first.get() == second.get());
}

TEST_CASE("what nothing could set, or a device might lack, is refused where it is declared") {
    const auto [declaration, value, code] = GENERATE(table<std::string, std::string, std::string>({
        {"uniform float Loose;", "vec4(Loose)", "SHD012"},
        {"uniform float Loose;", "vec4(1.0)", "SHD012"},
        {"uniform sampler2D Pair[2];", "texture(Pair[1], sconce_local)", "SHD012"},
        {"uniform sampler2D fma;", "texture(fma, sconce_local)", "SHD012"},
        {"in vec4 stray;", "stray", "SHD012"},
        {"out vec4 color;", "color = vec4(1.0)", "SHD012"},

        {"uniform samplerBuffer Table;", "texelFetch(Table, 0)", "SHD011"},
        {"layout(std140) uniform Big { vec4 rows[1025]; };", "rows[0]", "SHD011"},
    }));
    CAPTURE(declaration);

    const Problem problem = Workbench().refusal(
        sprite_head + declaration + "\nvoid fragment() { sconce_out = " + value + "; }");

    CHECK(summary(problem) == code + " art/main.glsl:3");
}

TEST_CASE("a block of 16 KiB outside the material keeps its name") {
    const ShaderArtifact artifact =
        Workbench().compile(sprite_head + "layout(std140) uniform Big { vec4 rows[1024]; };\n"
                                          "void fragment() { sconce_out = rows[0]; }");

    CHECK_THAT(artifact.fragment[1], Contains("uniform Big\n"));
}

TEST_CASE("what only desktop GLSL has is refused") {
    const Problem problem =
        Workbench().refusal(sprite_head + "void fragment() { sconce_out = vec4(gl_PrimitiveID); }");

    CHECK(summary(problem) == "SHD011 art/main.glsl:3");
    CHECK_THAT(problem.message, Contains("ES 3.0"));
}

TEST_CASE("a stage may use 16 samplers, and not 17") {
    const Workbench bench;
    const auto using_samplers = [](int count) {
        return sprite_head + numbered("uniform sampler2D T$;\n", count) + "void fragment() {\n" +
               numbered("sconce_out += texture(T$, sconce_local);\n", count) + "}";
    };

    CHECK_THAT(bench.compile(using_samplers(16)).fragment[0], Contains("sampler2D T15;"));
    CHECK(summary(bench.refusal(using_samplers(17))) == "SHD011 art/main.glsl:19");
}

TEST_CASE("a domain may have 15 varyings, and not 16") {
    const auto with_array_of = [](const std::string& count) {
        Workbench bench;
        bench.files["sconce/wide.glsl"] =
            "#ifdef SCONCE_VERTEX\nout mat4 frame;\nout vec2 points[" + count + "];\n" +
            "void main() { frame = mat4(1.0); points[0] = vec2(0.0); gl_Position = vec4(1.0); }\n"
            "#else\nout vec4 color;\nvoid main() { color = vec4(1.0); }\n#endif\n";
        return bench;
    };

    CHECK_THAT(with_array_of("11").compile("#pragma domain wide").vertex[0], Contains("[11]"));
    CHECK(summary(with_array_of("12").refusal("#pragma domain wide")) ==
          "SHD011 sconce/wide.glsl:3");
}

TEST_CASE("a cache of vertex stages changes no artifact and hides no fault") {
    shader_compiler::VertexCache cache;
    Workbench cached;
    cached.cache = &cache;
    const std::string near = "void vertex() { sconce_position.x += 1.0; }\n";
    const std::string far = "void vertex() { sconce_position.x += 2.0; }\n";
    const std::string plain = sprite_head + plain_fragment;

    for (const std::string& text :
         {sampling, plain, sampling + near, sampling + far, plain + far}) {
        CHECK(write_shader_artifact(cached.compile(text)) ==
              write_shader_artifact(Workbench().compile(text)));
    }

    // Only linking can tell that the stages disagree on a type.
    const auto passing = [](const std::string& type) {
        return sprite_head + "#ifdef SCONCE_VERTEX\nuniform Extra { float size; };\n" +
               "void vertex() { sconce_position *= size; }\n#else\nuniform Extra { " + type +
               " size; };\nvoid fragment() { sconce_out = vec4(size); }\n#endif\n";
    };
    CHECK(cached.compile(passing("float")).moves);
    CHECK(cached.refusal(passing("int")).code == "SHD011");
}
