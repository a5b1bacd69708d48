#include "service.hpp"

#include "material_paths.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/projects.h>

#include <fmt/core.h>

namespace sconce::authoring {
namespace {

namespace fs = std::filesystem;

/// Beside an id, a path may be out of date. Only the context's thread can ask the project.
void follow_ids(Context context, Json& request) {
    const auto* projects = context.find<sconce_projects>();
    Json* resource = request.find("resource");
    if (std::string root; resource == nullptr || projects == nullptr ||
                          projects->root(projects->self, append_to(root)) != SCONCE_OK) {
        return;
    }

    try {
        change_references(*resource, [&](Reference& reference, Use /*use*/) {
            std::string path;
            if (reference.has_id && projects->path_of(projects->self, reference.id.c_str(),
                                                      append_to(path)) == SCONCE_OK) {
                const Reference found = Reference::parse(path);
                reference.path = from_path(fs::absolute(to_path(found.path)));
                reference.part = found.has_part ? found.part : reference.part;
                reference.has_part = reference.has_part || found.has_part;
            }
        });
    } catch (const Error&) {
        // The job meets the same fault, and reports it as its own.
        return;
    }
}

} // namespace

Service::Service(Context context)
    : Provider(context), _jobs(context), _table{.self = this,
                                                .begin = method<&Service::begin>,
                                                .state = method<&Service::state>,
                                                .progress = method<&Service::progress>,
                                                .wait = method<&Service::wait>,
                                                .result = method<&Service::result>,
                                                .material = method<&Service::material>,
                                                .error = method<&Service::error>,
                                                .cancel = method<&Service::cancel>,
                                                .retain = method<&Service::retain>,
                                                .free = method<&Service::free>} {
    context.provide(_table);
}

Service::~Service() {
    _held.each([this](sconce_job /*handle*/, const auto& job) { _jobs.cancel(*job); });
}

sconce_job Service::add(Json request, const fs::path& folder) {
    if (_held_count >= SCONCE_MAX_JOBS) {
        fail({.code = "AUT003",
              .message = fmt::format("{} jobs are held, which is the limit", _held_count),
              .fix = "Free the jobs that have ended.",
              .status = SCONCE_TOO_LARGE});
    }

    const Json* base = request.find("baseDirectory");
    request.set("baseDirectory", from_path(resolve(folder, base != nullptr ? base->string() : "")));
    follow_ids(context(), request);

    const sconce_job handle = _held.add(_jobs.begin(std::move(request)));
    ++_held_count;
    return handle;
}

Owned<sconce_job> Service::start(Json request, const fs::path& folder) {
    return {this, _table.free, add(std::move(request), folder)};
}

Job& Service::job_in(uint32_t state, sconce_job handle) const {
    constexpr std::array names = {"",           "is queued",    "is running", "has succeeded",
                                  "has failed", "was cancelled"};
    Job& found = job(handle);
    if (const uint32_t now = found.state; now != state) {
        misuse(fmt::format("the job {}, and this call needs one that {}", names.at(now),
                           names.at(state)));
    }
    return found;
}

void Service::begin(const char* request, sconce_job* out) {
    sconce_job& handle = required(out, "out");
    const std::string_view text = required_text(request, "request");
    if (text.size() > max_request_bytes) {
        fail({.code = "AUT001",
              .message = fmt::format("the request has {} bytes, and the limit is {}", text.size(),
                                     max_request_bytes),
              .status = SCONCE_TOO_LARGE});
    }
    handle = add(Json::parse(text, {}, "AUT001"), fs::current_path());
}

void Service::state(sconce_job handle, uint32_t* out) const {
    required(out, "out") = job(handle).state;
}

void Service::progress(sconce_job handle, uint32_t* done, uint32_t* total) const {
    const Signals& signals = job(handle).signals;
    required(done, "done") = signals.done;
    required(total, "total") = signals.total;
}

void Service::wait(sconce_job handle, uint32_t milliseconds, uint32_t* out) {
    required(out, "out") = _jobs.wait(job(handle), std::chrono::milliseconds(milliseconds));
}

void Service::result(sconce_job handle, sconce_writer out) const {
    write(out, job_in(SCONCE_JOB_SUCCEEDED, handle).result.dump());
}

void Service::material(sconce_job handle, const char* path, sconce_writer out) const {
    const Json& result = job_in(SCONCE_JOB_SUCCEEDED, handle).result;
    if (result.find("resource") == nullptr) {
        misuse("the job's operation makes no material");
    }
    write(out, rebased(result.at("resource"), to_path(result.at("directory").string()),
                       std::string(required_text(path, "path")))
                   .pretty());
}

void Service::error(sconce_job handle, sconce_diagnostic* out) const {
    const Problem& why = job_in(SCONCE_JOB_FAILED, handle).error;
    const sconce_code* known = sconce_explain(context().get(), why.code.c_str());
    write_sized(out, {.code = why.code.c_str(),
                      .message = why.message.c_str(),
                      .fix = why.fix.empty() && known != nullptr ? known->fix : why.fix.c_str(),
                      .origin = why.origin.view()});
}

void Service::cancel(sconce_job handle) {
    _jobs.cancel(job(handle));
}

void Service::retain(sconce_job handle) const {
    if (std::optional<JobFolder>& folder = job_in(SCONCE_JOB_SUCCEEDED, handle).folder) {
        folder->keep();
    }
}

void Service::free(sconce_job handle) {
    _jobs.discard(std::move(*_held.remove(handle)));
    --_held_count;
}

} // namespace sconce::authoring
