#include "event_queue.hpp"

#include <utility>

namespace sconce::window {

void EventQueue::push(const sconce_event& event) {
    if (event.type == SCONCE_EVENT_CLOSE) {
        _close_requested = true;
        return;
    }
    if (event.type == SCONCE_EVENT_POINTER && _count > 0 && at(_count - 1).type == event.type) {
        at(_count - 1) = event;
        return;
    }

    if (_count == capacity) {
        drop_oldest();
    }
    at(_count++) = event;
}

std::optional<sconce_event> EventQueue::pop() {
    if (_count > 0) {
        const sconce_event oldest = at(0);
        drop_oldest();
        return oldest;
    }
    if (std::exchange(_close_requested, false)) {
        return sconce_event{.type = SCONCE_EVENT_CLOSE};
    }
    return std::nullopt;
}

void EventQueue::drop_oldest() {
    _first = (_first + 1) % capacity;
    --_count;
}

} // namespace sconce::window
