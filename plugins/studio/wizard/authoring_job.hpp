/// The wizard's side of the `authoring` service.
#pragma once

#include "session/worker.hpp"

#include <sconce/cpp/authoring.hpp>

#include <optional>

namespace sconce::studio::wizard {

/// Keeps what it has ended with, so that a worker can read that. Its files last as long as it does.
class AuthoringJob {
public:
    AuthoringJob(Context context, const Json& request) : _job(context, request) {}

    /// Returns whether it has ended.
    bool poll();
    /// Once it has ended, it has one of these two.
    [[nodiscard]] const std::optional<Json>& result() const { return _result; }
    [[nodiscard]] const std::optional<Problem>& error() const { return _error; }

private:
    sconce::Job _job;
    std::optional<Json> _result;
    std::optional<Problem> _error;
};

/// Copies the images of a job's result into a folder beside `path`, and then saves the material
/// there as a new file, through its document.
void publish_material(Job& job, const Json& made, const std::string& path);

} // namespace sconce::studio::wizard
