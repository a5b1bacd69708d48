// Discovery in the static library, which has this file in place of discovery.cpp and platform.cpp.
#include "discovery.hpp"

#include <sconce/linked.h>

namespace sconce::core {

std::vector<Candidate> discover(Context context, std::span<const std::string> host_folders) {
    for (const std::string& folder : host_folders) {
        context.warn({.code = "PLG009",
                      .message = "this plugin folder is not searched: Sconce is linked statically",
                      .fix = "Link its plugins in with sconce_link_static(), or use libsconce.so.",
                      .origin = {.file = folder}});
    }

    std::vector<Candidate> candidates;
    for (const auto* linked = sconce_linked_plugins; *linked != nullptr; ++linked) {
        Candidate& candidate = candidates.emplace_back(
            Candidate{.manifest = {.path = "plugin.json", .linked_entry = (*linked)->entry}});
        try {
            read_manifest(context, (*linked)->manifest, candidate.manifest);
        } catch (const Error& error) {
            candidate.fault = error.problem();
        }
    }
    return candidates;
}

EntryPoint entry_point_of(const Manifest& manifest) {
    return manifest.linked_entry;
}

} // namespace sconce::core
