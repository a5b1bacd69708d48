#pragma once

#include <sconce/cpp/json.hpp>

#include <set>

namespace sconce::launcher {

/// The diagnostics of one command.
class Findings {
public:
    /// Those past the first `most` count toward `saw_error`, and are not listed.
    explicit Findings(size_t most = SIZE_MAX) : _most(most) {}

    void add(const sconce_diagnostic& diagnostic);
    /// Leaves out those that were mended while the command ran.
    [[nodiscard]] bool saw_error() const { return _saw_error || !_unmended.empty(); }

    /// "ok" and "diagnostics", followed by the members of `result`.
    [[nodiscard]] Json report_with(const Json& result) const;

private:
    size_t _most;
    size_t _unlisted = 0;
    bool _saw_error = false;
    std::set<std::string> _unmended; ///< The keys of errors.
    std::vector<Json> _diagnostics;
};

} // namespace sconce::launcher
