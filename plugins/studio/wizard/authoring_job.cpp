#include "wizard/authoring_job.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/documents.h>

namespace sconce::studio::wizard {
namespace {

using State = sconce::Job::State;

void save_new(Context context, const std::string& path, const std::string& text) {
    const auto& documents = context.require<sconce_documents>();
    const auto document = own(documents, documents.open, documents.close, path.c_str());
    sconce_document_info info;
    check(documents.describe(documents.self, document, &info));
    if ((info.state & SCONCE_DOCUMENT_ABSENT) == 0) {
        fail({.code = "AUT012",
              .message = "the file exists, and a new material would lose what it holds",
              .fix = "Give another name.",
              .origin = {.file = path}});
    }

    const sconce_edit whole{.pointer = "", .value = text.c_str()};
    check(documents.edit(documents.self, document, &whole, 1, sizeof whole, 0));
    check(documents.save(documents.self, document, 0));
}

} // namespace

bool AuthoringJob::poll() {
    if (!_result && _job.state() == State::succeeded) {
        _result = _job.result();
    } else if (!_error && _job.state() == State::failed) {
        _error = _job.error();
    }
    return _result || _error;
}

void publish_material(Job& job, const Json& made, const std::string& path) {
    constexpr std::chrono::milliseconds patience(20);
    const std::string images = from_path(to_path(path).replace_extension(".textures"));
    const sconce::Job copy(job.context(), Json::object({{"operation", "portable"},
                                                        {"resource", made.at("resource")},
                                                        {"baseDirectory", made.at("directory")},
                                                        {"destinationDirectory", images},
                                                        {"publication", path}}));
    while (copy.wait(patience) <= State::running && !job.cancelled()) {
        const auto [done, total] = copy.progress();
        job.advance(done, total);
    }

    if (job.cancelled()) {
        fail({.code = "AUT011", .message = "the job was stopped", .status = SCONCE_FAILED});
    }
    if (copy.state() == State::failed) {
        fail(copy.error());
    }
    save_new(job.context(), path, copy.material(path));
    copy.retain();
}

} // namespace sconce::studio::wizard
