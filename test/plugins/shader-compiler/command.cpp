// `sconce shader compile`.
#include "support/process.hpp"
#include "workbench.hpp"

#include <sconce/cpp/json.hpp>

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;
using Catch::StartsWith;

namespace {

const std::string fade = R"(#pragma domain sprite mesh2d
#pragma variant GREY
#pragma material
uniform float Fade;      // @instance @default(0.5)
uniform sampler2D Grain; // @default(grain.png)
#pragma end
#include "part.glsl"
)";

struct Folder : Scratch {
    std::string part = write("part.glsl", "void fragment() { sconce_out = vec4(Fade); }");
    std::string shader = write("fade.glsl", fade);
};

} // namespace

TEST_CASE("shader compile lists domains, variants and parameters, with no GPU") {
    const Folder folder;

    const Outcome json = launch({"shader", "compile", folder.shader, "--json", "--without", "gpu"});
    const Outcome text = launch({"shader", "compile", folder.shader});

    REQUIRE(json.exit_code == 0);
    const Json result = Json::parse(json.out, {}, "SHD002");
    const Json expected = Json::parse(R"({
        "domain": "sprite", "domains": ["sprite", "mesh2d"], "variants": ["GREY"], "parameters": [
        {"name": "Fade", "type": "float", "default": 0.5, "instance": true},
        {"name": "Grain", "type": "sampler2D", "default": "grain.png", "instance": false}]})",
                                      {}, "SHD002");
    for (const Json& member : expected.members()) {
        CHECK(result.at(member.key()).dump() == member.dump());
    }
    CHECK_THAT(text.out, Contains("variants: GREY\n") && Contains("float Fade = 0.5 (instance)\n"));
}

TEST_CASE("shader compile writes the fragment stage of the target") {
    const Folder folder;
    const std::string output = folder.path("fade.frag");

    REQUIRE(launch({"shader", "compile", folder.shader, "-o", output}).exit_code == 0);
    CHECK_THAT(contents_of(output), StartsWith("#version 330\n") && Contains("sconce_out ="));

    REQUIRE(
        launch({"shader", "compile", folder.shader, "--target", "es300", "-o", output}).exit_code ==
        0);
    CHECK_THAT(contents_of(output), StartsWith("#version 300 es\n"));
}

TEST_CASE("shader compile finds a fault that only a variant has, and writes nothing") {
    const Folder folder;
    folder.write("part.glsl", plain_fragment + "#ifdef GREY\nnonsense here;\n#endif\n");

    const Outcome outcome = launch({"shader", "compile", folder.shader, "-o", folder.path("out")});

    CHECK(outcome.exit_code == 1);
    CHECK_THAT(outcome.err, Contains(folder.part + ":3: error SHD001") && Contains("variant GREY"));
    CHECK_FALSE(std::filesystem::exists(folder.path("out")));
}

TEST_CASE("shader compile never writes over a source") {
    const Folder folder;
    folder.write("grain.png", "an image");
    const std::string source = folder.path(GENERATE("fade.glsl", "./part.glsl", "grain.png"));
    const std::string before = contents_of(source);

    const Outcome outcome = launch({"shader", "compile", folder.shader, "-o", source});

    CHECK(outcome.exit_code == 1);
    CHECK_THAT(outcome.err, Contains("SHD015"));
    CHECK(contents_of(source) == before);
}

TEST_CASE("shader compile finds the project above the working directory") {
    const Scratch scratch;
    scratch.write("sconce.json", "{}");
    scratch.write("assets/shaders/include/part.glsl", plain_fragment);
    scratch.write("assets/shaders/a.glsl",
                  sprite_head + "#include \"part.glsl\"\n#include \"include/part.glsl\"\n");

    const Outcome outcome = run({"env", "-C", scratch.path("assets/shaders"),
                                 build_path("bin/sconce"), "shader", "compile", "a.glsl"});

    INFO(outcome.err);
    CHECK(outcome.exit_code == 0);
}

TEST_CASE("shader compile says what it cannot do") {
    const Folder folder;

    const Outcome wgsl = launch({"shader", "compile", folder.shader, "--target", "wgsl"});
    CHECK(wgsl.exit_code == 1);
    CHECK_THAT(wgsl.err, Contains("SHD015") && Contains("graphs"));

    CHECK_THAT(launch({"shader", "compile", folder.path("absent.glsl")}).err,
               Contains("absent.glsl: error SHD002"));
    CHECK(launch({"shader", "compile", folder.shader, "-o", folder.path()}).exit_code == 1);
    CHECK(launch({"shader", "compile", folder.shader, "--target", "metal"}).exit_code == 2);
    CHECK(launch({"shader", "compile", ""}).exit_code == 2);
    CHECK(launch({"shader", "compile"}).exit_code == 2);
}
