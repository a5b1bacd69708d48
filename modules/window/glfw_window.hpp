#pragma once

#include "event_queue.hpp"

#include <sconce/windows.h>

#include <utility>

struct GLFWwindow;

namespace sconce::window {

/// A window with its GL context, hidden until `show`. The only code that knows GLFW.
class GlfwWindow {
public:
    explicit GlfwWindow(const sconce_window_desc& desc);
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

private:
    static GlfwWindow& owner(GLFWwindow* window);

    void listen();
    void measure();
    void on_pointer(double x, double y);
    void on_button(int button, int action);
    void push_at_pointer(sconce_event event);
    void on_key(int key, int action);

    GLFWwindow* _window = nullptr;
    uint32_t _api;
    EventQueue _events;
    bool _polled = false;

    // Kept from events, since each question is a round trip to the display's server.
    int _pixel_width = 0;
    int _pixel_height = 0;
    bool _minimised = false;
    double _density = 1; ///< Pixels for each unit of the pointer's position.
    double _pointer_x = 0;
    double _pointer_y = 0;
};

} // namespace sconce::window
