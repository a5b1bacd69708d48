#include "canvas_window.hpp"

#include <fmt/core.h>

#include <array>

extern "C" {
// These are in canvas.js. An epoch grows with each new context, and is 0 while there is none.
uint32_t sconce_canvas_open();
void sconce_canvas_close();
uint32_t sconce_canvas_epoch();
void sconce_canvas_fit(uint32_t* width, uint32_t* height);
void sconce_canvas_next_event(sconce_event* out);
float sconce_canvas_pixel_ratio();
void sconce_canvas_set_title(const char* title);
void sconce_canvas_set_cursor(const char* name);

void* emscripten_webgl_get_proc_address(const char* name);
}

namespace sconce::window {
namespace {

static_assert(offsetof(sconce_event, x) == 16 && offsetof(sconce_event, symbol) == 28,
              "canvas.js writes these fields by their places");

[[noreturn]] void fail_in_browser(std::string_view what) {
    fail({.code = "PLG010",
          .message = fmt::format("a window in a browser has no {}", what),
          .fix = "Use the page's own events for that.",
          .status = SCONCE_UNSUPPORTED});
}

} // namespace

CanvasWindow::CanvasWindow(Context context, const sconce_window_desc& desc)
    : _device(context.require<sconce_device>()), _epoch(sconce_canvas_open()) {
    if (_epoch == 0) {
        fail({.code = "GPU011",
              .message = "the browser gives no WebGL 2 for the page's canvas",
              .fix = "Use a current browser, and switch on its graphics acceleration.",
              .status = SCONCE_UNSUPPORTED});
    }
    set_title(desc.title);
}

CanvasWindow::~CanvasWindow() {
    sconce_canvas_close();
}

sconce_device_desc CanvasWindow::device_desc() {
    return {.api = SCONCE_API_GLES, .load = [](const char* name) {
                return reinterpret_cast<sconce_gl_function>(
                    emscripten_webgl_get_proc_address(name));
            }};
}

void CanvasWindow::set_title(const char* title) {
    sconce_canvas_set_title(title);
}

std::pair<uint32_t, uint32_t> CanvasWindow::pixel_size() const {
    std::pair<uint32_t, uint32_t> size;
    if (sconce_canvas_epoch() == _epoch) {
        sconce_canvas_fit(&size.first, &size.second);
    }
    return size;
}

sconce_event CanvasWindow::next_event() {
    if (const uint32_t epoch = sconce_canvas_epoch(); epoch != 0 && epoch != _epoch) {
        const sconce_device_desc desc = device_desc();
        check(_device.abandon(_device.self));
        check(_device.open(_device.self, &desc));
        _epoch = epoch;
    }

    sconce_event event;
    sconce_canvas_next_event(&event);
    return event;
}

float CanvasWindow::display_scale() {
    return sconce_canvas_pixel_ratio();
}

void CanvasWindow::set_cursor(uint32_t cursor) {
    constexpr std::array names{"default", "text", "crosshair", "pointer", "ew-resize", "ns-resize"};
    if (cursor >= names.size()) {
        misuse(fmt::format("{} is not one of the SCONCE_CURSOR_ values", cursor));
    }
    sconce_canvas_set_cursor(names[cursor]);
}

std::string_view CanvasWindow::clipboard() {
    fail_in_browser("clipboard");
}

void CanvasWindow::set_clipboard(const char* /*text*/) {
    fail_in_browser("clipboard");
}

void CanvasWindow::accept_drops(bool on) {
    if (on) {
        fail_in_browser("file drops");
    }
}

} // namespace sconce::window
