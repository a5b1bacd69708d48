#include "support/stage.hpp"

#include <sconce/cpp/blocks.hpp>
#include <sconce/cpp/drawing.hpp>
#include <sconce/cpp/halves.hpp>

#include <catch2/catch.hpp>
#include <fmt/core.h>

using namespace sconce;
using namespace sconce::test;

namespace {

constexpr uint32_t side = 256;

std::vector<uint8_t> random_blocks(uint32_t format) {
    Random random(format);
    std::vector<uint8_t> blocks(level_bytes(format, side, side));
    for (uint8_t& byte : blocks) {
        byte = static_cast<uint8_t>(random.below(256));
    }

    // Left to chance, half of all BC7 blocks would have the first mode.
    const bool bc7 = with_color_space(format, false) == SCONCE_FORMAT_BC7;
    for (size_t block = 0; bc7 && block < blocks.size() / 16; ++block) {
        blocks[16 * block] = static_cast<uint8_t>((blocks[16 * block] | 1) << block % 8);
    }
    return blocks;
}

bool takes(const TestContext& sconce, const sconce_image_desc& desc) {
    const auto& gpu = sconce.service<sconce_gpu>();
    uint32_t taken = 0;
    check(gpu.takes_image(gpu.self, &desc, &taken));
    return taken != 0;
}

/// The greatest difference between what the driver reads from blocks and from their decoded
/// texels, in 255ths. In BC6H, any difference counts as 255.
int disagreement(const TestContext& sconce, uint32_t format) {
    const auto& gpu = sconce.service<sconce_gpu>();
    const sconce_rect all{0, 0, side, side};
    const auto image = [&](uint32_t image_format, const std::vector<uint8_t>& texels) {
        const sconce_image_desc desc{.format = image_format, .width = side, .height = side};
        auto made = own(gpu, gpu.create_image, gpu.destroy_image, &desc);
        check(gpu.write_image(gpu.self, made, 0, all, texels.data(), texels.size()));
        return made;
    };
    const std::vector<uint8_t> stored = random_blocks(format);
    const auto blocks = image(format, stored);
    const auto decoded = image(decoded_format(format), decode_blocks(format, side, side, stored));
    std::vector<uint8_t> differences(size_t{4} * side * side, 255);
    const auto target = image(SCONCE_FORMAT_RGBA8, differences);

    const bool exact = format == SCONCE_FORMAT_BC6H || format == SCONCE_FORMAT_BC6H_SIGNED;
    const std::string vertex = "void main() { gl_Position = vec4(gl_VertexID % 2 * 2 - 1, "
                               "gl_VertexID / 2 * 2 - 1, 0, 1); }";
    const std::string fragment =
        fmt::format("uniform highp sampler2D blocks, decoded; out vec4 color; void main() {{"
                    "vec4 a = texelFetch(blocks, ivec2(gl_FragCoord), 0);"
                    "vec4 b = texelFetch(decoded, ivec2(gl_FragCoord), 0); color = {}; }}",
                    exact ? "vec4(notEqual(a, b))" : "abs(a - b)");
    const std::string gl = "#version 330\n";
    const std::string es = "#version 300 es\nprecision highp float;\n";
    const std::array sources{gl + vertex, es + vertex, gl + fragment, es + fragment};
    const sconce_program_desc desc{.name = "compare",
                                   .vertex = {sources[0].c_str(), sources[1].c_str()},
                                   .fragment = {sources[2].c_str(), sources[3].c_str()}};
    const auto program = own(gpu, gpu.create_program, gpu.destroy_program, &desc);

    check(gpu.bind_image(gpu.self, slot_of(gpu, "blocks"), blocks, SCONCE_SAMPLE_NEAREST));
    check(gpu.bind_image(gpu.self, slot_of(gpu, "decoded"), decoded, SCONCE_SAMPLE_NEAREST));
    {
        const ScopedPass pass(gpu, {.target = target, .viewport = all});
        const sconce_draw draw{.blend = SCONCE_BLEND_NONE, .program = program, .vertex_count = 4};
        check(gpu.draw(gpu.self, &draw));
    }
    check(gpu.read_image(gpu.self, target, differences.data(), differences.size()));
    return *std::max_element(differences.begin(), differences.end());
}

} // namespace

TEST_CASE("random blocks of every format decode as the driver reads them") {
    const TestContext sconce;
    Renderer(sconce.context()).open_device({.api = GENERATE(from_range(apis))});

    for (uint32_t format = SCONCE_FORMAT_BC1; format <= SCONCE_FORMAT_BC7_SRGB; ++format) {
        INFO(format);
        REQUIRE(takes(sconce, {.format = format, .width = side, .height = side}));

        // Only BC6H and BC7 are defined to the bit. Elsewhere Mesa may be two steps off, and a
        // signed or a bright sRGB step is over two 255ths.
        const int rounding = decoded_format(format) == SCONCE_FORMAT_RGBA8 ? 2 : 5;
        CHECK(disagreement(sconce, format) <= (format >= SCONCE_FORMAT_BC6H ? 0 : rounding));
    }
}

TEST_CASE("the floor takes no blocks, and ES takes only whole ones") {
    Stage floor;
    const auto& gpu = floor.service<sconce_gpu>();
    for (uint32_t format = SCONCE_FORMAT_BC1; format <= SCONCE_FORMAT_BC7_SRGB; ++format) {
        const sconce_image_desc desc{.format = format, .width = 4, .height = 4};
        sconce_image image{};
        CHECK_FALSE(takes(floor, desc));
        CHECK(gpu.create_image(gpu.self, &desc, &image) == SCONCE_UNSUPPORTED);
        CHECK(floor.take_codes() == "GPU003");
    }
    CHECK(takes(floor, {.format = SCONCE_FORMAT_RGBA16F, .width = 1, .height = 1}));

    for (const uint32_t api : apis) {
        const TestContext sconce;
        Renderer(sconce.context()).open_device({.api = api});
        CHECK(takes(sconce, {.format = SCONCE_FORMAT_BC3, .width = 10, .height = 4}) ==
              (api == SCONCE_API_GL));
    }
}

TEST_CASE("flipping green in BC5 blocks gives exactly the flipped texels") {
    std::vector<uint8_t> blocks = random_blocks(SCONCE_FORMAT_BC5);
    std::vector<uint8_t> expected = decode_blocks(SCONCE_FORMAT_BC5, side, side, blocks);
    flip_green(expected);

    flip_green_blocks(blocks);

    CHECK((decode_blocks(SCONCE_FORMAT_BC5, side, side, blocks) == expected));
}

TEST_CASE("signed blocks that are made unsigned keep their values to within a step") {
    std::vector<uint8_t> blocks = random_blocks(SCONCE_FORMAT_BC4_SIGNED);
    blocks[0] = 0x81;
    blocks[1] = 0x80;
    const std::vector<uint8_t> halves = decode_blocks(SCONCE_FORMAT_BC4_SIGNED, side, side, blocks);

    make_blocks_unsigned(blocks);

    const std::vector<uint8_t> bytes = decode_blocks(SCONCE_FORMAT_BC4, side, side, blocks);
    float worst = 0;
    for (size_t lane = 0; lane < bytes.size(); ++lane) {
        const float value =
            from_half(static_cast<uint16_t>(halves[2 * lane] | halves[2 * lane + 1] << 8));
        worst = std::max(worst, std::abs((value + 1) * 127.5F - static_cast<float>(bytes[lane])));
    }
    CHECK(worst < 1.1F);
}
