/// What an operation works with, on its worker's thread.
#pragma once

#include "job_folder.hpp"

#include <sconce/codecs.h>
#include <sconce/cpp/captures.hpp>
#include <sconce/cpp/json.hpp>

#include <atomic>
#include <functional>

namespace sconce::authoring {

/// What the context's thread and a job's worker both touch while it runs.
struct Signals {
    std::atomic<bool> stop = false;
    std::atomic<uint32_t> done = 0;
    std::atomic<uint32_t> total = 0;
};

class Work {
public:
    /// The request's "baseDirectory" is absolute. The job's folder will be made in `folder`.
    Work(Context context, Captures& captures, const Json& request, Signals& signals,
         std::optional<JobFolder>& folder);

    /// Runs the operation that the request names, and gives its result.
    Json run();

    [[nodiscard]] Context context() const { return _context; }
    [[nodiscard]] const sconce_codecs& codecs() const { return _codecs; }
    [[nodiscard]] const Json& request() const { return _request; }

    /// Warns of the request's other members.
    void expect(std::initializer_list<std::string_view> members) const;
    /// A path of the request, made absolute.
    [[nodiscard]] std::filesystem::path path_of(const Json& written) const;
    /// The request's "resource", with absolute paths.
    [[nodiscard]] Json resource() const;

    /// Fails, with no diagnostic, once the job is cancelled.
    void proceed() const { check(_signals.stop ? SCONCE_FAILED : SCONCE_OK); }
    void plan_steps(size_t count) const { _signals.total = static_cast<uint32_t>(count); }
    void finish_step() const;
    /// Gives the fault of an image that `step` could not read, and lets the job go on.
    [[nodiscard]] std::optional<Problem> attempt(const std::function<void()>& step) const;

    /// Has the job write below `destination`, in place of among the temporary files.
    void stage(const std::filesystem::path& destination, const Publication& publication);
    /// A path in the job's folder.
    [[nodiscard]] std::string file(const std::string& name);

private:
    Context _context;
    Captures& _captures;
    const sconce_codecs& _codecs;
    const Json& _request;
    Signals& _signals;
    std::optional<JobFolder>& _folder;
};

// The operations.
Json analyze_textures(Work& work);
Json inspect(Work& work);
Json prepare_textures(Work& work);
Json analyze_model(Work& work);
Json extract_model(Work& work);
Json make_portable(Work& work);

} // namespace sconce::authoring
