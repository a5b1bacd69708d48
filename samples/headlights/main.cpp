// A host that edits a scene's lights as it runs. README.md lists its switches.
#include <sconce/lights3d.h>
#include <sconce/sconce.hpp>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <chrono>

namespace {

struct Switches {
    bool frozen = false;
    bool shadowless = false;
    bool blue = false;
    int faces = 12;

    void press(uint32_t key) {
        frozen = frozen != (key == 'F');
        shadowless = shadowless != (key == 'S');
        blue = blue != (key == 'B');
        const int step = (key == SCONCE_KEY_UP ? 1 : 0) - (key == SCONCE_KEY_DOWN ? 1 : 0);
        faces = std::clamp(faces + step, 0, 16);
    }
};

void apply(const Switches& switches, const sconce::Renderer& renderer, const sconce::Scene& scene) {
    const auto& lights = renderer.context().require<sconce_lights3d>();
    const sconce_node body = scene.find("Body");
    const char* shadows = switches.shadowless ? R"({"shadows": false})" : R"({"shadows": true})";
    sconce::check(lights.set(lights.self, body, "headlight_left", shadows));
    sconce::check(lights.set(lights.self, body, "headlight_right", shadows));

    if (switches.blue) {
        sconce::check(lights.set(lights.self, body, "beacon",
                                 R"({"position": [2, 2, 0], "color": [0.1, 0.3, 1], "range": 9})"));
        sconce::check(lights.set(lights.self, body, "beacon", shadows));
    } else {
        sconce::check(lights.remove(lights.self, body, "beacon", nullptr));
    }
    scene.set(scene.find("Night"), "Environment3D.shadowFaces",
              std::to_string(switches.faces).c_str());
}

std::string summary(const sconce_stats& stats) {
    return fmt::format("{} lights, {} left out; {} faces, {} drawn; {} casters", stats.lights,
                       stats.shadows_omitted, stats.shadow_faces, stats.shadows_rebuilt,
                       stats.caster_draws);
}

void save(const Switches& switches, const std::string& path) {
    const sconce::Renderer renderer;
    const sconce::Scene scene = renderer.load_scene(HEADLIGHTS_SCENE);
    const sconce::View view = renderer.create_view({640, 360});
    apply(switches, renderer, scene);
    scene.draw(view);
    view.save_png(path.c_str());
    fmt::print("{}\n", summary(view.stats()));
}

void show(Switches switches) {
    using Clock = std::chrono::steady_clock;
    const sconce::Renderer renderer;
    const sconce::Window window = renderer.open_window({.title = "Headlights"});
    const sconce::Scene scene = renderer.load_scene(HEADLIGHTS_SCENE);
    const sconce::View view = renderer.create_view({1, 1});
    apply(switches, renderer, scene);

    std::chrono::duration<double> time{};
    for (Clock::time_point last = Clock::now();;) {
        while (const auto event = window.next_event()) {
            const bool pressed = event->type == SCONCE_EVENT_KEY && event->pressed != 0;
            if (event->type == SCONCE_EVENT_CLOSE ||
                (pressed && event->code == SCONCE_KEY_ESCAPE)) {
                return;
            }
            if (pressed) {
                switches.press(event->code);
                apply(switches, renderer, scene);
            }
        }

        const Clock::time_point before = std::exchange(last, Clock::now());
        time += switches.frozen ? Clock::duration() : last - before;
        scene.set_time(time.count());

        const sconce::Size size = window.size();
        view.resize({std::max(size.width, 1U), std::max(size.height, 1U)});
        scene.draw(view);
        view.present();
        window.swap_buffers();
        window.set_title(summary(view.stats()).c_str());
    }
}

int run(int count, char** arguments) {
    Switches switches;
    std::string png;
    CLI::App app("A moving body with two spots, a blocker and a wall.", "headlights");
    app.add_flag("--freeze", switches.frozen, "Stop the body (F)");
    app.add_flag("--no-shadows", switches.shadowless, "Drop the shadows (S)");
    app.add_flag("--blue", switches.blue, "Add a blue point light (B)");
    app.add_option("--faces", switches.faces, "The budget of shadow faces (Up, Down)")
        ->check(CLI::Range(0, 16));
    app.add_option("--png", png, "Save one frame, with no window");
    CLI11_PARSE(app, count, arguments);

    if (png.empty()) {
        show(switches);
    } else {
        save(switches, png);
    }
    return 0;
}

} // namespace

int main(int count, char** arguments) {
    try {
        return run(count, arguments);
    } catch (const std::exception& exception) {
        std::fprintf(stderr, "headlights: %s\n", exception.what());
        return 1;
    }
}
