#pragma once

#include "session/asset_index.hpp"
#include "session/worker.hpp"

#include <chrono>

namespace sconce::studio {

class Session;

/// Looks at a project's files on a thread of its own, and imports there when any has changed.
class ProjectWatch {
public:
    ProjectWatch(Session& session, const PluginChoice& plugins, std::function<void()> wake);

    /// Returns whether a look has just found the disk as the last import left it.
    bool tick();
    void rescan(std::function<void()> then);

    [[nodiscard]] const AssetIndex& index() const { return *_index; }
    [[nodiscard]] const std::string& main_scene() const { return _main_scene; }
    [[nodiscard]] uint64_t imports() const { return _imports; }
    [[nodiscard]] Worker::Activity activity() const { return _worker.activity(); }
    /// Whether a look that was asked for is still to end.
    [[nodiscard]] bool busy() const { return _asked || _answering; }

private:
    using Clock = std::chrono::steady_clock;
    struct Findings;

    void start();
    void adopt(Findings& findings, const Outcome& outcome);

    Session& _session;
    std::shared_ptr<const AssetIndex> _index;
    std::string _main_scene;
    uint64_t _imports = 0;
    uint64_t _digest = 0; ///< Of the files that the index was made from.
    bool _asked = true;
    bool _answering = false;
    bool _quiet = false;
    std::vector<std::function<void()>> _waiting;
    Clock::time_point _next_look;
    Worker _worker;
    Ticket _ticket;
};

} // namespace sconce::studio
