/// Times a font's import, and frames of its text. docs/text.md has the figures.

#include <sconce/sconce.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <functional>

using namespace sconce;

namespace {

double median_ms(size_t runs, const std::function<void()>& work) {
    std::vector<double> times(runs);
    for (double& time : times) {
        const auto start = std::chrono::steady_clock::now();
        work();
        time = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
                   .count();
    }
    std::sort(times.begin(), times.end());
    return times[runs / 2];
}

void run(const char* path) {
    const Renderer renderer;
    const double import_ms = median_ms(3, [&] { const Font loaded = renderer.load_font(path); });
    const Font font = renderer.load_font(path);
    const auto& assets = renderer.context().require<sconce_assets>();
    sconce_asset_info info;
    check(assets.describe(assets.self, font, &info));
    fmt::print("import: {:.0f} ms, {:.1f} MB\n", import_ms,
               static_cast<double>(info.byte_count) / 1e6);

    std::string page;
    for (int sentence = 0; sentence < 100; ++sentence) {
        page += "The quick brown fox jumps over the lazy dog. ";
    }
    const View view = renderer.create_view({1280, 720});
    const auto time_frames = [&](const char* name, const char* text, float size) {
        const double frame_ms = median_ms(25, [&] {
            view.begin({.x = 640, .y = -360, .zoom = 1});
            view.draw_text({.font = font, .text = text, .font_size = size, .wrap = 1280});
            view.end();
            renderer.finish();
        });
        fmt::print("{}: {} glyphs of {} pixels, {:.3f} ms\n", name, view.stats().sprites, size,
                   frame_ms);
    };
    time_frames("label", "Score 12345  Lives 3  Level 7", 24);
    time_frames("title", "Game over", 200);
    time_frames("page", page.c_str(), 16);
}

} // namespace

int main(int count, char** arguments) {
    if (count != 2) {
        std::fputs("usage: sconce-bench-text FONT\n", stderr);
        return 2;
    }
    try {
        run(arguments[1]);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
