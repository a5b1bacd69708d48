#include "windows.hpp"

#include <sconce/cpp/drawing.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

#include <tuple>

namespace sconce::window {
namespace {

constexpr uint32_t longest_side = 16384;

sconce_window_desc read_desc(const sconce_window_desc* given) {
    auto desc = read_optional(given, "desc");
    if (desc.api != SCONCE_API_GL && desc.api != SCONCE_API_GLES) {
        misuse(fmt::format("{} is not one of the SCONCE_API_ values", desc.api));
    }
    if (std::min(desc.width, desc.height) == 0 ||
        std::max(desc.width, desc.height) > longest_side) {
        fail({.code = "GPU012",
              .message = fmt::format("a window cannot be {} x {}: each side must be from 1 to {}",
                                     desc.width, desc.height, longest_side)});
    }

    if (desc.title == nullptr) {
        desc.title = sconce_window_desc{}.title;
    }
    return desc;
}

} // namespace

Windows::Windows(Context context)
    : Provider(context), _device(context.require<sconce_device>()),
      _gpu(context.require<sconce_gpu>()) {}

Windows::~Windows() {
    if (_open.id != 0) {
        _device.close(_device.self);
    }
}

void Windows::open(const sconce_window_desc* given, sconce_window* out) {
    const sconce_window_desc desc = read_desc(given);
    sconce_window& handle = required(out, "out");
    if (_open.id != 0) {
        fail({.code = "GPU013", .message = "this context has a window already"});
    }

    auto window = std::make_unique<SystemWindow>(context(), desc);
    _started = true;
    const sconce_device_desc device = window->device_desc();
    check(_device.open(_device.self, &device));
    window->show();

    _open = _windows.adopt(std::move(window));
    handle = _open;
    clear();
}

void Windows::close(sconce_window handle) {
    // A stale handle must fail before the device is touched.
    _windows[handle];

    check(_device.close(_device.self));
    _windows.remove(handle);
    _open = {};
}

void Windows::next_event(sconce_window handle, sconce_event* out) {
    // A bad argument must not cost the caller an event.
    declared_size(out, "out");

    write_sized(out, _windows[handle].next_event());
}

void Windows::pixel_size(sconce_window handle, uint32_t* width, uint32_t* height) {
    std::tie(required(width, "width"), required(height, "height")) = _windows[handle].pixel_size();
    if (_cleared_size != std::pair(*width, *height)) {
        clear();
    }
}

void Windows::set_title(sconce_window handle, const char* title) {
    _windows[handle].set_title(&required(title, "title"));
}

void Windows::swap_buffers(sconce_window handle) {
    _windows[handle].swap_buffers();
    clear();
}

void Windows::wait(sconce_window handle, double seconds) {
    SystemWindow& window = _windows[handle];
    if (!_woken.exchange(false)) {
        window.wait(seconds);
        _woken = false;
    }
}

void Windows::wake() {
    _woken = true;
    if (_started) {
        SystemWindow::wake();
    }
}

void Windows::display_scale(sconce_window handle, float* out) const {
    required(out, "out") = _windows[handle].display_scale();
}

void Windows::set_cursor(sconce_window handle, uint32_t cursor) {
    _windows[handle].set_cursor(cursor);
}

void Windows::get_clipboard(sconce_window handle, sconce_writer text) const {
    write(text, _windows[handle].clipboard());
}

void Windows::set_clipboard(sconce_window handle, const char* text) {
    _windows[handle].set_clipboard(&required(text, "text"));
}

void Windows::accept_drops(sconce_window handle, uint32_t on) {
    _windows[handle].accept_drops(on != 0);
}

void Windows::dropped_path(sconce_window handle, uint32_t index, sconce_writer path) const {
    const std::vector<std::string>& paths = _windows[handle].dropped();
    check(index < paths.size() ? SCONCE_OK : SCONCE_NOT_FOUND);
    write(path, paths[index]);
}

void Windows::clear() {
    if (SystemWindow::clears_itself) {
        return;
    }

    constexpr std::array<float, 4> black{0, 0, 0, 1};
    _cleared_size = _windows[_open].pixel_size();
    const sconce_rect whole{0, 0, static_cast<int32_t>(_cleared_size.first),
                            static_cast<int32_t>(_cleared_size.second)};
    const ScopedPass pass(_gpu, {.viewport = whole});
    check(_gpu.clear(_gpu.self, whole, black.data()));
}

} // namespace sconce::window
