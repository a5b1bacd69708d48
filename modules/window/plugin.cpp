#include "windows.hpp"

namespace sconce::window {
namespace {

constexpr sconce_code code_list[] = {
    {"GPU010", "There is no display to open a window on.",
     "Run this on a desktop, or set DISPLAY. `sconce render` draws to a file and needs none."},
    {"GPU011", "The display cannot give a window with OpenGL 3.3 core, or with OpenGL ES 3.0.",
     "Install or update the graphics driver, or ask for the other API."},
    {"GPU012", "A window's size is 0 or too large.", "Give each side from 1 to 16384 pixels."},
    {"GPU013", "A context can have only one window.",
     "Close the first window, or create a second context."},
    {"GPU014", "A drop has more than 256 paths or 1 MiB of them, or a path that is not UTF-8.",
     "Drop the folder that holds the files, or rename the file."},
};
constexpr sconce_codes codes = code_table(code_list);

class Plugin {
public:
    explicit Plugin(Context context) : _windows(context) {
        context.contribute(codes);
        context.provide(_service);
    }

private:
    Windows _windows;
    sconce_windows _service{.self = &_windows,
                            .open = method<&Windows::open>,
                            .close = method<&Windows::close>,
                            .next_event = method<&Windows::next_event>,
                            .pixel_size = method<&Windows::pixel_size>,
                            .set_title = method<&Windows::set_title>,
                            .swap_buffers = method<&Windows::swap_buffers>,
                            .wait = method<&Windows::wait>,
                            .wake = method<&Windows::wake>,
                            .display_scale = method<&Windows::display_scale>,
                            .set_cursor = method<&Windows::set_cursor>,
                            .get_clipboard = method<&Windows::get_clipboard>,
                            .set_clipboard = method<&Windows::set_clipboard>,
                            .accept_drops = method<&Windows::accept_drops>,
                            .dropped_path = method<&Windows::dropped_path>};
};

} // namespace
} // namespace sconce::window

SCONCE_PLUGIN(sconce::window::Plugin)
