/// One open project, and all that its panels share.
#pragma once

#include "session/asset_index.hpp"
#include "session/documents.hpp"
#include "session/problems.hpp"
#include "session/worker.hpp"

#include <sconce/views.h>
#include <sconce/windows.h>

namespace sconce::studio {

class ProjectWatch;
class Thumbnails;
class Workspace;

/// What the Inspector shows.
struct Selection {
    std::string asset; ///< An asset's path, or empty. With `nodes`, their scene's.
    /// JSON Pointers into that scene, such as "/nodes/2/children/0". The last leads.
    std::vector<std::string> nodes;

    bool operator==(const Selection&) const = default;
};

/// The window's side of a session.
class Frames {
public:
    /// The studio draws only after input or a change. This asks for a frame within `seconds`.
    virtual void request(double seconds) = 0;
    /// Has the studio look at its workers. [any thread]
    virtual void wake() = 0;
    /// The input that this frame has taken, for a game that is being played.
    [[nodiscard]] virtual std::span<const sconce_event> events() const = 0;

protected:
    ~Frames() = default;
};

/// Paths are absolute, with forward slashes.
class Session {
public:
    /// A line in the status bar.
    struct Notice {
        std::string text;
        bool error = false;
    };

    /// Throws where `path` lies in no project. The first import starts behind the frame.
    Session(PrivateContext& context, const PluginChoice& plugins, Frames& frames,
            const std::string& path);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    /// It has the project open, the window as its device, and unsaved edits in place of files.
    [[nodiscard]] Context context() const { return _context.get(); }
    [[nodiscard]] const std::string& root() const { return _root; }
    /// "assets/hero.png", for people and for widgets' names.
    [[nodiscard]] std::string relative(std::string_view path) const;
    /// Empty where the project names none.
    [[nodiscard]] const std::string& main_scene() const;

    [[nodiscard]] const AssetIndex& assets() const;
    /// Grows with each new index. It is 0 until the first import has ended.
    [[nodiscard]] uint64_t imports() const;
    /// Grows whenever a reload swaps an asset, be it for an edit or for the disk. An edit is
    /// reloaded before the next frame.
    [[nodiscard]] uint64_t reloads() const { return _reloads; }
    /// Looks at the disk now, and calls `then`, if given, once the index has what is there.
    void rescan(std::function<void()> then = {});

    [[nodiscard]] Documents& documents() { return _documents; }
    [[nodiscard]] Problems& problems() { return _problems; }
    [[nodiscard]] Workspace& workspace() { return *_workspace; }
    [[nodiscard]] Thumbnails& thumbnails() { return *_thumbnails; }

    [[nodiscard]] const Selection& selection() const { return _selection; }
    void select(Selection selection);

    /// Runs `body`, and collects what it throws and reports. None of it is shown.
    Outcome attempt(const std::function<void()>& body) { return _context.attempt(body); }
    /// Runs a command now, as MCP would, and shows a failure. Its edits join the gesture.
    Outcome run_command(std::string_view command, Json arguments);
    /// Null where no plugin offers the command.
    [[nodiscard]] Json schema_of(std::string_view command) const;
    /// For work behind the frame. Imports and thumbnails have threads of their own.
    [[nodiscard]] Worker& worker() { return _worker; }
    /// What the status bar shows of that work.
    [[nodiscard]] Worker::Activity activity() const;
    /// Whether any such work, or a thumbnail, is still to come.
    [[nodiscard]] bool busy() const;

    /// If it has failed: says why in the status bar, and in Problems until the next success.
    void show(const Outcome& outcome);
    void notify(std::string text, bool error = false);
    [[nodiscard]] const Notice& notice() const { return _notice; }

    void request_frame(double within_seconds = 0) { _frames.request(within_seconds); }
    [[nodiscard]] std::span<const sconce_event> events() const { return _frames.events(); }

    /// A viewport gives these after each draw, and the Profiler shows them.
    void add_stats(const sconce_stats& stats);
    [[nodiscard]] const std::vector<sconce_stats>& recent_stats() const { return _stats; }

    /// Delivers jobs, follows the disk and reloads. The shell calls it between frames, and several
    /// times a second while it idles.
    void tick();

private:
    uint32_t reload(bool quiet);

    PrivateContext& _context;
    Frames& _frames;
    std::string _root;
    Problems _problems;
    Documents _documents;
    Worker _worker;
    std::unique_ptr<ProjectWatch> _watch;
    std::unique_ptr<Thumbnails> _thumbnails;
    Selection _selection;
    Notice _notice;
    std::vector<sconce_stats> _stats;
    uint64_t _reloads = 0;
    uint64_t _reloaded_revision = 0;
    uint64_t _shown_problems = 0;
    std::unique_ptr<Workspace> _workspace;
};

} // namespace sconce::studio
