/// JSON-RPC messages as lines on the standard streams.
#pragma once

#include "platform.hpp"

#include <sconce/cpp/json.hpp>

#include <atomic>
#include <memory>
#include <mutex>

namespace sconce::launcher::mcp {

inline constexpr size_t max_message_bytes = size_t{16} << 20;

class Channel {
public:
    struct Line {
        std::string text; ///< Empty where it is too long.
        bool too_long = false;
    };

    explicit Channel(std::FILE* output) : _output(output) {}

    /// Waits for a line that is not blank. Gives nothing at the end of the input, or once closed.
    std::optional<Line> receive();
    /// [any thread]
    void send(const Json& message);

    /// [any thread]
    void close() { _closed = true; }
    /// Also true once the client has stopped reading, or a signal has asked to stop. [any thread]
    [[nodiscard]] bool closed() const { return _closed || stop_requested(); }

private:
    /// Returns false where no more will come.
    bool refill();

    ReservedInput _input;
    std::vector<char> _buffer = std::vector<char>(size_t{64} << 10);
    std::string_view _unread; ///< In the buffer.

    std::mutex _sending;
    std::FILE* _output;
    std::atomic<bool> _closed = false;
};

/// Takes the responses to one line, and sends them when it is destroyed. [any thread]
class Replies {
public:
    Replies(Channel& channel, bool batch) : _channel(channel), _batch(batch) {}
    Replies(const Replies&) = delete;
    Replies& operator=(const Replies&) = delete;
    ~Replies();

    void add(Json response);

private:
    Channel& _channel;
    bool _batch;
    std::mutex _mutex;
    std::vector<Json> _responses;
};

} // namespace sconce::launcher::mcp
