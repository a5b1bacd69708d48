#include "dispatcher.hpp"

#include <sconce/cpp/sized.hpp>

namespace sconce::tasks {
namespace {

void run_inline(sconce_task task, void* job, uint32_t count) {
    for (uint32_t index = 0; index < count; ++index) {
        task(job, index);
    }
}

} // namespace

void Dispatcher::run(sconce_task task, void* job, uint32_t count) {
    if (task == nullptr) {
        misuse("'task' is null");
    }

    // A job from inside a piece finds the other threads taken.
    if (_running.exchange(true)) {
        run_inline(task, job, count);
        return;
    }

    const sconce_status status = context().guard([&] { spread(task, job, count); });
    _running = false;
    sconce_deliver(context().get());
    check(status);
}

void Dispatcher::spread(sconce_task task, void* job, uint32_t count) {
    if (_scheduler && count > 0) {
        _scheduler->run(_scheduler->self, task, job, count);
    } else if (count <= 1 || _cores == 1) {
        run_inline(task, job, count);
    } else {
        Workers& workers = _workers ? *_workers : _workers.emplace(_cores - 1);
        workers.run(task, job, count);
    }
}

void Dispatcher::threads(uint32_t* out) const {
    const uint32_t own = _workers ? _workers->count() + 1 : _cores;
    required(out, "out") = _scheduler ? _scheduler->threads : own;
}

void Dispatcher::set_scheduler(const sconce_scheduler* given) {
    if (_running) {
        misuse("the scheduler cannot change while a job runs");
    }
    if (given == nullptr) {
        _scheduler.reset();
        return;
    }

    const auto scheduler = read_sized(given, "scheduler");
    if (scheduler.run == nullptr || scheduler.threads == 0) {
        misuse("a scheduler needs a 'run' function and at least one thread");
    }
    _scheduler = scheduler;
    _workers.reset();
}

} // namespace sconce::tasks
