#include "event_queue.hpp"

#include <sconce/cpp/error.hpp>
#include <sconce/cpp/utf8.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace sconce::window {
namespace {

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        const bool spelt_out = text.starts_with("\xEF\xBF\xBD");
        if (take_character(text) == replacement_character && !spelt_out) {
            return false;
        }
    }
    return true;
}

[[noreturn]] void refuse_drop(std::string_view cause) {
    fail({.code = "GPU014",
          .message = fmt::format("the drop is passed over: {}", cause),
          .severity = SCONCE_WARNING});
}

} // namespace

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

void EventQueue::push_drop(sconce_event event, std::vector<std::string> paths) {
    size_t bytes = 0;
    for (const std::string& path : paths) {
        bytes += path.size();
    }
    if (paths.size() > SCONCE_MAX_DROP_PATHS || bytes > SCONCE_MAX_DROP_BYTES) {
        refuse_drop(fmt::format("it has {} paths in {} bytes, and may have {} in 1 MiB",
                                paths.size(), bytes, SCONCE_MAX_DROP_PATHS));
    }
    if (!std::all_of(paths.begin(), paths.end(), is_utf8)) {
        refuse_drop("one of its paths is not UTF-8");
    }

    event.type = SCONCE_EVENT_DROP;
    event.code = static_cast<uint32_t>(paths.size());
    _drops.push_back(std::move(paths));
    push(event);
}

std::optional<sconce_event> EventQueue::pop() {
    if (_count > 0) {
        const sconce_event oldest = at(0);
        if (oldest.type == SCONCE_EVENT_DROP) {
            _dropped = std::move(_drops.front());
        }
        drop_oldest();
        return oldest;
    }
    if (std::exchange(_close_requested, false)) {
        return sconce_event{.type = SCONCE_EVENT_CLOSE};
    }
    return std::nullopt;
}

void EventQueue::drop_oldest() {
    if (at(0).type == SCONCE_EVENT_DROP) {
        _drops.pop_front();
    }
    _first = (_first + 1) % capacity;
    --_count;
}

} // namespace sconce::window
