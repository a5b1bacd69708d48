#pragma once

#include "canvas_window.hpp"
#include "glfw_window.hpp"

#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/plugin.hpp>
#include <sconce/gpu.h>

#include <atomic>

namespace sconce::window {

#ifdef __EMSCRIPTEN__
using SystemWindow = CanvasWindow;
#else
using SystemWindow = GlfwWindow;
#endif

/// The `sconce.windows` service. A context has one device, and so at most one window.
class Windows : public Provider {
public:
    explicit Windows(Context context);
    ~Windows();

    void open(const sconce_window_desc* given, sconce_window* out);
    void close(sconce_window handle);
    void next_event(sconce_window handle, sconce_event* out);
    void pixel_size(sconce_window handle, uint32_t* width, uint32_t* height);
    void set_title(sconce_window handle, const char* title);
    void swap_buffers(sconce_window handle);
    void wait(sconce_window handle, double seconds);
    void wake();
    void display_scale(sconce_window handle, float* out) const;
    void set_cursor(sconce_window handle, uint32_t cursor);
    void get_clipboard(sconce_window handle, sconce_writer text) const;
    void set_clipboard(sconce_window handle, const char* text);
    void accept_drops(sconce_window handle, uint32_t on);
    void dropped_path(sconce_window handle, uint32_t index, sconce_writer path) const;

private:
    /// What a window holds is undefined after a swap or a new size, and a view may be translucent.
    void clear();

    const sconce_device& _device;
    const sconce_gpu& _gpu;
    std::pair<uint32_t, uint32_t> _cleared_size;
    Pool<sconce_window, SystemWindow> _windows{"window"};
    sconce_window _open{};
    std::atomic<bool> _started = false; ///< Whether a window has ever been opened.
    std::atomic<bool> _woken = false;   ///< Looking for events may swallow GLFW's own note of it.
};

} // namespace sconce::window
