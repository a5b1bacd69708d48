#pragma once

#include <sconce/assets.h>
#include <sconce/cpp/plugin.hpp>

#include <map>

namespace sconce::tools {

/// Fails if `output` is the file `source`, by any spelling or link.
void refuse_to_overwrite(const std::string& source, const std::string& output);

/// Learns which files a scene reads, by being an asset source that is asked first and answers
/// nothing.
class SourceFiles : public Provider {
public:
    using Provider::Provider;
    using Kinds = std::map<std::string, std::string>; ///< Of assets, by their paths.

    sconce_asset_source table();

    /// The files that are asked for while it lives.
    class Recording {
    public:
        explicit Recording(SourceFiles& files);
        Recording(const Recording&) = delete;
        Recording& operator=(const Recording&) = delete;
        ~Recording();

        /// Fails if `output` is one of them, or is named by a scene or material among them.
        void protect_from(const std::string& output) const;

    private:
        SourceFiles& _files;
        Kinds _kinds;
    };

private:
    static sconce_status note(void* self, const sconce_asset_request* request, sconce_writer out);

    Kinds* _recorded = nullptr;
};

} // namespace sconce::tools
