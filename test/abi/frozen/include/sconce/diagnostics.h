/// How Sconce and its plugins explain themselves.
#ifndef SCONCE_DIAGNOSTICS_H
#define SCONCE_DIAGNOSTICS_H

#include <sconce/base.h>

#define SCONCE_ERROR 0
#define SCONCE_WARNING 1
#define SCONCE_CLEARED 2 ///< The lasting state under `key` has been mended.

typedef struct sconce_diagnostic {
    uint32_t size SCONCE_OR(sizeof(sconce_diagnostic));
    uint32_t severity SCONCE_OR(SCONCE_ERROR);
    const char* code SCONCE_OR(0);
    const char* message SCONCE_OR(0);
    const char* fix SCONCE_OR(0); ///< Null takes the fix from the code's table.
    const char* key SCONCE_OR(0); ///< Names a lasting state, which is delivered only once.
    sconce_origin origin SCONCE_OR(0);
} sconce_diagnostic;
#define SCONCE_DIAGNOSTIC_INIT                                                                     \
    SCONCE_BRACES(sizeof(sconce_diagnostic), SCONCE_ERROR, 0, 0, 0, 0, {0, 0, 0, 0})

/// Receives diagnostics on the context's thread. The strings last for the call; `code`, `message`
/// and `fix` are never null.
typedef void (*sconce_sink)(void* user, const sconce_diagnostic* diagnostic);

/// Sends a diagnostic to the sink. From another thread it waits until the context's thread next
/// reports or delivers. [any thread]
SCONCE_EXTERN SCONCE_EXPORT void sconce_report(sconce_context* context,
                                               const sconce_diagnostic* diagnostic);

/// Ends the lasting state under `key`, if there is one.
SCONCE_EXTERN SCONCE_EXPORT void sconce_clear(sconce_context* context, const char* key);

/// Delivers what other threads have reported.
SCONCE_EXTERN SCONCE_EXPORT void sconce_deliver(sconce_context* context);

/// The default sink: `file:line:column: error CODE: message` and the fix, on standard error.
SCONCE_EXTERN SCONCE_EXPORT void sconce_print(void* user, const sconce_diagnostic* diagnostic);

typedef struct sconce_code {
    const char* code;
    const char* cause;
    const char* fix;
} sconce_code;

/// Contribute this to explain a plugin's codes.
typedef struct sconce_codes {
    uint32_t size SCONCE_OR(sizeof(sconce_codes));
    uint32_t count SCONCE_OR(0);
    const sconce_code* codes SCONCE_OR(0);
} sconce_codes;
SCONCE_INTERFACE(sconce_codes, "sconce.codes", 1)

/// Null for an unknown code. The context owns the result.
SCONCE_EXTERN SCONCE_EXPORT const sconce_code* sconce_explain(sconce_context* context,
                                                              const char* code);

#endif
