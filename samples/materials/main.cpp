// A file can key a node's values, and only code can tween them. This host does, at each key press.
// `materials SECONDS OUT.png` saves the picture that long after one press, with no window.
#include <sconce/sconce.hpp>

#include <chrono>
#include <cstdio>

namespace {

/// Each tween starts from the value that shows, so a press in mid-flight turns it round smoothly.
void swap_looks(const sconce::Scene& scene, bool swapped) {
    for (const char* name : {"Tweened/Left", "Tweened/Right"}) {
        const float flash = swapped ? 1 : 0;
        scene.tween(scene.find(name), "MaterialOverride.Flash",
                    {.easing = SCONCE_EASE_IN_OUT, .to = sconce_float(flash), .seconds = 1});
        swapped = !swapped;
    }
}

void save(double seconds, const char* path) {
    const sconce::Renderer renderer;
    const sconce::Scene scene = renderer.load_scene(MATERIALS_SCENE);
    const sconce::View view = renderer.create_view({640, 360});
    swap_looks(scene, true);
    scene.set_time(seconds);
    scene.draw(view);
    view.save_png(path);
}

void show() {
    using Clock = std::chrono::steady_clock;
    const sconce::Renderer renderer;
    const sconce::Window window = renderer.open_window({.title = "Materials: press any key"});
    const sconce::Scene scene = renderer.load_scene(MATERIALS_SCENE);
    const sconce::View view = renderer.create_view({1, 1});

    bool swapped = false;
    for (const Clock::time_point start = Clock::now();;) {
        scene.set_time(std::chrono::duration<double>(Clock::now() - start).count());
        while (const auto event = window.next_event()) {
            const bool pressed = event->type == SCONCE_EVENT_KEY && event->pressed != 0;
            if (event->type == SCONCE_EVENT_CLOSE ||
                (pressed && event->code == SCONCE_KEY_ESCAPE)) {
                return;
            }
            if (pressed) {
                swapped = !swapped;
                swap_looks(scene, swapped);
            }
        }

        const sconce::Size size = window.size();
        view.resize({std::max(size.width, 1U), std::max(size.height, 1U)});
        scene.draw(view);
        view.present();
        window.swap_buffers();
    }
}

} // namespace

int main(int count, char** arguments) {
    char* end = nullptr;
    const double seconds = count == 3 ? std::strtod(arguments[1], &end) : 0;
    if (count != 1 && (count != 3 || end == arguments[1] || *end != '\0')) {
        std::fputs("usage: materials [SECONDS OUT.png]\n", stderr);
        return 2;
    }

    try {
        count == 1 ? show() : save(seconds, arguments[2]);
    } catch (const std::exception& exception) {
        std::fprintf(stderr, "materials: %s\n", exception.what());
        return 1;
    }
    return 0;
}
