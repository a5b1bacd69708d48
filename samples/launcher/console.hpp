#pragma once

#include <sconce/cpp/json.hpp>

#include <chrono>
#include <set>

namespace sconce::launcher {

/// All that the launcher prints: text or one JSON object on standard output, and diagnostics and
/// progress on standard error.
class Console {
public:
    explicit Console(bool json) : _json(json) {}

    /// A `sconce_sink`, whose `user` is a console.
    static void receive(void* user, const sconce_diagnostic* diagnostic);
    /// Leaves out those that were mended while the command ran.
    [[nodiscard]] bool saw_error() const { return _saw_error || !_unmended.empty(); }

    /// For people. With `--json` it is dropped.
    void print(std::string_view text);
    /// Shows on a terminal, once the program has run for a second.
    void show_progress(uint32_t done, uint32_t total);

    /// With `--json`, prints the diagnostics and the members of `result`.
    void finish(const Json& result);

private:
    using Clock = std::chrono::steady_clock;

    void write_out(std::string_view text);
    void hide_progress();

    bool _json;
    bool _saw_error = false;
    std::set<std::string> _unmended; ///< The keys of errors.
    bool _output_failed = false;
    bool _progress_shown = false;
    Clock::time_point _next_progress = Clock::now() + std::chrono::seconds(1);
    std::vector<Json> _diagnostics;
};

} // namespace sconce::launcher
