#pragma once

#include "manifest.hpp"

#include <optional>

namespace sconce::core {

/// A plugin that was found, whether or not it can start.
struct Candidate {
    Manifest manifest;
    std::optional<Problem> fault; ///< What is wrong with its manifest.
};

/// Reads the manifests in the install's folder, `SCONCE_PLUGIN_PATH` and `host_folders`. A folder
/// is a plugin's own, or holds plugins' folders. A later plugin replaces one of the same name.
std::vector<Candidate> discover(Context context, std::span<const std::string> host_folders);

/// Fails with the cause.
EntryPoint entry_point_of(const Manifest& manifest);

} // namespace sconce::core
