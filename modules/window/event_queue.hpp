#pragma once

#include <sconce/windows.h>

#include <array>
#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace sconce::window {

/// Events in order, in fixed memory. Pointer moves in a row become the last of them. When it is
/// full the oldest event goes, but a request to close is never lost: it comes after the rest.
class EventQueue {
public:
    static constexpr size_t capacity = 2048;

    void push(const sconce_event& event);
    /// Throws where the paths are past a drop's limits, or are not UTF-8.
    void push_drop(sconce_event event, std::vector<std::string> paths);
    std::optional<sconce_event> pop();

    [[nodiscard]] bool empty() const { return _count == 0 && !_close_requested; }
    /// Of the last drop that `pop` gave.
    [[nodiscard]] const std::vector<std::string>& dropped() const { return _dropped; }

private:
    sconce_event& at(size_t index) { return _events[(_first + index) % capacity]; }
    void drop_oldest();

    std::array<sconce_event, capacity> _events;
    size_t _first = 0;
    size_t _count = 0;
    bool _close_requested = false;
    std::deque<std::vector<std::string>> _drops; ///< One for each drop in the queue.
    std::vector<std::string> _dropped;
};

} // namespace sconce::window
