#include "view_command.hpp"

#include "input.hpp"
#include "navigator.hpp"
#include "services.hpp"
#include "statistics.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

#include <chrono>
#include <thread>

namespace sconce::tools {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto title_interval = 500ms;
constexpr auto minimised_interval = 50ms;
/// For displays whose swap does not wait.
constexpr auto shortest_frame = 4ms;

constexpr std::string_view view_schema = R"({
  "type": "object",
  "properties": {
    "frames": {"type": "integer", "minimum": 1, "description": "Exit after this many frames"}
  },
  "required": ["input"]
})";

class Viewer {
public:
    Viewer(const sconce_windows& windows, const sconce_views& views, Stage& stage,
           const PictureOptions& options)
        : _windows(windows), _views(views), _stage(stage),
          _name(from_path(to_path(options.input).filename())), _window(open_window(options)),
          _view(make_view(views, options)) {}

    [[nodiscard]] int64_t frames() const { return _frames; }
    /// Whether all of the last frame was drawn.
    [[nodiscard]] bool whole() const { return _whole; }
    [[nodiscard]] sconce_stats stats() const { return stats_of(_views, _view); }

    /// Returns false once the user has asked to close the window.
    bool take_events() {
        sconce_event event;
        do {
            check(_windows.next_event(_windows.self, _window, &event));
            if (event.type == SCONCE_EVENT_CLOSE ||
                (event.type == SCONCE_EVENT_KEY && event.code == SCONCE_KEY_ESCAPE &&
                 event.pressed != 0)) {
                return false;
            }
            _navigator.take(event);
            if (event.type != SCONCE_EVENT_NONE) {
                _stage.take(event);
            }
        } while (event.type != SCONCE_EVENT_NONE);
        return true;
    }

    void show_frame() {
        const Clock::time_point start = Clock::now();
        if (!follow_size()) {
            std::this_thread::sleep_for(minimised_interval);
            return;
        }

        _stage.set_time(std::chrono::duration<double>(start - _opened).count());
        _whole = _navigator.draw(_stage, _views, _view);
        check(_views.present(_views.self, _view, 0));
        check(_windows.swap_buffers(_windows.self, _window));
        ++_frames;

        if (start >= _next_title) {
            const std::string title = fmt::format("{} - {} - Sconce", _name, stats_text(stats()));
            check(_windows.set_title(_windows.self, _window, title.c_str()));
            _next_title = start + title_interval;
        }
        std::this_thread::sleep_until(start + shortest_frame);
    }

private:
    [[nodiscard]] Owned<sconce_window> open_window(const PictureOptions& options) const {
        const sconce_window_desc desc{
            .api = options.api, .width = options.width, .height = options.height};
        return own(_windows, _windows.open, _windows.close, &desc);
    }

    /// Returns false while there is nothing to draw into.
    bool follow_size() {
        std::pair<uint32_t, uint32_t> size;
        check(_windows.pixel_size(_windows.self, _window, &size.first, &size.second));
        if (size.first == 0 || size.second == 0) {
            return false;
        }

        if (std::exchange(_size, size) != size) {
            check(_views.resize(_views.self, _view, size.first, size.second));
        }
        return true;
    }

    const sconce_windows& _windows;
    const sconce_views& _views;
    Stage& _stage;
    std::string _name;
    Owned<sconce_window> _window;
    Owned<sconce_view> _view;
    std::pair<uint32_t, uint32_t> _size;
    Navigator _navigator;
    Clock::time_point _opened = Clock::now();
    Clock::time_point _next_title;
    int64_t _frames = 0;
    bool _whole = true;
};

} // namespace

ViewCommand::ViewCommand(Context context)
    : Provider(context), _schema(picture_schema(view_schema)) {}

sconce_command ViewCommand::table() {
    return {.flags = SCONCE_COMMAND_WINDOW,
            .self = this,
            .name = "view",
            .summary = "Show a scene, a project, a pack or a model in a window, and follow its "
                       "files as they are edited",
            .schema = _schema.c_str(),
            .run = method<&ViewCommand::run>};
}

void ViewCommand::run(const sconce_invocation* invocation) {
    const Json arguments = Json::parse(invocation->arguments, {}, "SCN030");
    const PictureOptions options(arguments);
    const Json* frames = arguments.find("frames");
    const int64_t limit = frames != nullptr ? frames->integer(1, INT64_MAX / 2) : INT64_MAX;

    const auto& windows = service_for<sconce_windows>(context(), "view");
    const auto& views = service_for<sconce_views>(context(), "view");
    const auto& assets = service_for<sconce_assets>(context(), "view");
    service_for<sconce_scenes>(context(), "view");

    const Input input(context(), *invocation, options.input, "view");
    const MendableErrors::Viewing viewing(_errors, input.scene());
    Stage stage(context(), input.scene(), options, true);
    stage.run_logic();

    Viewer viewer(windows, views, stage, options);
    while (viewer.frames() < limit && invocation->cancelled(invocation->self) == 0 &&
           viewer.take_events()) {
        stage.reload(assets);
        viewer.show_frame();
    }

    const Json result =
        Json::object({{"frames", viewer.frames()}, {"stats", stats_value(viewer.stats())}});
    write(invocation->result, result.dump());
    check(viewer.whole() ? SCONCE_OK : SCONCE_FAILED);
}

} // namespace sconce::tools
