#pragma once

#include "service.hpp"

#include <sconce/commands.h>

namespace sconce::authoring {

/// `sconce material ...`
class Commands : public Provider {
public:
    Commands(Context context, Service& service);

private:
    void job(const sconce_invocation* invocation) const;
    void from_textures(const sconce_invocation* invocation) const;
    void from_model(const sconce_invocation* invocation) const;
    void from_preset(const sconce_invocation* invocation) const;

    /// Runs a job until it has succeeded, and reports what it has to say.
    [[nodiscard]] Owned<sconce_job> run(const sconce_invocation& invocation, Json request,
                                        const std::filesystem::path& folder) const;
    [[nodiscard]] const Json& result_of(sconce_job job) const { return _service.job(job).result; }
    /// Saves the material that a job has made, with its images in a folder beside it.
    void publish(const sconce_invocation& invocation, const Json& made,
                 const std::string& output) const;

    Service& _service;
    std::array<sconce_command, 4> _tables;
};

} // namespace sconce::authoring
