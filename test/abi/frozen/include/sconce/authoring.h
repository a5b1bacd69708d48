/// Jobs that turn texture sets and models into materials, on threads of their own. Only `wait`
/// waits for one. docs/authoring.md has the requests and their results.
#ifndef SCONCE_AUTHORING_H
#define SCONCE_AUTHORING_H

#include <sconce/diagnostics.h>

SCONCE_HANDLE(sconce_job);

#define SCONCE_JOB_QUEUED 1
#define SCONCE_JOB_RUNNING 2
#define SCONCE_JOB_SUCCEEDED 3
#define SCONCE_JOB_FAILED 4    ///< Its files are gone.
#define SCONCE_JOB_CANCELLED 5 ///< Its files are gone.

#define SCONCE_MAX_JOBS 128

typedef struct sconce_authoring {
    uint32_t size SCONCE_OR(sizeof(sconce_authoring));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Fails where `request` is not a JSON object, or `SCONCE_MAX_JOBS` are held. Any other fault
    /// is the job's, and goes to `error` and not to the sink.
    sconce_status (*begin)(void* self, const char* request, sconce_job* out);
    /// Gives a `SCONCE_JOB_` value.
    sconce_status (*state)(void* self, sconce_job job, uint32_t* out);
    /// `total` is 0 until it is known.
    sconce_status (*progress)(void* self, sconce_job job, uint32_t* done, uint32_t* total);
    /// As `state`, once the job has ended or the time has passed.
    sconce_status (*wait)(void* self, sconce_job job, uint32_t milliseconds, uint32_t* out);

    /// Writes the JSON result of a job that has succeeded.
    sconce_status (*result)(void* self, sconce_job job, sconce_writer out);
    /// Writes that result's "resource" as the text of a `.material` file at `path`: its relative
    /// paths start from there.
    sconce_status (*material)(void* self, sconce_job job, const char* path, sconce_writer out);
    /// Why a job has failed. The strings last until it is freed.
    sconce_status (*error)(void* self, sconce_job job, sconce_diagnostic* out);

    /// A job that has not ended yet will end as cancelled.
    sconce_status (*cancel)(void* self, sconce_job job);
    /// Keeps for good the files of a job that has succeeded. Call it once the material is saved.
    sconce_status (*retain)(void* self, sconce_job job);
    /// Cancels, and drops the handle. Files that are not retained are deleted on another thread.
    sconce_status (*free)(void* self, sconce_job job);
} sconce_authoring;
SCONCE_INTERFACE(sconce_authoring, "sconce.authoring", 1)

#endif
