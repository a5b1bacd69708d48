#pragma once

#include <sconce/tasks.h>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace sconce::tasks {

/// Threads that help one caller with one job at a time.
class Workers {
public:
    /// Starts as many of `count` threads as the system allows.
    explicit Workers(uint32_t count);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    [[nodiscard]] uint32_t count() const { return static_cast<uint32_t>(_threads.size()); }

    /// Waits only for pieces that a worker has begun, so one that is slow to wake delays nothing.
    void run(sconce_task task, void* job, uint32_t count);

private:
    void work();
    void take_pieces() noexcept;

    template <class Condition>
    void wait(std::condition_variable& signal, Condition condition);

    // A thread reads these only while it holds a piece, and so never while they change.
    sconce_task _task = nullptr;
    void* _job = nullptr;
    uint32_t _count = 0;

    std::atomic<uint32_t> _unclaimed = 0;
    std::atomic<uint32_t> _unfinished = 0;
    std::atomic<bool> _stopping = false;

    std::mutex _mutex;
    std::condition_variable _offered;
    std::condition_variable _finished;
    std::vector<std::thread> _threads;
};

} // namespace sconce::tasks
