#include "discovery.hpp"

#include "platform.hpp"

#include <sconce/cpp/files.hpp>

#include <algorithm>

namespace sconce::core {
namespace {

namespace fs = std::filesystem;

constexpr size_t max_manifest_bytes = size_t{1} << 20;

/// Sorted, so that the start order does not depend on the file system.
std::vector<fs::path> manifests_in(Context context, const fs::path& folder) {
    std::error_code error;
    if (!folder.empty() && fs::exists(folder / "plugin.json", error)) {
        return {folder / "plugin.json"};
    }

    std::vector<fs::path> manifests;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        std::error_code ignored;
        if (fs::exists(entry->path() / "plugin.json", ignored)) {
            manifests.push_back(entry->path() / "plugin.json");
        }
    }
    if (error) {
        context.warn({.code = "PLG009",
                      .message = "this plugin folder cannot be searched: " + error.message(),
                      .origin = {.file = from_path(folder)}});
    }

    std::sort(manifests.begin(), manifests.end());
    return manifests;
}

Candidate read_candidate(Context context, const fs::path& path) {
    Candidate candidate{
        .manifest = {.path = from_path(path),
                     .name = from_path(fs::absolute(path).parent_path().filename())}};
    try {
        read_manifest(context, read_file(candidate.manifest.path, max_manifest_bytes, "PLG001"),
                      candidate.manifest);
    } catch (const Error& error) {
        candidate.fault = error.problem();
    }
    return candidate;
}

} // namespace

std::vector<Candidate> discover(Context context, std::span<const std::string> host_folders) {
    std::vector<fs::path> folders = environment_plugin_folders();
    folders.insert(folders.begin(), own_plugin_folder());
    for (const std::string& folder : host_folders) {
        folders.push_back(to_path(folder));
    }

    std::vector<Candidate> candidates;
    for (const fs::path& folder : folders) {
        for (const fs::path& path : manifests_in(context, folder)) {
            Candidate found = read_candidate(context, path);

            // A manifest that cannot be read replaces nothing but itself, found by another way.
            std::erase_if(candidates, [&](const Candidate& earlier) {
                std::error_code ignored;
                return fs::equivalent(to_path(earlier.manifest.path), path, ignored) ||
                       (!found.fault && earlier.manifest.name == found.manifest.name);
            });
            candidates.push_back(std::move(found));
        }
    }
    return candidates;
}

EntryPoint entry_point_of(const Manifest& manifest) {
    return open_plugin_library(manifest.library);
}

} // namespace sconce::core
