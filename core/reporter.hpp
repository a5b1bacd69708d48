#pragma once

#include <sconce/cpp/error.hpp>

#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace sconce::core {

/// Brings diagnostics to the sink: on the context's thread, and a lasting state only once.
class Reporter {
public:
    Reporter(sconce_sink sink, void* user) : _sink(sink), _user(user) {}

    /// `key` is empty unless the problem is a lasting state. [any thread]
    void report(Problem problem, std::string key);
    void clear(std::string_view key);
    void deliver();

private:
    struct Pending {
        Problem problem;
        std::string key;
    };

    void send(const Pending& pending) const;

    sconce_sink _sink;
    void* _user;
    std::thread::id _thread = std::this_thread::get_id();
    std::map<std::string, Problem, std::less<>> _lasting;
    std::mutex _mutex;
    std::vector<Pending> _pending;
};

/// A diagnostic as the default sink prints it, with its final newline.
std::string describe(const sconce_diagnostic& diagnostic);

} // namespace sconce::core
