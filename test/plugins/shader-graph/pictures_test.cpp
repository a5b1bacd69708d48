#include "evaluator.hpp"
#include "sheets.hpp"
#include "support/folders.hpp"
#include "support/process.hpp"

#include <sconce/sconce3d.hpp>

#include <catch2/catch.hpp>

#include <unistd.h>

namespace sconce::test {
namespace {

using sheets::Sheet;
using sheets::sheet_height;
using sheets::sheet_width;

constexpr float now = 1.25F;
constexpr std::array<float, 3> ambient = {0.9F, 0.5F, 0.2F};
constexpr std::array<float, 4> tint = {0.75F, 1, 0.5F, 0.875F};

// A sheet's corners: top left, bottom left, top right, bottom right.
constexpr float reach = 1.0F * sheet_width / sheet_height;
constexpr std::array<float, 12> positions = {-reach, 1, 0, -reach, -1, 0,
                                             reach,  1, 0, reach,  -1, 0};
constexpr std::array<float, 12> normals = {-0.8F, 0, 0.6F, 0, -0.6F, 0.8F, 0.8F, 0, 0.6F, 0, 0, 1};
constexpr std::array<float, 8> uvs = {0, 0, 0, 1, 1, 0, 1, 1};
constexpr std::array<float, 16> colors = {1,    0.2F, 0.4F, 1,    0.3F, 1, 0.1F, 0.8F,
                                          0.5F, 0.6F, 1,    0.6F, 1,    1, 1,    1};
constexpr std::array<uint32_t, 6> indices = {0, 1, 2, 2, 1, 3};

const Picture texels = Picture::drawn(4, 4, [](int x, int y) {
    return Rgba{90 + 30 * x, 200 - 25 * y, 100 + 20 * ((x + y) % 4), 255 - 15 * x - 12 * y};
});

bool mentions(const std::string& text, const std::string& word) {
    return text.find('"' + word + '"') != std::string::npos;
}

Picture draw(Stage& stage, const Sheet& sheet) {
    const Texture texture =
        stage.texture(texels, {.flags = SCONCE_TEXTURE_PREMULTIPLIED | SCONCE_TEXTURE_NO_MIPS});
    const Material material = sheet.shader.material();
    const std::string file = sheet.shader.file();
    if (mentions(file, "Grain")) {
        material.set_texture("Grain", texture);
    }

    const Size size{sheet_width, sheet_height};
    if (!sheet.mesh) {
        return stage.render(size, {.zoom = 1, .time = now}, [&](const View& view) {
            view.draw(sconce_sprite{.texture = texture,
                                    .width = sheet_width,
                                    .height = sheet_height,
                                    .tint = {tint[0], tint[1], tint[2], tint[3]}},
                      {.material = material});
        });
    }

    if (mentions(file, "surface")) {
        material.set_texture("BaseColorMap", texture);
    }
    const Renderer3D renderer(stage.renderer);
    const Mesh mesh = renderer.create_mesh({.vertex_count = 4,
                                            .index_count = 6,
                                            .positions = positions.data(),
                                            .normals = normals.data(),
                                            .uvs = uvs.data(),
                                            .colors = colors.data(),
                                            .indices = indices.data()});
    const sconce_material handle = material;
    const sconce_camera camera{
        .flags = SCONCE_CAMERA_3D, .time = now, .eye = {0, 0, 5}, .orthographic_height = 2};
    return stage.render(size, camera, [&](const View& view) {
        renderer.set_environment(view, {.ambient = {ambient[0], ambient[1], ambient[2]}});
        renderer.draw(
            view, sconce_mesh_instance{.mesh = mesh, .material_count = 1, .materials = &handle});
    });
}

/// A stream's value at a point of the sheet's two triangles.
Lanes between(std::span<const float> stream, double u, double v) {
    const std::array<double, 4> shares =
        u + v <= 1 ? std::array{1 - u - v, v, u, 0.0} : std::array{0.0, 1 - u, 1 - v, u + v - 1};
    Lanes sum(stream.size() / 4);
    for (size_t at = 0; at < stream.size(); ++at) {
        sum[at % sum.size()] += shares[at / sum.size()] * stream[at];
    }
    return sum;
}

Sample sample_at(bool mesh, double u, double v, std::span<const float> moved) {
    const Lanes normal = between(normals, u, v);
    const Lanes color = between(colors, u, v);
    return {{{"uv", {u, v}},
             {"localUv", {u, v}},
             {"time", {now}},
             {"resolution", {sheet_width, sheet_height}},
             {"worldNormal", normal / std::sqrt(Lanes(normal * normal).sum())},
             {"vertexNormal", normal},
             {"worldPos", between(moved, u, v)},
             {"vertexPosition", between(moved, u, v)},
             {"viewDir", {0, 0, 1}},
             {"light", {ambient[0], ambient[1], ambient[2]}},
             {"emissive", {0, 0, 0}},
             {"vertexColor", color}},
            mesh ? color : Lanes{tint[0], tint[1], tint[2], tint[3]},
            &texels,
            !mesh};
}

std::array<float, 12> corners_of(const Sheet& sheet) {
    if (sheet.position.empty()) {
        return positions;
    }

    const Evaluator evaluator(sheet.position);
    std::array<float, 12> moved{};
    for (size_t at = 0; at < moved.size(); ++at) {
        const Sample sample = sample_at(true, uvs[at / 3 * 2], uvs[at / 3 * 2 + 1], positions);
        moved[at] = static_cast<float>(evaluator.output("output.position", sample)[at % 3]);
    }
    return moved;
}

Picture evaluated(const Sheet& sheet) {
    const std::vector<Evaluator> bands(sheet.bands.begin(), sheet.bands.end());
    const std::array<float, 12> corners = corners_of(sheet);
    return Picture::drawn(sheet_width, sheet_height, [&](int x, int y) {
        const size_t band = bands.size() == 1 ? 0 : y / sheets::band_height;
        if (band >= bands.size()) {
            return black;
        }

        const Sample sample =
            sample_at(sheet.mesh, (x + 0.5) / sheet_width, (y + 0.5) / sheet_height, corners);
        const Lanes clip = bands[band].output("output.clip", sample);
        Lanes color = bands[band].output("output.color", sample);
        color *= color.size() == 4 ? std::clamp(color[3], 0.0, 1.0) : 1.0;
        return clip.size() > 0 && clip[0] < 0
                   ? black
                   : Rgba{encode_srgb(color[0]), encode_srgb(color[1]), encode_srgb(color[2]), 255};
    });
}

void check_alike(const Sheet& sheet, const Picture& a, const Picture& b) {
    for (int band = 0; band < sheets::band_count; ++band) {
        int worst = 0;
        for (int at = 0; at < sheet_width * sheets::band_height; ++at) {
            const int y = band * sheets::band_height + at / sheet_width;
            worst =
                std::max(worst, difference(a.at(at % sheet_width, y), b.at(at % sheet_width, y)));
        }
        CAPTURE(band, sheet.mesh);
        CHECK(worst <= 2);
    }
}

std::string page_of(const std::vector<Sheet>& all) {
    Json drawn = Json::array();
    for (const Sheet& sheet : all) {
        std::array<float, 16> tints{};
        for (size_t at = 0; at < tints.size(); ++at) {
            tints[at] = tint[at % 4];
        }
        drawn.items().push_back(
            Json::object({{"wgsl", sheet.shader.wgsl()},
                          {"glsl", sheet.shader.glsl()},
                          {"colors", Json::array_of(sheet.mesh ? colors : tints)}}));
    }

    const Json job =
        Json::object({{"width", sheet_width},
                      {"height", sheet_height},
                      {"time", now},
                      {"ambient", Json::array_of(ambient)},
                      {"positions", Json::array_of(positions)},
                      {"normals", Json::array_of(normals)},
                      {"uvs", Json::array_of(uvs)},
                      {"texels", Json::array({texels.pixels.begin(), texels.pixels.end()})},
                      {"sheets", drawn}});
    return "<!doctype html><script>const job = " + job.dump() + ";\n" +
           contents_of(source_path("test/plugins/shader-graph/webgpu.js")) + "</script>";
}

} // namespace

TEST_CASE("each node of the catalogue, and each random graph, draws what the CPU evaluates") {
    Stage stage;
    const graph::Composer composer(stage.renderer);
    std::string files;
    for (int number = 0; const Sheet& sheet : sheets::all_sheets()) {
        INFO("sheet " << number++);
        check_alike(sheet, draw(stage, sheet), evaluated(sheet));
        files += sheet.position;
        for (const std::string& band : sheet.bands) {
            files += band;
        }
    }
    CHECK(stage.take_codes().empty());

    const auto& graphs = stage.service<sconce_graphs>();
    std::string catalogue;
    check(graphs.catalogue(graphs.self, append_to(catalogue)));
    const Json nodes = Json::parse(catalogue, {}, "");
    for (const Json& node : nodes.items()) {
        CAPTURE(node.at("type").string());
        CHECK(files.find("\"type\": " + node.at("type").dump()) != std::string::npos);
    }
}

TEST_CASE("the WGSL of each node, and of each random graph, gives the GLSL's picture in Chromium") {
    if (run({"env", "chromium", "--version"}).exit_code != 0) {
        std::puts("SKIPPED: chromium is not installed");
        return;
    }
    Stage stage(SCONCE_API_GLES);
    const graph::Composer composer(stage.renderer);
    std::vector<Sheet> all = sheets::all_sheets();
    all.push_back({false, compile(graph::Sprite2d{})});
    all.push_back({true, compile(graph::Mesh3d{})});
    const Scratch scratch;

    std::vector<std::string> command{"timeout",
                                     "180",
                                     "chromium",
                                     "--headless",
                                     "--user-data-dir=" + scratch.path("profile"),
                                     "--enable-logging=stderr",
                                     "--enable-unsafe-webgpu",
                                     "--enable-unsafe-swiftshader",
                                     "--use-angle=swiftshader",
                                     "--disable-dev-shm-usage",
                                     "--disable-background-networking",
                                     "--host-resolver-rules=MAP * ~NOTFOUND",
                                     "--no-proxy-server",
                                     "file://" + scratch.write("sheets.html", page_of(all))};
    if (geteuid() == 0) {
        command.emplace_back("--no-sandbox");
    }
    const std::string log = run(command).err;

    // In WGSL a mesh's default is matte, and blended.
    const graph::Node base = graph::surface();
    all.back().shader =
        compile(graph::Mesh3d{(rgb(base) * graph::light() + graph::emissive()) * w(base)});

    const size_t fault = log.find("FAULT");
    INFO(log.substr(fault != std::string::npos ? fault : 0, 600));
    REQUIRE(fault == std::string::npos);
    for (size_t number = 0; number < all.size(); ++number) {
        CAPTURE(number);
        const size_t start = log.find('[', log.find("SHEET " + std::to_string(number) + " "));
        REQUIRE(start != std::string::npos);
        const Json bytes = Json::parse(log.substr(start, log.find(']', start) + 1 - start), {}, "");

        Picture browser{sheet_width, sheet_height};
        for (const Json& byte : bytes.items()) {
            browser.pixels.push_back(static_cast<uint8_t>(byte.number()));
        }
        check_alike(all[number], browser, draw(stage, all[number]));
    }
}

} // namespace sconce::test
