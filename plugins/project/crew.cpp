#include "crew.hpp"

#include <sconce/tasks.h>

namespace sconce::project {

void Crew::run(size_t count, const std::function<void(size_t)>& job) {
    struct Batch {
        Crew& crew;
        const std::function<void(size_t)>& job;
        std::atomic<bool> stopped = false;
        std::exception_ptr fault;
    } batch{*this, job};

    const sconce_task task = [](void* self, uint32_t index) {
        Batch& of = *static_cast<Batch*>(self);
        try {
            if (!of.stopped) {
                of.job(index);
                if (std::this_thread::get_id() == of.crew._thread) {
                    of.crew.check_in();
                }
            }
        } catch (...) {
            if (!of.stopped.exchange(true)) {
                of.fault = std::current_exception();
            }
        }
    };

    if (const auto* tasks = _context.find<sconce_tasks>()) {
        check(tasks->run(tasks->self, task, &batch, static_cast<uint32_t>(count)));
    } else {
        for (uint32_t index = 0; index < count; ++index) {
            task(&batch, index);
        }
    }
    if (batch.fault) {
        std::rethrow_exception(batch.fault);
    }
    check_in();
}

void Crew::run_steps(size_t count, const std::function<void(size_t)>& job) {
    expect(_done + count);
    run(count, [&](size_t index) {
        job(index);
        step();
    });
}

void Crew::check_in() const {
    if (_progress.advance != nullptr && _total > 0) {
        _progress.advance(_progress.self, static_cast<uint32_t>(_done),
                          static_cast<uint32_t>(_total));
    }
    if (_progress.cancelled != nullptr && _progress.cancelled(_progress.self) != 0) {
        fail({.code = "AST029",
              .message = "the work was stopped before its end",
              .status = SCONCE_FAILED});
    }
}

} // namespace sconce::project
