#pragma once

#include <sconce/cpp/context.hpp>
#include <sconce/windows.h>

#include <utility>
#include <vector>

namespace sconce::window {

/// In a browser, the page's canvas with a WebGL 2 context, in place of `GlfwWindow`. The page's
/// style gives it its size, and the browser shows a frame when the program returns to it.
class CanvasWindow {
public:
    /// Once a frame has been shown. Any sooner would wipe it.
    static constexpr bool clears_itself = true;

    CanvasWindow(Context context, const sconce_window_desc& desc);
    CanvasWindow(const CanvasWindow&) = delete;
    CanvasWindow& operator=(const CanvasWindow&) = delete;
    ~CanvasWindow();

    static sconce_device_desc device_desc();

    static void show() {}
    static void set_title(const char* title);
    static void swap_buffers() {}
    /// 0 x 0 while the context is lost.
    [[nodiscard]] std::pair<uint32_t, uint32_t> pixel_size() const;

    /// Also opens the device again, once a lost context has come back.
    sconce_event next_event();
    /// A page cannot sleep.
    static void wait(double /*seconds*/) {}
    static void wake() {}

    static float display_scale();
    static void set_cursor(uint32_t cursor);
    static std::string_view clipboard();
    static void set_clipboard(const char* text);
    static void accept_drops(bool on);
    [[nodiscard]] const std::vector<std::string>& dropped() const { return _dropped; }

private:
    const sconce_device& _device;
    uint32_t _epoch; ///< Of the context that the device was opened on.
    std::vector<std::string> _dropped;
};

} // namespace sconce::window
