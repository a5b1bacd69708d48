#pragma once

#include "jobs.hpp"

#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/plugin.hpp>

namespace sconce::authoring {

inline constexpr size_t max_request_bytes = size_t{16} << 20;

/// The `sconce.authoring` service.
class Service : public Provider {
public:
    explicit Service(Context context);
    Service(const Service&) = delete;
    Service& operator=(const Service&) = delete;
    ~Service();

    /// As `begin`, for a request whose errors should point into its file. A relative
    /// "baseDirectory" starts from `folder`, which is also its default.
    Owned<sconce_job> start(Json request, const std::filesystem::path& folder);
    [[nodiscard]] Job& job(sconce_job handle) const { return *_held[handle]; }

    void wait(sconce_job handle, uint32_t milliseconds, uint32_t* out);
    void material(sconce_job handle, const char* path, sconce_writer out) const;
    void cancel(sconce_job handle);
    void retain(sconce_job handle) const;

private:
    sconce_job add(Json request, const std::filesystem::path& folder);
    /// Fails unless the job is in that state.
    Job& job_in(uint32_t state, sconce_job handle) const;

    void begin(const char* request, sconce_job* out);
    void state(sconce_job handle, uint32_t* out) const;
    void progress(sconce_job handle, uint32_t* done, uint32_t* total) const;
    void result(sconce_job handle, sconce_writer out) const;
    void error(sconce_job handle, sconce_diagnostic* out) const;
    void free(sconce_job handle);

    Jobs _jobs;
    Pool<sconce_job, std::shared_ptr<Job>> _held{"job"};
    size_t _held_count = 0;
    sconce_authoring _table;
};

} // namespace sconce::authoring
