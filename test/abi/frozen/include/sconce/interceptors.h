/// Holding diagnostics back, for work that is only a trial.
#ifndef SCONCE_INTERCEPTORS_H
#define SCONCE_INTERCEPTORS_H

#include <sconce/diagnostics.h>

/// Contribute this to see, before the sink does, each diagnostic without a key.
typedef struct sconce_interceptor {
    uint32_t size SCONCE_OR(sizeof(sconce_interceptor));
    /// Nonzero is asked before the others, for work that runs within theirs.
    uint32_t innermost SCONCE_OR(0);
    void* self;

    /// Nonzero keeps the diagnostic from the sink. Its `fix` may be null. [any thread]
    uint32_t (*take)(void* self, const sconce_diagnostic* diagnostic);
} sconce_interceptor;
SCONCE_INTERFACE(sconce_interceptor, "sconce.interceptor", 1)

#endif
