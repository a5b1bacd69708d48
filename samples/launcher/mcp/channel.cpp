#include "channel.hpp"

namespace sconce::launcher::mcp {

bool Channel::refill() {
    while (_unread.empty() && !closed()) {
        const std::optional<size_t> count = _input.read(_buffer);
        if (!count) {
            return false;
        }
        _unread = {_buffer.data(), *count};
    }
    return !closed();
}

std::optional<Channel::Line> Channel::receive() {
    Line line;
    const auto is_blank = [&] {
        return !line.too_long && line.text.find_first_not_of(" \t\r") == std::string::npos;
    };

    while (refill()) {
        const std::string_view piece = _unread.substr(0, _unread.find('\n'));
        const bool ends = piece.size() < _unread.size();
        _unread.remove_prefix(piece.size() + (ends ? 1 : 0));

        if (line.too_long || line.text.size() + piece.size() > max_message_bytes) {
            line = {.too_long = true};
        } else {
            line.text += piece;
        }

        if (ends && !is_blank()) {
            return line;
        }
        if (ends) {
            line = {};
        }
    }
    return closed() || is_blank() ? std::nullopt : std::optional(std::move(line));
}

void Channel::send(const Json& message) {
    const std::string line = message.dump() + '\n';
    const std::lock_guard lock(_sending);
    if (!write_whole(_output, line)) {
        close();
    }
}

Replies::~Replies() {
    try {
        if (!_responses.empty()) {
            _channel.send(_batch ? Json::array(std::move(_responses)) : std::move(_responses[0]));
        }
    } catch (const std::exception&) {
        // The client would wait for ever.
        _channel.close();
    }
}

void Replies::add(Json response) {
    const std::lock_guard lock(_mutex);
    _responses.push_back(std::move(response));
}

} // namespace sconce::launcher::mcp
