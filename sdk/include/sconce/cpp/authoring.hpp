/// Material authoring for C++.
#pragma once

#include <sconce/authoring.h>
#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/json.hpp>
#include <sconce/cpp/writer.hpp>

#include <chrono>

namespace sconce {

/// Begins a job, and frees it when it goes out of scope.
class Job {
public:
    enum class State : uint8_t {
        queued = SCONCE_JOB_QUEUED,
        running = SCONCE_JOB_RUNNING,
        succeeded = SCONCE_JOB_SUCCEEDED,
        failed = SCONCE_JOB_FAILED,
        cancelled = SCONCE_JOB_CANCELLED
    };

    struct Progress {
        uint32_t done = 0;
        uint32_t total = 0;
    };

    Job(Context context, const Json& request)
        : _jobs(&context.require<sconce_authoring>()),
          _job(own(*_jobs, _jobs->begin, _jobs->free, request.dump().c_str())) {}

    [[nodiscard]] State state() const { return wait({}); }
    [[nodiscard]] bool has_ended() const { return state() > State::running; }

    State wait(std::chrono::milliseconds most) const {
        uint32_t state = 0;
        check(_jobs->wait(_jobs->self, _job, static_cast<uint32_t>(most.count()), &state));
        return static_cast<State>(state);
    }

    [[nodiscard]] Progress progress() const {
        Progress progress;
        check(_jobs->progress(_jobs->self, _job, &progress.done, &progress.total));
        return progress;
    }

    [[nodiscard]] Json result() const {
        std::string text;
        check(_jobs->result(_jobs->self, _job, append_to(text)));
        return Json::parse(text, {}, "AUT001");
    }

    /// The result's "resource", as the text of a file at `path`.
    [[nodiscard]] std::string material(const std::string& path) const {
        std::string text;
        check(_jobs->material(_jobs->self, _job, path.c_str(), append_to(text)));
        return text;
    }

    [[nodiscard]] Problem error() const {
        sconce_diagnostic why{};
        check(_jobs->error(_jobs->self, _job, &why));
        return {why.code, why.message, why.fix, Origin::from(&why.origin)};
    }

    void cancel() const { check(_jobs->cancel(_jobs->self, _job)); }
    void retain() const { check(_jobs->retain(_jobs->self, _job)); }

private:
    const sconce_authoring* _jobs;
    Owned<sconce_job> _job;
};

} // namespace sconce
