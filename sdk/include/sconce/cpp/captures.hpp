/// Collecting diagnostics, for work that is only a trial or must be reported in order.
#pragma once

#include <sconce/cpp/context.hpp>
#include <sconce/interceptors.h>

#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace sconce {

class Captures {
public:
    /// Contributes an interceptor, so it must live as long as its plugin. `innermost` is as there.
    Captures(Context context, bool innermost);
    Captures(const Captures&) = delete;
    Captures& operator=(const Captures&) = delete;

    /// Runs `body`, and adds to `problems` what it throws and what is reported on this thread.
    /// Returns whether it ran to its end. Calls may nest. [any thread]
    template <class Body>
    bool collect(std::vector<Problem>& problems, Body&& body) {
        std::vector<Problem>* outer = divert(&problems);
        const sconce_status status = _context.guard(std::forward<Body>(body));
        divert(outer);
        return status == SCONCE_OK;
    }

private:
    /// Returns where this thread's went before.
    std::vector<Problem>* divert(std::vector<Problem>* problems);
    static uint32_t take(void* self, const sconce_diagnostic* diagnostic) noexcept;

    Context _context;
    std::mutex _mutex;
    std::map<std::thread::id, std::vector<Problem>*> _by_thread;
    sconce_interceptor _table;
};

bool has_error(std::span<const Problem> problems);

} // namespace sconce
