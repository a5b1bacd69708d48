// A program with its own window, loop and GL drawing. Sconce draws between its background and its
// foreground, over the one and under the other, and leaves its GL state as it was.
#include <sconce/sconce.hpp>

#define GLFW_INCLUDE_GLCOREARB
#define GL_GLEXT_PROTOTYPES
#include <GLFW/glfw3.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace {

/// The host's own drawing. It relies on the scissor test, which is enabled only once.
void fill(int x, int y, int width, int height, const std::array<float, 4>& color) {
    glScissor(x, y, width, height);
    glClearBufferfv(GL_COLOR, 0, color.data());
}

void draw_background(int width, int height) {
    constexpr int bands = 12;
    for (int band = 0; band < bands; ++band) {
        const float shade = 0.05F + 0.02F * static_cast<float>(band);
        fill(0, height * band / bands, width, height / bands + 1, {shade / 2, shade / 2, shade, 1});
    }
}

/// Runs until the window closes, or for `frames` if that is above 0.
void run(GLFWwindow* window, const char* orb_png, long frames) {
    const sconce::Renderer renderer;
    renderer.open_device({.load = glfwGetProcAddress});

    const sconce::Texture orb = renderer.load_texture(orb_png);
    const sconce::Material lit = renderer.load_material("builtin:Lit");
    const sconce::View view = renderer.create_view({1, 1});
    const std::array<sconce_sprite, 3> orbs{
        {{.texture = orb, .x = -6}, {.texture = orb}, {.texture = orb, .x = 6}}};

    glEnable(GL_SCISSOR_TEST);
    for (long frame = 0;
         glfwWindowShouldClose(window) == GLFW_FALSE && (frames <= 0 || frame < frames); ++frame) {
        int width = 0;
        int height = 0;
        glfwGetFramebufferSize(window, &width, &height);
        if (width == 0 || height == 0) {
            glfwWaitEvents();
            continue;
        }
        const auto time = static_cast<float>(glfwGetTime());

        draw_background(width, height);

        view.resize({static_cast<uint32_t>(width), static_cast<uint32_t>(height)});
        view.begin({.flags = SCONCE_CAMERA_NO_CLEAR});
        view.set_environment({.ambient_intensity = 0.05F});
        view.light({.x = 7 * std::cos(time),
                    .y = 4 * std::sin(time),
                    .height = 3,
                    .intensity = 4,
                    .range = 20});
        view.draw(orbs, {.material = lit});
        view.end();
        view.present();

        const int bar = static_cast<int>(static_cast<float>(width) * (0.75F + std::sin(time) / 4));
        fill(0, height / 2 - 4, bar, 8, {1, 0.5F, 0, 1});

        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}

} // namespace

int main(int count, char** arguments) {
    if (count < 2 || count > 3) {
        std::fputs("usage: host-glfw ORB.png [FRAMES]\n", stderr);
        return 2;
    }

    glfwSetErrorCallback([](int, const char* message) { std::fprintf(stderr, "%s\n", message); });
    if (glfwInit() == GLFW_FALSE) {
        return 1;
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow* window = glfwCreateWindow(800, 450, "A host's own window", nullptr, nullptr);
    if (window == nullptr) {
        return 1;
    }
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);

    int status = 0;
    try {
        run(window, arguments[1], count == 3 ? std::strtol(arguments[2], nullptr, 10) : 0);
    } catch (const std::exception& exception) {
        std::fprintf(stderr, "%s\n", exception.what());
        status = 1;
    }
    glfwTerminate();
    return status;
}
