/// The queue of jobs, and its threads.
#pragma once

#include "work.hpp"

#include <sconce/authoring.h>
#include <sconce/cpp/captures.hpp>

#include <chrono>
#include <condition_variable>
#include <deque>

namespace sconce::authoring {

struct Job {
    explicit Job(Json given) : request(std::move(given)) {}

    const Json request;
    Signals signals;
    std::atomic<uint32_t> state = SCONCE_JOB_QUEUED;

    // The worker's until the job has ended, and then the context thread's.
    std::optional<JobFolder> folder;
    Json result;
    Problem error;
    std::vector<Problem> warnings;
};

/// Threads start at the first job.
class Jobs {
public:
    explicit Jobs(Context context) : _context(context), _captures(context, true) {}
    Jobs(const Jobs&) = delete;
    Jobs& operator=(const Jobs&) = delete;
    /// Waits for the jobs that run, so cancel them first.
    ~Jobs();

    std::shared_ptr<Job> begin(Json request);
    /// Gives the job's state.
    uint32_t wait(const Job& job, std::chrono::milliseconds most);
    void cancel(Job& job);
    /// Cancels it, and leaves the deleting of its files to another thread.
    void discard(std::shared_ptr<Job> job);

private:
    using Queue = std::deque<std::shared_ptr<Job>>;

    /// Waits for one. Null once all is shutting down.
    std::shared_ptr<Job> take_from(Queue& queue);
    void run(Job& job);

    Context _context;
    /// Innermost, so that a worker never reaches the interceptor of a plugin that has stopped.
    Captures _captures;

    std::mutex _mutex;
    std::condition_variable _changed;
    Queue _queued;
    Queue _discarded;
    bool _closing = false;
    std::vector<std::thread> _threads;
};

} // namespace sconce::authoring
