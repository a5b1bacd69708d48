/// The studio runs contexts of its own, with the launcher's plugins: one whose every diagnostic it
/// hears, and one for each thread that works behind the frame.
#pragma once

#include <sconce/assets.h>
#include <sconce/cpp/json.hpp>
#include <sconce/projects.h>

#include <functional>

namespace sconce::studio {

/// How an edit, a command or a job went.
struct Outcome {
    bool ok = true;
    std::vector<Problem> problems; ///< What it reported, but for lasting states.
    Json result;                   ///< A command's.

    explicit operator bool() const { return ok; }
    /// The first error, or else the first problem. Null where it has reported nothing.
    [[nodiscard]] const Problem* cause() const;
};

/// The message of its `cause`.
std::string cause_of(const Outcome& outcome, std::string_view otherwise = "no cause was given");

struct PluginChoice {
    std::vector<std::string> folders;
    std::vector<std::string> without;

    static PluginChoice of(Context context);
};

class PrivateContext {
public:
    using Listener = std::function<void(const Problem& problem, const char* key)>;

    explicit PrivateContext(const PluginChoice& plugins);
    PrivateContext(const PrivateContext&) = delete;
    PrivateContext& operator=(const PrivateContext&) = delete;
    ~PrivateContext();

    [[nodiscard]] Context get() const { return _context; }

    /// The listener hears all that no `attempt` takes. It may be empty.
    void listen(Listener listener) { _listener = std::move(listener); }
    /// Is told the name of each asset that a reload swaps.
    void on_swap(std::function<void(const std::string& name)> told) { _told = std::move(told); }
    /// Runs `body`, and collects what it throws and reports. Calls may nest.
    Outcome attempt(const std::function<void()>& body);

    /// The schema of a command's arguments, or null where no plugin offers it.
    [[nodiscard]] Json schema_of(std::string_view command) const;
    /// Runs a command as MCP would, so that edits stay unsaved. Fills in the arguments' defaults.
    Outcome run_command(std::string_view command, Json arguments,
                        const sconce_progress& progress = {});

private:
    static void receive(void* self, const sconce_diagnostic* diagnostic) noexcept;
    static sconce_status prepare(void* self, sconce_asset asset,
                                 const sconce_asset_info* next) noexcept;
    static sconce_status commit(void* self) noexcept;
    static sconce_status discard(void* self) noexcept;

    Listener _listener;
    std::function<void(const std::string&)> _told;
    std::vector<std::string> _swapping;
    sconce_reloader _reloader{
        .self = this, .prepare = prepare, .commit = commit, .discard = discard};
    std::vector<Problem>* _collected = nullptr;
    sconce_context* _context = nullptr;
};

} // namespace sconce::studio
