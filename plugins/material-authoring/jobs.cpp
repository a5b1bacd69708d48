#include "jobs.hpp"

#include <algorithm>

namespace sconce::authoring {
namespace {

/// Two at least, so that a long job does not hold up a preview. Each may hold large images.
constexpr unsigned fewest_workers = 2;
constexpr unsigned most_workers = 4;

} // namespace

Jobs::~Jobs() {
    {
        const std::lock_guard lock(_mutex);
        _closing = true;
    }
    _changed.notify_all();
    for (std::thread& thread : _threads) {
        thread.join();
    }
}

std::shared_ptr<Job> Jobs::begin(Json request) {
    if (_threads.empty()) {
        _threads.emplace_back([this] {
            while (take_from(_discarded)) {
            }
        });
    }
    while (_threads.size() <=
           std::clamp(std::thread::hardware_concurrency(), fewest_workers, most_workers)) {
        _threads.emplace_back([this] {
            while (const std::shared_ptr<Job> job = take_from(_queued)) {
                run(*job);
            }
        });
    }

    auto job = std::make_shared<Job>(std::move(request));
    const std::lock_guard lock(_mutex);
    _queued.push_back(job);
    _changed.notify_all();
    return job;
}

uint32_t Jobs::wait(const Job& job, std::chrono::milliseconds most) {
    if (most.count() > 0) {
        std::unique_lock lock(_mutex);
        _changed.wait_for(lock, most, [&] { return job.state > SCONCE_JOB_RUNNING; });
    }
    return job.state;
}

void Jobs::cancel(Job& job) {
    const std::lock_guard lock(_mutex);
    job.signals.stop = true;
    if (std::erase_if(_queued, [&](const auto& queued) { return queued.get() == &job; }) > 0) {
        job.state = SCONCE_JOB_CANCELLED;
    }
}

void Jobs::discard(std::shared_ptr<Job> job) {
    cancel(*job);
    const std::lock_guard lock(_mutex);
    _discarded.push_back(std::move(job));
    _changed.notify_all();
}

std::shared_ptr<Job> Jobs::take_from(Queue& queue) {
    std::unique_lock lock(_mutex);
    _changed.wait(lock, [&] { return _closing || !queue.empty(); });
    if (queue.empty()) {
        return nullptr;
    }
    std::shared_ptr<Job> job = std::move(queue.front());
    queue.pop_front();
    return job;
}

void Jobs::run(Job& job) {
    job.state = SCONCE_JOB_RUNNING;
    std::vector<Problem> problems;
    const bool whole = _captures.collect(problems, [&] {
        job.result = Work(_context, _captures, job.request, job.signals, job.folder).run();

        Json& warnings = job.result.set("warnings", Json::array());
        for (const Problem& warning : problems) {
            warnings.items().emplace_back(warning.message);
        }
    });

    const auto error = std::find_if(problems.begin(), problems.end(), [](const Problem& problem) {
        return problem.severity == SCONCE_ERROR;
    });
    if (error != problems.end()) {
        job.error = std::move(*error);
    } else {
        job.warnings = std::move(problems);
    }

    // Under the lock, so that no job succeeds after `cancel` has found it running.
    std::unique_lock lock(_mutex);
    if (whole && !job.signals.stop) {
        job.state = SCONCE_JOB_SUCCEEDED;
    } else {
        lock.unlock();
        job.folder.reset();
        lock.lock();
        job.state = job.signals.stop ? SCONCE_JOB_CANCELLED : SCONCE_JOB_FAILED;
    }
    _changed.notify_all();
}

} // namespace sconce::authoring
