/// Work that would stall the frame.
#pragma once

#include "session/private_context.hpp"

namespace sconce::studio {

/// The worker's side of a job. It must touch nothing of the session's.
class Job {
public:
    /// The worker's own. It has the project open, and sees the disk but no unsaved edit.
    [[nodiscard]] Context context() const { return _context->get(); }
    [[nodiscard]] bool cancelled() const;
    /// Shows the job in the status bar. A job with no title is not shown, and causes no frame.
    void set_title(std::string title);
    void advance(uint32_t done, uint32_t total);
    /// For a call that tells of its own progress.
    [[nodiscard]] sconce_progress progress();
    Outcome run_command(std::string_view command, Json arguments);

private:
    friend class Worker;
    friend class Ticket;
    struct State;

    Job(State& state, PrivateContext& context) : _state(&state), _context(&context) {}

    State* _state;
    PrivateContext* _context;
};

/// Keeps a job wanted. Dropping or replacing it cancels the job, whose `done` is then never called.
class Ticket {
public:
    Ticket() = default;
    Ticket(Ticket&& other) noexcept = default;
    Ticket& operator=(Ticket&& other) noexcept;
    ~Ticket();

    /// Whether its `done` is still to come.
    [[nodiscard]] bool pending() const;
    /// Lets the job run to its end, unless the project closes first.
    void detach() { _state.reset(); }

private:
    friend class Worker;
    std::shared_ptr<Job::State> _state;
};

/// A thread that takes jobs in turn. It starts at the first.
class Worker {
public:
    struct Activity {
        std::string title; ///< Empty where nothing is to be shown.
        uint32_t done = 0;
        uint32_t total = 0;
    };

    /// `wake` is called on the thread, whenever there is something new to show or deliver.
    Worker(PluginChoice plugins, std::string project, std::function<void()> wake);
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    /// Cancels every job, and waits for the one in hand.
    ~Worker();

    /// `work` runs on the thread, and may throw. `done` runs between two frames, with what `work`
    /// threw and reported. To hand over a result, let the two share a `shared_ptr`.
    [[nodiscard]] Ticket start(std::string title, std::function<void(Job&)> work,
                               std::function<void(const Outcome&)> done);

    /// Calls the `done` of each job that has ended, and returns whether any has.
    bool deliver(Context context);
    [[nodiscard]] Activity activity() const;
    /// Asks the job in hand to stop. Its `done` is still called.
    void interrupt();

private:
    struct Thread;
    std::unique_ptr<Thread> _thread;
};

} // namespace sconce::studio
