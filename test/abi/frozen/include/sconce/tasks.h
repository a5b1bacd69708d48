/// Worker threads. They start at the first use.
#ifndef SCONCE_TASKS_H
#define SCONCE_TASKS_H

#include <sconce/base.h>

/// One piece of a job. Calls nothing of Sconce's but what is marked [any thread].
typedef void (*sconce_task)(void* job, uint32_t index);

/// A host's own threads.
typedef struct sconce_scheduler {
    uint32_t size SCONCE_OR(sizeof(sconce_scheduler));
    uint32_t threads SCONCE_OR(1); ///< How many pieces can run at once.
    void* self SCONCE_OR(0);
    /// Calls `task(job, i)` once for each `i` below `count`, and returns when all have returned.
    void (*run)(void* self, sconce_task task, void* job, uint32_t count) SCONCE_OR(0);
} sconce_scheduler;
#define SCONCE_SCHEDULER_INIT SCONCE_BRACES(sizeof(sconce_scheduler), 1, 0, 0)

typedef struct sconce_tasks {
    uint32_t size SCONCE_OR(sizeof(sconce_tasks));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// As a scheduler's `run`. The calling thread takes pieces too, and nothing is allocated.
    sconce_status (*run)(void* self, sconce_task task, void* job, uint32_t count);
    /// How many pieces can run at once, the caller's included.
    sconce_status (*threads)(void* self, uint32_t* out);
    /// Hands all later work to the host. Null goes back to Sconce's threads.
    sconce_status (*set_scheduler)(void* self, const sconce_scheduler* scheduler);
} sconce_tasks;
SCONCE_INTERFACE(sconce_tasks, "sconce.tasks", 1)

#endif
