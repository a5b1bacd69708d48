// sconce-bench-reload: times the way from saving a shader to its new picture, in turn with the
// launcher's cold render of the same scene after the same kind of edit.
#include "support/folders.hpp"
#include "support/picture.hpp"
#include "support/process.hpp"

#include <sconce/sconce.hpp>

#include <fmt/core.h>

#include <chrono>
#include <cmath>
#include <random>

namespace sconce::bench {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int rounds = 15;

/// Each is new to the driver, whose cache would otherwise spare it the compiling.
std::string new_shader() {
    return fmt::format(R"(#pragma domain sprite
#pragma material
uniform float Phase; // @instance
#pragma end
void fragment() {{
    sconce_out = sconce_sample() * (0.6 + 0.4 * sin(Phase + sconce_local.y * 3.{}));
}}
)",
                       std::random_device()());
}

/// A thousand sprites, each with a value of its own.
std::string write_scene(const test::Scratch& folder) {
    folder.write("dot.png",
                 test::Picture::drawn(16, 16, [](int x, int y) {
                     return test::Rgba{255, 200, 90, std::hypot(x - 7.5, y - 7.5) < 8 ? 255 : 0};
                 }).png());
    folder.write("wave.glsl", new_shader());
    folder.write("wave.material", R"({"shader": "wave.glsl"})");

    std::string nodes = R"({"components": {"Camera2D": {}}})";
    for (int index = 0; index < 1000; ++index) {
        nodes += fmt::format(R"(,
{{"position": [{}, {}], "components": {{"MaterialOverride": {{"Phase": {}}},
  "Sprite": {{"texture": "dot.png", "material": "wave.material"}}}}}})",
                             index % 40 - 19.5, (index - 500) / 50.0, index);
    }
    return folder.write("wave.scene", fmt::format(R"({{"format": 1, "nodes": [{}]}})", nodes));
}

template <class Work>
double milliseconds(Work&& work) {
    const Clock::time_point start = Clock::now();
    work();
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

double median(std::vector<double> times) {
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

void run() {
    const test::Scratch folder;
    const std::string path = write_scene(folder);
    const Renderer renderer;
    const Scene scene = renderer.load_scene(path.c_str());
    const View view = renderer.create_view({1280, 720});
    const auto draw = [&] {
        scene.draw(view);
        renderer.finish();
    };
    draw();

    std::vector<double> swaps;
    std::vector<double> pictures;
    std::vector<double> renders;
    for (int round = 0; round < rounds; ++round) {
        folder.write("wave.glsl", new_shader());
        renders.push_back(milliseconds([&] {
            const test::Outcome outcome =
                test::launch({"render", path, "-o", folder.path("out.png")});
            check(outcome.exit_code == 0 ? SCONCE_OK : SCONCE_FAILED);
        }));

        swaps.push_back(milliseconds([&] {
            folder.write("wave.glsl", new_shader());
            const Clock::time_point deadline = Clock::now() + std::chrono::seconds(10);
            while (renderer.reload() == 0) {
                check(Clock::now() < deadline ? SCONCE_OK : SCONCE_FAILED);
            }
        }));
        pictures.push_back(swaps.back() + milliseconds(draw));
    }

    fmt::print(
        R"({{"save_to_swap_ms": {:.1f}, "save_to_picture_ms": {:.1f}, "cold_render_ms": {:.1f}}})"
        "\n",
        median(swaps), median(pictures), median(renders));
}

} // namespace
} // namespace sconce::bench

int main() {
    try {
        sconce::bench::run();
        return 0;
    } catch (const std::exception& exception) {
        std::fprintf(stderr, "sconce-bench-reload: %s\n", exception.what());
        return 1;
    }
}
