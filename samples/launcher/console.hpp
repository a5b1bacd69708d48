#pragma once

#include "findings.hpp"
#include "invocation.hpp"

#include <chrono>
#include <cstdio>

namespace sconce::launcher {

/// All that the launcher prints: text or one JSON object on standard output, and diagnostics and
/// progress on standard error.
class Console final : public Surroundings {
public:
    /// `output` stands for standard output.
    Console(bool json, std::FILE* output) : _json(json), _output(output) {}

    /// A `sconce_sink`, whose `user` is a console.
    static void receive(void* user, const sconce_diagnostic* diagnostic);
    /// From now on diagnostics count toward these, or with null toward the program's own.
    void divert(Findings* findings) { _findings = findings != nullptr ? findings : &_own; }
    [[nodiscard]] bool saw_error() const override { return _findings->saw_error(); }

    /// With `--json` it is dropped.
    void print(std::string_view text) override;
    /// Shows on a terminal, once the program has run for a second.
    void show_progress(uint32_t done, uint32_t total) override;
    void show_picture(const char* /*path*/) override {}
    [[nodiscard]] bool cancelled() const override;
    [[nodiscard]] bool lasting() const override { return false; }

    /// With `--json`, prints the diagnostics and the members of `result`.
    void finish(const Json& result);
    /// The console prints nothing more there.
    std::FILE* hand_over_output();

private:
    using Clock = std::chrono::steady_clock;

    void write_out(std::string_view text);
    void hide_progress();

    bool _json;
    std::FILE* _output; ///< Null once it has failed, or has been handed over.
    Findings _own;
    Findings* _findings = &_own;
    bool _progress_shown = false;
    Clock::time_point _next_progress = Clock::now() + std::chrono::seconds(1);
};

} // namespace sconce::launcher
