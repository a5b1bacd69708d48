#pragma once

#include "ui/theme.hpp"

#include <sconce/cpp/context.hpp>
#include <sconce/windows.h>

#include <deque>
#include <optional>
#include <vector>

namespace sconce::studio {

struct Drop {
    ImVec2 at;
    std::vector<std::string> paths;
};

/// Brings a window's events to ImGui. That looks at its inputs once a frame, so presses wait in
/// line here, and none is lost to a slow frame.
class Input {
public:
    /// With `marks`, the Pause key is the probe's, and timing makes no difference to what a run of
    /// events does.
    Input(Context context, sconce_window window, bool marks);
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;

    /// Takes what the window has.
    void collect();
    /// Whether there is something for `feed`.
    [[nodiscard]] bool waiting() const { return !_queue.empty() && !is_mark(_queue.front()); }
    /// Passes the mark that is next in line, if one is.
    bool take_mark();
    /// Gives ImGui as much as one frame can take.
    void feed();
    void show_cursor() const;

    /// These are of the last `feed`.
    [[nodiscard]] std::span<const sconce_event> fed() const { return _fed; }
    [[nodiscard]] bool has(uint32_t type) const;
    [[nodiscard]] const std::optional<Drop>& drop() const { return _drop; }
    /// Whether a key is down that may repeat.
    [[nodiscard]] bool repeating() const;

private:
    [[nodiscard]] bool is_mark(const sconce_event& event) const;
    void apply(const sconce_event& event);

    const sconce_windows& _windows;
    sconce_window _window;
    bool _marks;
    std::deque<sconce_event> _queue;
    std::deque<Drop> _drops;
    std::vector<sconce_event> _fed;
    std::optional<Drop> _drop;
    std::string _clipboard;
};

} // namespace sconce::studio
