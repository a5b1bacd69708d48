#pragma once

#include <sconce/windows.h>

#include <array>
#include <optional>

namespace sconce::window {

/// Events in order, in fixed memory. Pointer moves in a row become the last of them. When it is
/// full the oldest event goes, but a request to close is never lost: it comes after the rest.
class EventQueue {
public:
    static constexpr size_t capacity = 256;

    void push(const sconce_event& event);
    std::optional<sconce_event> pop();

private:
    sconce_event& at(size_t index) { return _events[(_first + index) % capacity]; }
    void drop_oldest();

    std::array<sconce_event, capacity> _events;
    size_t _first = 0;
    size_t _count = 0;
    bool _close_requested = false;
};

} // namespace sconce::window
