#include "workshop.hpp"

#include <thread>

namespace sconce::test {
namespace {

using namespace std::chrono_literals;

/// Returns whether `done` came true in time.
bool poll_for(std::chrono::milliseconds time, const std::function<bool()>& done) {
    const auto end = std::chrono::steady_clock::now() + time;
    while (!done()) {
        if (std::chrono::steady_clock::now() > end) {
            return false;
        }
        std::this_thread::sleep_for(1ms);
    }
    return true;
}

} // namespace

std::string painting(std::string_view color, std::string_view head) {
    return "#pragma domain sprite\n" + std::string(head) +
           "\nvoid fragment() { sconce_out = vec4(" + std::string(color) + ", 1.0); }\n";
}

std::string declaring(std::string_view uniforms) {
    return "#pragma material\n" + std::string(uniforms) + "\n#pragma end";
}

std::string png_of(Rgba color, int width, int height) {
    return Picture::filled(width, height, color).png();
}

Material Workshop::material(std::string_view name, std::string_view text) const {
    return renderer.load_material(files.write(name, text).c_str());
}

Texture Workshop::load_texture(std::string_view reference) const {
    return renderer.load_texture(files.path(reference).c_str());
}

Rgba Workshop::shown(sconce_material material, sconce_texture texture) {
    const auto submit = [&](const View& view) {
        view.draw(sconce_sprite{.width = 4, .height = 4, .tint = {0, 0, 0, 1}});
        view.draw(sconce_sprite{.texture = texture, .width = 1, .height = 1},
                  {.material = material});
    };
    return render({1, 1}, pixel_camera, submit).at(0, 0);
}

uint32_t Workshop::await_swap() {
    uint32_t swapped = 0;
    if (!poll_for(20s, [&] { return (swapped = renderer.reload()) > 0; })) {
        throw std::runtime_error("nothing was swapped");
    }
    return swapped;
}

std::vector<Problem> Workshop::await_problems() {
    std::vector<Problem> problems;
    const auto reported = [&] {
        if (renderer.reload() > 0) {
            throw std::runtime_error("something was swapped");
        }
        problems = take();
        return !problems.empty();
    };
    if (!poll_for(20s, reported)) {
        throw std::runtime_error("nothing was reported");
    }
    return problems;
}

uint32_t Workshop::reload_for(std::chrono::milliseconds time) {
    uint32_t swapped = 0;
    poll_for(time, [&] {
        swapped += renderer.reload();
        return false;
    });
    return swapped;
}

} // namespace sconce::test
