#pragma once

#include "glfw_window.hpp"

#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/plugin.hpp>

namespace sconce::window {

/// The `sconce.windows` service. A context has one device, and so at most one window.
class Windows : public Provider {
public:
    explicit Windows(Context context);
    ~Windows();

    void open(const sconce_window_desc* given, sconce_window* out);
    void close(sconce_window handle);
    void next_event(sconce_window handle, sconce_event* out);
    void pixel_size(sconce_window handle, uint32_t* width, uint32_t* height) const;
    void set_title(sconce_window handle, const char* title);
    void swap(sconce_window handle);

private:
    const sconce_device& _device;
    Pool<sconce_window, GlfwWindow> _windows{"window"};
    sconce_window _open{};
};

} // namespace sconce::window
