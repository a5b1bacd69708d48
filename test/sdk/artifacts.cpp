#include "thrown.hpp"

#include <sconce/cpp/shader_artifact.hpp>
#include <sconce/cpp/texture_artifact.hpp>
#include <sconce/cpp/writer.hpp>

#include <numeric>

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;

namespace {

using Bytes = std::vector<uint8_t>;

/// BC3, 12 x 20, five levels.
TextureArtifact wall(const Bytes& texels) {
    return {.width = 12,
            .height = 20,
            .format = SCONCE_FORMAT_BC3_SRGB,
            .role = SCONCE_ROLE_EMISSION,
            .filter = SCONCE_FILTER_NEAREST,
            .wrap = SCONCE_WRAP_REPEAT,
            .levels = 5,
            .mipmaps = false,
            .layout = {.width = 12,
                       .height = 20,
                       .frames = {{"door", {{4, 8, 8, 12}, {1, 2, 16, 16}, true}, {0, 1}, 0.25F}},
                       .tags = {{"open", {0, 0}}}},
            .channels = {{"normal", "wall_n.png", SCONCE_ROLE_NORMAL}},
            .texels = texels};
}

Bytes written(const TextureArtifact& artifact) {
    Bytes bytes;
    write_texture_artifact(artifact, append_to(bytes));
    return bytes;
}

ShaderArtifact glow() {
    return {.domains = {"sprite"},
            .channels = {"normal", "mask"},
            .hints = {"fast"},
            .parameters = {{.name = "Glow",
                            .type = ParameterType::vec4,
                            .defaults = {0.1, 2, -3, 1},
                            .range = {0, 4},
                            .instance = true,
                            .color = true,
                            .offset = 16},
                           {.name = "Mask",
                            .type = ParameterType::texture,
                            .role = SCONCE_ROLE_DATA,
                            .channel = "mask"}},
            .vertex = {"gl\nvertex", "es vertex"},
            .fragment = {"gl fragment", "es \"fragment\""}};
}

} // namespace

TEST_CASE("a 12 x 20 BC3 texture of five levels takes 400 bytes, and 399 is refused by name") {
    const TextureArtifact shape = wall({});

    CHECK_NOTHROW(check_texel_count(shape, 400, "wall.dds", "TST001"));
    CHECK_THAT(thrown_by([&] { check_texel_count(shape, 399, "wall.dds", "TST001"); }).message,
               Contains("'wall.dds'") && Contains("400") && Contains("399"));
}

TEST_CASE("an impossible texture is refused") {
    const auto [shape, cause] = GENERATE(table<TextureArtifact, std::string>({
        {{.width = 0, .height = 1}, "empty"},
        {{.width = 8193, .height = 8192}, "limit"},
        {{.width = UINT32_MAX, .height = UINT32_MAX}, "limit"},
        {{.width = 1, .height = 1, .format = 99}, "format"},
        {{.width = 4, .height = 4, .format = SCONCE_FORMAT_BC1_SRGB, .levels = 4}, "levels"},
    }));

    CHECK_THAT(
        thrown_by([&, given = shape] { check_texel_count(given, 4, "a", "TST001"); }).message,
        Contains(cause));
}

TEST_CASE("a texture artifact reads back in place, with its texels aligned to 8") {
    Bytes texels(400);
    std::iota(texels.begin(), texels.end(), uint8_t{0});
    const Bytes bytes = written(wall(texels));

    const TextureArtifact read = read_texture_artifact(bytes, "wall", "TST001");

    CHECK(read.texels.data() == bytes.data() + bytes.size() - 400);
    CHECK((bytes.size() - 400) % 8 == 0);
    CHECK(Bytes(read.texels.begin(), read.texels.end()) == texels);
    CHECK(std::array{read.width, read.height, read.levels} == std::array{12U, 20U, 5U});
    CHECK(read.role == SCONCE_ROLE_EMISSION);
    CHECK(read.filter == SCONCE_FILTER_NEAREST);
    CHECK(read.wrap == SCONCE_WRAP_REPEAT);
    CHECK_FALSE(read.mipmaps);
    CHECK(read.layout.frames.at(0).cutout.area.y == 8);
    CHECK(read.channels.at(0).reference == "wall_n.png");
    CHECK(written(read) == bytes);
}

TEST_CASE("a texture artifact that is cut anywhere, or has a frame outside it, is refused") {
    const Bytes texels(400);
    TextureArtifact artifact = wall(texels);
    const auto refusal = [](const Bytes& bytes) {
        return thrown_by([&] { read_texture_artifact(bytes, "wall", "TST001"); });
    };

    for (Bytes bytes = written(artifact); !bytes.empty();) {
        bytes.pop_back();
        REQUIRE(refusal(bytes).code == "TST001");
    }

    artifact.layout.frames[0].cutout.area.width = 9;
    CHECK(refusal(written(artifact)).origin.file == "wall");
}

TEST_CASE("a shader artifact reads back") {
    const ShaderArtifact given = glow();

    const ShaderArtifact read = read_shader_artifact(write_shader_artifact(given), "a", "TST001");

    CHECK(read.domains == given.domains);
    CHECK(read.channels == given.channels);
    CHECK(read.hints == given.hints);
    CHECK(read.vertex == given.vertex);
    CHECK(read.fragment == given.fragment);
    const auto fields = [](const ShaderParameter& p) {
        return std::tie(p.name, p.type, p.defaults, p.range, p.instance, p.color, p.offset, p.role,
                        p.channel);
    };
    REQUIRE(read.parameters.size() == 2);
    CHECK((fields(read.parameters[0]) == fields(given.parameters[0])));
    CHECK((fields(read.parameters[1]) == fields(given.parameters[1])));
}

TEST_CASE("a damaged shader artifact is refused by name") {
    ShaderArtifact artifact = glow();
    size_t length = std::string::npos;

    SECTION("cut short") {
        length = 100;
    }
    SECTION("with a number outside the block") {
        artifact.parameters[0].offset = 16384;
    }
    SECTION("with too many channels") {
        artifact.channels.resize(5);
    }
    SECTION("with too many hints") {
        artifact.hints.resize(33);
    }
    const std::string text = write_shader_artifact(artifact).substr(0, length);

    const Problem problem = thrown_by([&] { read_shader_artifact(text, "glow", "TST001"); });
    CHECK(problem.code == "TST001");
    CHECK(problem.origin.file == "glow");
}
