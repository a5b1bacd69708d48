#pragma once

#include <sconce/cpp/context.hpp>
#include <sconce/projects.h>

#include <atomic>
#include <functional>
#include <thread>

namespace sconce::project {

/// Runs jobs on the worker threads, tells of their progress, and hears a request to stop.
class Crew {
public:
    Crew(Context context, sconce_progress progress) : _context(context), _progress(progress) {}

    /// Calls `job` with each number below `count`. Fails, once those that have begun are done, if
    /// one throws or the user asks to stop.
    void run(size_t count, const std::function<void(size_t)>& job);
    /// The same, for jobs that are steps of the progress.
    void run_steps(size_t count, const std::function<void(size_t)>& job);

    /// There will be at least this many steps in all.
    void expect(size_t steps) { _total = std::max(_total, steps); }
    void step() { ++_done; }
    /// Tells of the progress, and fails if the user has asked to stop.
    void check_in() const;

private:
    Context _context;
    sconce_progress _progress;
    std::thread::id _thread = std::this_thread::get_id();
    size_t _total = 0;
    std::atomic<size_t> _done = 0;
};

} // namespace sconce::project
