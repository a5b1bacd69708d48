#include "glfw_window.hpp"

#include <sconce/cpp/error.hpp>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <fmt/core.h>

#include <algorithm>

namespace sconce::window {
namespace {

static_assert(SCONCE_KEY_ESCAPE == GLFW_KEY_ESCAPE && SCONCE_KEY_ENTER == GLFW_KEY_ENTER &&
              SCONCE_KEY_RIGHT == GLFW_KEY_RIGHT && SCONCE_KEY_LEFT == GLFW_KEY_LEFT &&
              SCONCE_KEY_DOWN == GLFW_KEY_DOWN && SCONCE_KEY_UP == GLFW_KEY_UP);
static_assert(SCONCE_KEY_TAB == GLFW_KEY_TAB && SCONCE_KEY_DELETE == GLFW_KEY_DELETE &&
              SCONCE_KEY_END == GLFW_KEY_END && SCONCE_KEY_PAUSE == GLFW_KEY_PAUSE &&
              SCONCE_KEY_F(1) == GLFW_KEY_F1 && SCONCE_KEY_PAD(0) == GLFW_KEY_KP_0 &&
              SCONCE_KEY_PAD_ENTER == GLFW_KEY_KP_ENTER &&
              SCONCE_KEY_LEFT_SHIFT == GLFW_KEY_LEFT_SHIFT && SCONCE_KEY_MENU == GLFW_KEY_LAST);
static_assert(SCONCE_MODIFIER_SHIFT == GLFW_MOD_SHIFT &&
              SCONCE_MODIFIER_CONTROL == GLFW_MOD_CONTROL && SCONCE_MODIFIER_ALT == GLFW_MOD_ALT &&
              SCONCE_MODIFIER_SUPER == GLFW_MOD_SUPER);

/// By `SCONCE_CURSOR_`.
constexpr std::array cursor_shapes{GLFW_ARROW_CURSOR, GLFW_IBEAM_CURSOR,   GLFW_CROSSHAIR_CURSOR,
                                   GLFW_HAND_CURSOR,  GLFW_HRESIZE_CURSOR, GLFW_VRESIZE_CURSOR};

/// Asks for the error instead of setting a callback, since GLFW's one callback is the host's.
[[noreturn]] void fail_with_glfw_error(const char* code, std::string_view what) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    fail({.code = code,
          .message = fmt::format("{}: {}", what, cause != nullptr ? cause : "no reason was given"),
          .status = SCONCE_UNSUPPORTED});
}

void fit_to_display(GLFWwindow* window) {
    std::array<int, 2> size{};
    std::array<int, 2> room{};
    glfwGetWindowSize(window, size.data(), &size[1]);
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, room.data(), &room[1]);
    }
    if (room[0] > 0 && room[1] > 0) {
        glfwSetWindowSize(window, std::min(size[0], room[0]), std::min(size[1], room[1]));
    }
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
    const bool fitted = (desc.flags & SCONCE_WINDOW_FIT_DISPLAY) != 0;
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, fitted ? GLFW_TRUE : GLFW_FALSE);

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
    if (fitted) {
        fit_to_display(window);
    }
    return window;
}

void make_current(void* window) {
    if (glfwGetCurrentContext() != window) {
        glfwMakeContextCurrent(static_cast<GLFWwindow*>(window));
    }
}

/// A layout with no Latin letters keeps the shortcuts where a US keyboard has them.
uint32_t symbol_of(int key, int scancode) {
    const char* name = key <= GLFW_KEY_WORLD_2 ? glfwGetKeyName(key, scancode) : nullptr;
    const auto printed = static_cast<unsigned char>(name != nullptr ? name[0] : 0x80);
    if (printed >= 'a' && printed <= 'z') {
        return printed - 'a' + 'A';
    }
    return printed < 0x80 && key >= 'A' && key <= 'Z' ? 0 : key;
}

} // namespace

GlfwWindow::GlfwWindow(Context context, const sconce_window_desc& desc)
    : _context(context), _window(create_window(desc)), _api(desc.api) {
    listen();
}

