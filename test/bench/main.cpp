// sconce-bench: times one workload, as a host with default settings, and prints a line of JSON.
#include "workloads.hpp"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <chrono>
#include <cmath>

namespace sconce::bench {
namespace {

constexpr int warm_up_frames = 5;

struct Options {
    std::string workload;
    int frames = 30;
    std::optional<size_t> count;
    std::string png;
    bool noop = false;
    bool window = false;
};

Workload make_workload(const Renderer& renderer, const Options& options) {
    if (options.workload == "empty") {
        return [](const View&) {};
    }
    if (options.workload == "sprites") {
        return moving_sprites(renderer, options.count.value_or(50000), 1);
    }
    if (options.workload == "sprites-override") {
        return flashing_sprites(renderer, options.count.value_or(50000));
    }
    if (options.workload == "sprites-mixed") {
        return moving_sprites(renderer, options.count.value_or(20000), 8);
    }
    if (options.workload.starts_with("lights3d")) {
        return lit_field(renderer, options.count.value_or(1024), options.workload == "lights3d");
    }
    if (options.workload == "shadows-16") {
        return moving_lights(renderer, options.count.value_or(16), boxes(200, 1256, 696));
    }
    if (options.workload == "shadows-256") {
        const size_t count = options.count.value_or(1000);
        const double spread = std::sqrt(static_cast<double>(count) / 1000);
        return moving_lights(renderer, 256, boxes(count, 1256 * spread, 696 * spread));
    }
    return moving_lights(renderer,
                         options.count.value_or(options.workload == "lights-16" ? 16 : 64));
}

double median_ms(int frames, const std::function<void()>& run_frame) {
    std::vector<double> times;
    for (int frame = -warm_up_frames; frame < frames; ++frame) {
        const auto start = std::chrono::steady_clock::now();
        run_frame();

        const std::chrono::duration<double, std::milli> spent =
            std::chrono::steady_clock::now() - start;
        if (frame >= 0) {
            times.push_back(spent.count());
        }
    }
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

double median_frame_ms(const Options& options) {
    if (options.workload == "clusters") {
        const size_t count = std::min<size_t>(options.count.value_or(4096), 4096);
        return median_ms(options.frames, cluster_building(count));
    }

    const Renderer renderer;
    const Window window =
        options.window ? renderer.open_window({.title = "sconce-bench"}) : Window();
    const View view = renderer.create_view(screen);
    const Workload workload = make_workload(renderer, options);

    const double ms = median_ms(options.frames, [&] {
        view.begin(options.workload.starts_with("lights3d") ? field_camera : camera);
        workload(view);
        view.end();
        if (options.window) {
            view.present();
            window.swap_buffers();
        }
        renderer.finish();
    });
    if (!options.png.empty()) {
        view.save_png(options.png.c_str());
    }
    return ms;
}

int run(int count, char** arguments) {
    Options options;
    CLI::App app("Times one workload, and prints the median frame.", "sconce-bench");
    app.add_option("workload", options.workload)
        ->required()
        ->check(CLI::IsMember({"empty", "sprites", "sprites-mixed", "sprites-override", "lights-16",
                               "lights-64", "shadows-16", "shadows-256", "lights3d", "lights3d-all",
                               "clusters"}));
    app.add_option("--frames", options.frames, "Frames to time, after 5 to warm up")
        ->check(CLI::Range(1, 1000000));
    app.add_option("--count", options.count,
                   "Another number of sprites or lights; for shadows-256, of occluders")
        ->check(CLI::Range(0U, SCONCE_MAX_SPRITES));
    CLI::Option* png = app.add_option("--png", options.png, "Save the last frame");
    app.add_flag("--noop", options.noop, "Set GALLIUM_NOOP=1, to time submission alone")
        ->excludes(png);
    app.add_flag("--window", options.window, "Present each frame to a window");
    try {
        app.parse(count, arguments);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }

    // Mesa reads these when the device opens.
    setenv("vblank_mode", "0", 1);
    if (options.noop) {
        setenv("GALLIUM_NOOP", "1", 1);
    }

    const double ms = median_frame_ms(options);
    fmt::print(
        R"({{"peer": "sconce", "workload": "{}", "frames": {}, "ms_per_frame": {:.3f}{}{}{}}})"
        "\n",
        options.workload, options.frames, ms,
        options.count ? fmt::format(R"(, "count": {})", *options.count) : "",
        options.window ? R"(, "window": true)" : "", options.noop ? R"(, "noop": true)" : "");
    return 0;
}

} // namespace
} // namespace sconce::bench

int main(int count, char** arguments) {
    try {
        return sconce::bench::run(count, arguments);
    } catch (const std::exception& exception) {
        std::fprintf(stderr, "sconce-bench: %s\n", exception.what());
        return 1;
    }
}
