#pragma once

#include "event_queue.hpp"

#include <sconce/cpp/context.hpp>
#include <sconce/windows.h>

#include <utility>

struct GLFWcursor;
struct GLFWwindow;

namespace sconce::window {

/// A window with its GL context, hidden until `show`. The only code that knows GLFW.
class GlfwWindow {
public:
    static constexpr bool clears_itself = false;

    GlfwWindow(Context context, const sconce_window_desc& desc);
    GlfwWindow(const GlfwWindow&) = delete;
    GlfwWindow& operator=(const GlfwWindow&) = delete;
    ~GlfwWindow();

    /// Offers the window's context as a device.
    [[nodiscard]] sconce_device_desc device_desc() const;

    void show();
    void set_title(const char* title);
    void swap_buffers();
    [[nodiscard]] std::pair<uint32_t, uint32_t> pixel_size() const;

    /// Asks the system once between two empty answers, so a loop that drains it always ends.
    sconce_event next_event();
    void wait(double seconds);
    /// GLFW must have been started. [any thread]
    static void wake();

    [[nodiscard]] float display_scale() const;
    void set_cursor(uint32_t cursor);
    [[nodiscard]] std::string_view clipboard() const;
    void set_clipboard(const char* text);
    void accept_drops(bool on);
    [[nodiscard]] const std::vector<std::string>& dropped() const { return _events.dropped(); }

private:
    static GlfwWindow& owner(GLFWwindow* window);

    void listen();
    void measure();
    void on_pointer(double x, double y);
    void on_button(int button, int action, int modifiers);
    void on_key(int key, int scancode, int action, int modifiers);
    void on_focus(bool focused);
    void on_drop(std::span<const char*> paths);
    [[nodiscard]] sconce_event at_pointer(sconce_event event) const;
    void push(sconce_event event);

    Context _context;
    GLFWwindow* _window = nullptr;
    uint32_t _api;
    EventQueue _events;
    bool _polled = false;
    uint32_t _modifiers = 0;
    uint32_t _cursor = SCONCE_CURSOR_ARROW;
    std::array<GLFWcursor*, SCONCE_CURSOR_RESIZE_Y + 1> _cursors{}; ///< Made at their first use.

    // Kept from events, since each question is a round trip to the display's server.
    int _pixel_width = 0;
    int _pixel_height = 0;
    bool _minimised = false;
    double _density = 1; ///< Pixels for each unit of the pointer's position.
    double _pointer_x = 0;
    double _pointer_y = 0;
};

} // namespace sconce::window