GlfwWindow::~GlfwWindow() {
    glfwDestroyWindow(_window);
    for (GLFWcursor* cursor : _cursors) {
        glfwDestroyCursor(cursor);
    }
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

void GlfwWindow::wait(double seconds) {
    if (_events.empty() && seconds > 0) {
        constexpr double a_day = 86400;
        glfwWaitEventsTimeout(std::min(seconds, a_day));
    }
}

void GlfwWindow::wake() {
    glfwPostEmptyEvent();
}

float GlfwWindow::display_scale() const {
    float scale = 1;
    glfwGetWindowContentScale(_window, &scale, nullptr);
    return scale > 0 ? scale : 1;
}

void GlfwWindow::set_cursor(uint32_t cursor) {
    if (cursor >= cursor_shapes.size()) {
        misuse(fmt::format("{} is not one of the SCONCE_CURSOR_ values", cursor));
    }
    if (std::exchange(_cursor, cursor) == cursor) {
        return;
    }

    if (_cursors[cursor] == nullptr) {
        _cursors[cursor] = glfwCreateStandardCursor(cursor_shapes[cursor]);
    }
    glfwSetCursor(_window, _cursors[cursor]);
}

std::string_view GlfwWindow::clipboard() const {
    const char* text = glfwGetClipboardString(_window);
    return text != nullptr ? text : "";
}

void GlfwWindow::set_clipboard(const char* text) {
    glfwSetClipboardString(_window, text);
}

void GlfwWindow::accept_drops(bool on) {
    const GLFWdropfun take = [](GLFWwindow* window, int count, const char** paths) {
        owner(window).on_drop({paths, static_cast<size_t>(count)});
    };
    glfwSetDropCallback(_window, on ? take : nullptr);
}

GlfwWindow& GlfwWindow::owner(GLFWwindow* window) {
    return *static_cast<GlfwWindow*>(glfwGetWindowUserPointer(window));
}

void GlfwWindow::listen() {
    glfwSetWindowUserPointer(_window, this);
    glfwSetWindowCloseCallback(_window, [](GLFWwindow* window) {
        owner(window)._events.push({.type = SCONCE_EVENT_CLOSE});
    });
    glfwSetFramebufferSizeCallback(_window, [](GLFWwindow* window, int, int) {
        owner(window).measure();
        owner(window).push({.type = SCONCE_EVENT_REDRAW});
    });
    glfwSetWindowIconifyCallback(_window, [](GLFWwindow* window, int minimised) {
        owner(window)._minimised = minimised == GLFW_TRUE;
        owner(window).push({.type = SCONCE_EVENT_REDRAW});
    });
    glfwSetWindowRefreshCallback(
        _window, [](GLFWwindow* window) { owner(window).push({.type = SCONCE_EVENT_REDRAW}); });
    glfwSetWindowContentScaleCallback(_window, [](GLFWwindow* window, float, float) {
        owner(window).push({.type = SCONCE_EVENT_REDRAW});
    });
    glfwSetWindowFocusCallback(_window, [](GLFWwindow* window, int focused) {
        owner(window).on_focus(focused == GLFW_TRUE);
    });

    glfwSetCursorPosCallback(
        _window, [](GLFWwindow* window, double x, double y) { owner(window).on_pointer(x, y); });
    glfwSetCursorEnterCallback(_window, [](GLFWwindow* window, int entered) {
        if (entered == GLFW_FALSE) {
            owner(window).push({.type = SCONCE_EVENT_LEAVE});
        }
    });
    glfwSetMouseButtonCallback(_window, [](GLFWwindow* window, int button, int action, int held) {
        owner(window).on_button(button, action, held);
    });
    glfwSetScrollCallback(_window, [](GLFWwindow* window, double x, double y) {
        owner(window).push(
            {.type = SCONCE_EVENT_SCROLL, .x = static_cast<float>(x), .y = static_cast<float>(y)});
    });

    glfwSetKeyCallback(_window,
                       [](GLFWwindow* window, int key, int scancode, int action, int held) {
                           owner(window).on_key(key, scancode, action, held);
                       });
    glfwSetCharCallback(_window, [](GLFWwindow* window, unsigned character) {
        owner(window).push({.type = SCONCE_EVENT_TEXT, .code = character});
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
    push(at_pointer({.type = SCONCE_EVENT_POINTER}));
}

void GlfwWindow::on_button(int button, int action, int modifiers) {
    _modifiers = modifiers;
    if (button <= GLFW_MOUSE_BUTTON_MIDDLE) {
        push(at_pointer({.type = SCONCE_EVENT_BUTTON,
                         .code = static_cast<uint32_t>(button),
                         .pressed = action == GLFW_PRESS ? 1U : 0U}));
    }
}

void GlfwWindow::on_key(int key, int scancode, int action, int modifiers) {
    if (key == GLFW_KEY_UNKNOWN || action == GLFW_REPEAT) {
        return;
    }

    // X11 gives the modifiers as they were before the event.
    _modifiers = modifiers;
    if (key >= GLFW_KEY_LEFT_SHIFT && key <= GLFW_KEY_RIGHT_SUPER) {
        const int index = (key - GLFW_KEY_LEFT_SHIFT) % 4;
        const bool held = glfwGetKey(_window, GLFW_KEY_LEFT_SHIFT + index) == GLFW_PRESS ||
                          glfwGetKey(_window, GLFW_KEY_RIGHT_SHIFT + index) == GLFW_PRESS;
        _modifiers = held ? _modifiers | 1U << index : _modifiers & ~(1U << index);
    }
    push({.type = SCONCE_EVENT_KEY,
          .code = static_cast<uint32_t>(key),
          .pressed = action == GLFW_PRESS ? 1U : 0U,
          .symbol = symbol_of(key, scancode)});
}

void GlfwWindow::on_focus(bool focused) {
    _modifiers = 0;
    push({.type = SCONCE_EVENT_FOCUS, .pressed = focused ? 1U : 0U});
}

void GlfwWindow::on_drop(std::span<const char*> paths) {
    _context.guard([&] {
        if (!paths.empty()) {
            _events.push_drop(at_pointer({}), {paths.begin(), paths.end()});
        }
    });
}

sconce_event GlfwWindow::at_pointer(sconce_event event) const {
    event.x = static_cast<float>(_pointer_x * _density);
    event.y = static_cast<float>(_pointer_y * _density);
    return event;
}

void GlfwWindow::push(sconce_event event) {
    event.modifiers = _modifiers;
    _events.push(event);
}

} // namespace sconce::window
