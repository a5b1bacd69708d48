/// The Model Context Protocol, both with a version in each request and with a handshake.
#pragma once

#include "channel.hpp"
#include "tool.hpp"

#include <condition_variable>
#include <list>

namespace sconce::launcher::mcp {

/// A request that is owed a response.
struct Request {
    Json id;
    bool stateless = false; ///< Whether it gave its own version.
    std::shared_ptr<Replies> replies;

    void answer(Json result) const;
};

struct Call {
    Request request;
    const Tool* tool = nullptr;
    Json arguments;
    std::optional<Json> progress_token;
    size_t bytes = 0; ///< That it counts for while it waits.
    std::atomic<bool> cancelled = false;
};

/// The calls of tools that have not been answered, oldest first. [any thread]
class Calls {
public:
    /// Waits while too much is waiting.
    void add(std::unique_ptr<Call> call);
    [[nodiscard]] bool has(const Json& id);
    void cancel(const Json& id);
    /// No more will be added.
    void end();

    /// Waits for the oldest, which stays until `drop_first`. Null after the last.
    Call* first();
    void drop_first();

private:
    /// With the mutex held.
    Call* find(const Json& id);

    std::mutex _mutex;
    std::condition_variable _changed;
    std::list<std::unique_ptr<Call>> _calls;
    size_t _bytes = 0;
    bool _ended = false;
};

/// Reads messages, and answers all but the calls of tools, which it leaves in `calls`. It never
/// touches the context, so it can run beside a tool.
class Protocol {
public:
    Protocol(Channel& channel, std::span<const Tool> tools, Calls& calls)
        : _channel(channel), _tools(tools), _calls(calls) {}

    /// Until the input ends.
    void listen();

private:
    void take_line(const Channel::Line& line);
    void take_message(const Json& message, const std::shared_ptr<Replies>& replies);
    void take_request(Request request, const std::string& method, const Json& parameters);
    Json initialize(const Json& parameters);
    [[nodiscard]] Json list_tools(const Json& parameters) const;
    void queue_call(Request request, const Json& parameters);

    Channel& _channel;
    std::span<const Tool> _tools;
    Calls& _calls;
    std::string_view _agreed; ///< The version from a handshake, if there was one.
};

} // namespace sconce::launcher::mcp
