#include "glfw_window.hpp"

#include <sconce/cpp/error.hpp>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <fmt/core.h>

namespace sconce::window {
namespace {

static_assert(SCONCE_KEY_ESCAPE == GLFW_KEY_ESCAPE && SCONCE_KEY_ENTER == GLFW_KEY_ENTER &&
              SCONCE_KEY_RIGHT == GLFW_KEY_RIGHT && SCONCE_KEY_LEFT == GLFW_KEY_LEFT &&
              SCONCE_KEY_DOWN == GLFW_KEY_DOWN && SCONCE_KEY_UP == GLFW_KEY_UP);

/// Asks for the error instead of setting a callback, since GLFW's one callback is the host's.
[[noreturn]] void fail_with_glfw_error(const char* code, std::string_view what) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    fail({.code = code,
          .message = fmt::format("{}: {}", what, cause != nullptr ? cause : "no reason was given"),
          .status = SCONCE_UNSUPPORTED});
}

GLFWwindow* create_window(const sconce_window_desc& desc) {
    // This does nothing once GLFW runs. It is never terminated, since the host may use it too.
    if (glfwInit() != GLFW_TRUE) {
        fail_with_glfw_error("GPU010", "there is no display to open a window on");
    }

    const bool embedded = desc.api == SCONCE_API_GLES;
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CLIENT_API, embedded ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, embedded ? 0 : 3);
    if (!embedded) {
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    }
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);

    // A headless device may be current on this thread, and Xlib ends the process if a GLX context
    // tries to take over from an EGL one.
    glfwWindowHint(GLFW_CONTEXT_CREATION_API, GLFW_EGL_CONTEXT_API);

    GLFWwindow* window = glfwCreateWindow(
        static_cast<int>(desc.width), static_cast<int>(desc.height), desc.title, nullptr, nullptr);

    // Hints are shared with the host and cannot be read back, so the defaults are what is left.
    glfwDefaultWindowHints();
    if (window == nullptr) {
        fail_with_glfw_error("GPU011", fmt::format("a window with {} cannot be opened",
                                                   embedded ? "OpenGL ES 3.0" : "OpenGL 3.3 core"));
    }
    return window;
}

void make_current(void* window) {
    if (glfwGetCurrentContext() != window) {
        glfwMakeContextCurrent(static_cast<GLFWwindow*>(window));
    }
}

bool has_code(int key) {
    return (key >= GLFW_KEY_SPACE && key <= GLFW_KEY_GRAVE_ACCENT) || key == GLFW_KEY_ESCAPE ||
           key == GLFW_KEY_ENTER || (key >= GLFW_KEY_RIGHT && key <= GLFW_KEY_UP);
}

} // namespace

GlfwWindow::GlfwWindow(const sconce_window_desc& desc)
    : _window(create_window(desc)), _api(desc.api) {
    listen();
}

GlfwWindow::~GlfwWindow() {
    glfwDestroyWindow(_window);
}

sconce_device_desc GlfwWindow::device_desc() const {
    return {.api = _api, .load = glfwGetProcAddress, .make_current = make_current, .user = _window};
}

void GlfwWindow::show() {
    make_current(_window);
    glfwSwapInterval(1);
    glfwShowWindow(_window);

    measure();
    glfwGetCursorPos(_window, &_pointer_x, &_pointer_y);
}

void GlfwWindow::set_title(const char* title) {
    glfwSetWindowTitle(_window, title);
}

void GlfwWindow::swap_buffers() {
    make_current(_window);
    glfwSwapBuffers(_window);
}

std::pair<uint32_t, uint32_t> GlfwWindow::pixel_size() const {
    if (_minimised || _pixel_width <= 0 || _pixel_height <= 0) {
        return {0, 0};
    }
    return {_pixel_width, _pixel_height};
}

sconce_event GlfwWindow::next_event() {
    if (!std::exchange(_polled, true)) {
        glfwPollEvents();
    }

    const auto event = _events.pop();
    _polled = event.has_value();
    return event.value_or(sconce_event{});
}

GlfwWindow& GlfwWindow::owner(GLFWwindow* window) {
    return *static_cast<GlfwWindow*>(glfwGetWindowUserPointer(window));
}

void GlfwWindow::listen() {
    glfwSetWindowUserPointer(_window, this);
    glfwSetWindowCloseCallback(_window, [](GLFWwindow* window) {
        owner(window)._events.push({.type = SCONCE_EVENT_CLOSE});
    });
    glfwSetFramebufferSizeCallback(_window,
                                   [](GLFWwindow* window, int, int) { owner(window).measure(); });
    glfwSetWindowIconifyCallback(_window, [](GLFWwindow* window, int minimised) {
        owner(window)._minimised = minimised == GLFW_TRUE;
    });
    glfwSetCursorPosCallback(
        _window, [](GLFWwindow* window, double x, double y) { owner(window).on_pointer(x, y); });
    glfwSetMouseButtonCallback(_window, [](GLFWwindow* window, int button, int action, int) {
        owner(window).on_button(button, action);
    });
    glfwSetScrollCallback(_window, [](GLFWwindow* window, double x, double y) {
        owner(window)._events.push(
            {.type = SCONCE_EVENT_SCROLL, .x = static_cast<float>(x), .y = static_cast<float>(y)});
    });
    glfwSetKeyCallback(_window, [](GLFWwindow* window, int key, int, int action, int) {
        owner(window).on_key(key, action);
    });
}

void GlfwWindow::measure() {
    int width = 0;
    int height = 0;
    glfwGetWindowSize(_window, &width, &height);
    glfwGetFramebufferSize(_window, &_pixel_width, &_pixel_height);

    if (width > 0 && height > 0) {
        _density = static_cast<double>(_pixel_width) / width;
    }
}

void GlfwWindow::on_pointer(double x, double y) {
    _pointer_x = x;
    _pointer_y = y;
    push_at_pointer({.type = SCONCE_EVENT_POINTER});
}

void GlfwWindow::on_button(int button, int action) {
    if (button <= GLFW_MOUSE_BUTTON_MIDDLE) {
        push_at_pointer({.type = SCONCE_EVENT_BUTTON,
                         .code = static_cast<uint32_t>(button),
                         .pressed = action == GLFW_PRESS ? 1U : 0U});
    }
}

void GlfwWindow::push_at_pointer(sconce_event event) {
    event.x = static_cast<float>(_pointer_x * _density);
    event.y = static_cast<float>(_pointer_y * _density);
    _events.push(event);
}

void GlfwWindow::on_key(int key, int action) {
    if (has_code(key) && action != GLFW_REPEAT) {
        _events.push({.type = SCONCE_EVENT_KEY,
                      .code = static_cast<uint32_t>(key),
                      .pressed = action == GLFW_PRESS ? 1U : 0U});
    }
}

} // namespace sconce::window
