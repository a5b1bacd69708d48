// The code that gives @instance parameters their values.
#include "support/stage.hpp"
#include "workbench.hpp"

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;

namespace {

const std::string parameters = R"(#pragma material
    uniform float Fade;  // @instance
    uniform float Plain;
    uniform vec3 Shift;  // @instance
    uniform int Steps;   // @instance
    uniform bool On;     // @instance
    #pragma end
    void fragment() { sconce_out = On ? vec4(Shift * Fade * Plain, Steps) : vec4(0.0); })";

std::string loader_in(const std::string& stage) {
    const size_t start = stage.find("void sconce_load_parameters()");
    REQUIRE(start != std::string::npos);
    return stage.substr(start, stage.find("\n}", start) - start);
}

} // namespace

TEST_CASE("each @instance parameter has a hint, and is chosen without a branch") {
    const ShaderArtifact artifact = Workbench().compile(sprite_head + parameters);

    CHECK(std::vector(artifact.hints.end() - 4, artifact.hints.end()) ==
          std::vector<std::string>{"sconce_any_override0", "sconce_any_override1",
                                   "sconce_any_override2", "sconce_any_override3"});
    CHECK_THAT(loader_in(artifact.fragment[1]),
               Contains("sconce_any_override3") && !Contains("if (") && !Contains("Plain"));
}

TEST_CASE("a domain with no overrides has plain uniforms, at the same offsets") {
    const ShaderArtifact post = Workbench().compile("#pragma domain post\n" + parameters);
    const ShaderArtifact sprite = Workbench().compile(sprite_head + parameters);

    CHECK(post.hints.empty());
    CHECK_THAT(post.fragment[0], Contains("theSconceMaterial.Fade"));
    for (size_t index = 0; index < post.parameters.size(); ++index) {
        CHECK(post.parameters[index].offset == sprite.parameters.at(index).offset);
    }
}

TEST_CASE("a vertex stage with no hook and no @expand reads no material") {
    CHECK_THAT(Workbench().compile(sprite_head + parameters).vertex[0],
               !Contains("SconceMaterial"));
}

TEST_CASE(
    "16 @instance parameters fit beside the lights, and one with no room for its hint is refused") {
    Workbench bench;
    for (const std::string name :
         {"sconce/lights.glsl", "sconce/lit.glsl", "sconce/shadows.glsl"}) {
        bench.files[name] = contents_of(source_path("plugins/lighting/shaders/" + name));
    }
    const std::string rest = "#pragma material\n" +
                             numbered("uniform vec4 P$; // @instance\n", 16) + "#pragma end\n" +
                             plain_fragment + "#include \"sconce/lit.glsl\"\n";

    const ShaderArtifact artifact = bench.compile(sprite_head + rest);
    CHECK(artifact.hints.back() == "sconce_any_override15");

    const auto one_too_many = static_cast<int>(max_shader_hints - artifact.hints.size()) + 1;
    CHECK(
        summary(bench.refusal(sprite_head + rest + numbered("#pragma hint h$\n", one_too_many))) ==
        "SHD010 art/main.glsl:19");
}

TEST_CASE("overrides reach a global's initialiser and a hook, and a local may hide one") {
    const Scratch scratch;
    scratch.write("a.glsl", sprite_head + R"(#pragma material
        uniform vec3 Shift; // @instance
        uniform bool Spare; // @instance @default(true)
        uniform int Steps;  // @instance
        uniform float Fade; // @instance @default(1)
        #pragma end
        float doubled = 2.0 * Fade;
        float hidden(float Fade) { return Fade; }
        void vertex() { sconce_position.x += Shift.z; }
        void fragment() {
            sconce_out = vec4(doubled, Steps == -2147483601 && Spare, hidden(1.0), 1.0);
        })");
    const std::string scene = scratch.write("a.scene", R"({"format": 1, "nodes": [
        {"name": "Camera", "components": {"Camera2D": {"zoom": 1}}},
        {"name": "A", "components": {"Sprite": {"size": [4, 4], "material": "a.glsl"},
         "MaterialOverride": {"Fade": 0.25, "Steps": -2147483601, "Shift": [0, 0, 4]}}}]})");
    Stage stage(GENERATE(from_range(apis)));

    const Picture picture = stage.render_scene({16, 4}, scene);

    CHECK(difference(picture.at(8, 2), {0, 0, 0, 255}) == 0);
    CHECK(difference(picture.at(12, 2), {encode_srgb(0.5), 255, 255, 255}) <= 1);
}
