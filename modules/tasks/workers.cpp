#include "workers.hpp"

#include <chrono>
#include <system_error>

namespace sconce::tasks {
namespace {

/// About what a sleep and a wake cost. It bridges jobs that follow each other, and is too short to
/// take a core from the driver between frames.
constexpr std::chrono::microseconds spin_time{50};

} // namespace

Workers::Workers(uint32_t count) {
    _threads.reserve(count);
    for (uint32_t index = 0; index < count; ++index) {
        try {
            _threads.emplace_back([this] { work(); });
        } catch (const std::system_error&) {
            // Under a limit on threads, the work is still done by those that there are.
            break;
        }
    }
}

Workers::~Workers() {
    {
        const std::lock_guard lock(_mutex);
        _stopping = true;
    }
    _offered.notify_all();

    for (std::thread& thread : _threads) {
        thread.join();
    }
}

template <class Condition>
void Workers::wait(std::condition_variable& signal, Condition condition) {
    const auto deadline = std::chrono::steady_clock::now() + spin_time;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            std::unique_lock lock(_mutex);
            signal.wait(lock, condition);
            return;
        }
    }
}

void Workers::run(sconce_task task, void* job, uint32_t count) {
    _task = task;
    _job = job;
    _count = count;
    _unfinished = count;
    {
        const std::lock_guard lock(_mutex);
        _unclaimed = count;
    }

    if (count > _threads.size()) {
        _offered.notify_all();
    } else {
        for (uint32_t piece = 1; piece < count; ++piece) {
            _offered.notify_one();
        }
    }

    take_pieces();
    wait(_finished, [this] { return _unfinished == 0; });
}

void Workers::work() {
    while (!_stopping) {
        wait(_offered, [this] { return _unclaimed > 0 || _stopping; });
        take_pieces();
    }
}

void Workers::take_pieces() noexcept {
    uint32_t done = 0;
    for (uint32_t left = _unclaimed; left > 0;) {
        if (_unclaimed.compare_exchange_weak(left, left - 1)) {
            _task(_job, _count - left);
            ++done;
            left = _unclaimed;
        }
    }

    if (done > 0 && _unfinished.fetch_sub(done) == done) {
        const std::lock_guard lock(_mutex);
        _finished.notify_one();
    }
}

} // namespace sconce::tasks
