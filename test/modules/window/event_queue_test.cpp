#include "event_queue.hpp"

#include <catch2/catch.hpp>

#include <vector>

namespace sconce::window {
namespace {

std::vector<sconce_event> drain(EventQueue& queue) {
    std::vector<sconce_event> events;
    for (auto event = queue.pop(); event.has_value(); event = queue.pop()) {
        events.push_back(event.value_or(sconce_event{}));
    }
    return events;
}

TEST_CASE("moves in a row become the last one, but not across a click") {
    EventQueue queue;
    queue.push({.type = SCONCE_EVENT_POINTER, .x = 1});
    queue.push({.type = SCONCE_EVENT_POINTER, .x = 2});
    queue.push({.type = SCONCE_EVENT_BUTTON});
    queue.push({.type = SCONCE_EVENT_POINTER, .x = 3});

    const auto events = drain(queue);

    REQUIRE(events.size() == 3);
    CHECK(events[0].x == 2);
    CHECK(events[1].type == SCONCE_EVENT_BUTTON);
    CHECK(events[2].x == 3);
}

TEST_CASE("a full queue keeps the newest events and the request to close") {
    EventQueue queue;
    queue.push({.type = SCONCE_EVENT_CLOSE});
    for (uint32_t code = 0; code < 5000; ++code) {
        queue.push({.type = SCONCE_EVENT_KEY, .code = code});
    }

    const auto events = drain(queue);

    REQUIRE(events.size() == EventQueue::capacity + 1);
    CHECK(events.front().code == 5000 - EventQueue::capacity);
    CHECK(events[EventQueue::capacity - 1].code == 4999);
    CHECK(events.back().type == SCONCE_EVENT_CLOSE);
}

TEST_CASE("a drop has at most 1 MiB of paths, all UTF-8, and each keeps its own") {
    const std::string half(SCONCE_MAX_DROP_BYTES / 2, 'a');
    EventQueue queue;
    queue.push_drop({}, {half, half});
    CHECK_THROWS(queue.push_drop({}, {half, half, "a"}));
    CHECK_THROWS(queue.push_drop({}, {"/good", "/caf\xE9"}));
    queue.push_drop({}, {"/last"});

    CHECK(queue.pop().value_or(sconce_event{}).code == 2);
    CHECK(queue.dropped().size() == 2);
    CHECK(drain(queue).size() == 1);
    CHECK(queue.dropped() == std::vector<std::string>{"/last"});
}

} // namespace
} // namespace sconce::window
