#include "session/worker.hpp"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

namespace sconce::studio {

struct Job::State {
    std::function<void(Job&)> work;
    std::function<void(const Outcome&)> done;
    std::function<void()> wake;
    Outcome outcome;
    std::atomic<bool> cancelled = false;
    bool wanted = true; ///< Whether `done` is still to be called. Only the frame's thread uses it.

    std::mutex mutex;
    Worker::Activity activity;
};

bool Job::cancelled() const {
    return _state->cancelled;
}

void Job::set_title(std::string title) {
    const std::lock_guard lock(_state->mutex);
    _state->activity = {.title = std::move(title)};
    _state->wake();
}

void Job::advance(uint32_t done, uint32_t total) {
    const std::lock_guard lock(_state->mutex);
    _state->activity.done = done;
    _state->activity.total = total;
}

sconce_progress Job::progress() {
    return {this, [](void* self) { return static_cast<Job*>(self)->cancelled() ? 1U : 0U; },
            [](void* self, uint32_t done, uint32_t total) {
                static_cast<Job*>(self)->advance(done, total);
            }};
}

Outcome Job::run_command(std::string_view command, Json arguments) {
    return _context->run_command(command, std::move(arguments), progress());
}

Ticket& Ticket::operator=(Ticket&& other) noexcept {
    Ticket former;
    former._state = std::exchange(_state, std::move(other._state));
    return *this;
}

Ticket::~Ticket() {
    if (_state) {
        _state->wanted = false;
        _state->cancelled = true;
    }
}

bool Ticket::pending() const {
    return _state && _state->wanted;
}

struct Worker::Thread {
    void run() {
        std::optional<PrivateContext> context;
        std::unique_lock lock(mutex);
        while (true) {
            stirred.wait(lock, [&] { return stopping || !waiting.empty(); });
            if (stopping) {
                lock.unlock();
                return;
            }
            in_hand = std::move(waiting.front());
            waiting.pop_front();

            lock.unlock();
            work_on(*in_hand, context);
            lock.lock();

            ended.push_back(std::move(in_hand));
            wake();
        }
    }

    void work_on(Job::State& state, std::optional<PrivateContext>& context) const {
        state.outcome.ok = false;
        if (state.cancelled) {
            return;
        }
        try {
            if (!context) {
                const Context own = context.emplace(plugins).get();
                own.guard([&] {
                    const auto& projects = own.require<sconce_projects>();
                    check(projects.open(projects.self, project.c_str()));
                });
            }
            Job job(state, *context);
            state.outcome = context->attempt([&] { state.work(job); });
        } catch (const std::exception& exception) {
            state.outcome.problems.push_back({.code = "PLG012", .message = exception.what()});
        }
    }

    PluginChoice plugins;
    std::string project;
    std::function<void()> wake;

    std::mutex mutex;
    std::condition_variable stirred;
    bool stopping = false;
    std::deque<std::shared_ptr<Job::State>> waiting;
    std::shared_ptr<Job::State> in_hand;
    /// Jobs are freed on the frame's thread, since what they have captured may belong to it.
    std::vector<std::shared_ptr<Job::State>> ended;
    std::thread thread;
};

Worker::Worker(PluginChoice plugins, std::string project, std::function<void()> wake)
    : _thread(std::make_unique<Thread>()) {
    _thread->plugins = std::move(plugins);
    _thread->project = std::move(project);
    _thread->wake = std::move(wake);
}

Worker::~Worker() {
    {
        const std::lock_guard lock(_thread->mutex);
        _thread->stopping = true;
    }
    interrupt();
    _thread->stirred.notify_one();
    if (_thread->thread.joinable()) {
        _thread->thread.join();
    }
}

Ticket Worker::start(std::string title, std::function<void(Job&)> work,
                     std::function<void(const Outcome&)> done) {
    Ticket ticket;
    ticket._state = std::make_shared<Job::State>();
    ticket._state->work = std::move(work);
    ticket._state->done = std::move(done);
    ticket._state->wake = _thread->wake;
    ticket._state->activity.title = std::move(title);

    const std::lock_guard lock(_thread->mutex);
    _thread->waiting.push_back(ticket._state);
    if (!_thread->thread.joinable()) {
        _thread->thread = std::thread(&Thread::run, _thread.get());
    }
    _thread->stirred.notify_one();
    return ticket;
}

bool Worker::deliver(Context context) {
    std::vector<std::shared_ptr<Job::State>> ended;
    {
        const std::lock_guard lock(_thread->mutex);
        ended.swap(_thread->ended);
    }

    for (const auto& state : ended) {
        const auto work = std::exchange(state->work, {});
        const auto done = std::exchange(state->done, {});
        if (std::exchange(state->wanted, false) && done) {
            context.guard([&] { done(state->outcome); });
        }
    }
    return !ended.empty();
}

Worker::Activity Worker::activity() const {
    const std::lock_guard lock(_thread->mutex);
    const auto& state =
        _thread->in_hand || _thread->waiting.empty() ? _thread->in_hand : _thread->waiting.front();
    if (!state) {
        return {};
    }
    const std::lock_guard inner(state->mutex);
    return state->activity;
}

void Worker::interrupt() {
    const std::lock_guard lock(_thread->mutex);
    if (_thread->in_hand) {
        _thread->in_hand->cancelled = true;
    }
}

} // namespace sconce::studio
