#pragma once

#include "platform.hpp"
#include "workers.hpp"

#include <sconce/cpp/plugin.hpp>

#include <optional>

namespace sconce::tasks {

/// Sends each job to the host's scheduler, to our workers, or straight to the calling thread.
class Dispatcher : public Provider {
public:
    using Provider::Provider;

    void run(sconce_task task, void* job, uint32_t count);
    void threads(uint32_t* out) const;
    void set_scheduler(const sconce_scheduler* given);

private:
    void spread(sconce_task task, void* job, uint32_t count);

    uint32_t _cores = usable_cores();
    std::atomic<bool> _running = false;
    std::optional<sconce_scheduler> _scheduler;
    std::optional<Workers> _workers;
};

} // namespace sconce::tasks
