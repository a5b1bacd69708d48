#include "shell/trust.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/writer.hpp>

#include <algorithm>

namespace sconce::studio {
namespace {

/// With no links, and a last slash.
std::string true_folder(const std::filesystem::path& path) {
    std::error_code ignored;
    return from_path(std::filesystem::weakly_canonical(path, ignored) / "");
}

/// A `sconce.json` that cannot be read lists none, and is the project's to report.
std::vector<std::string> listed_plugin_folders(const std::string& root) {
    std::vector<std::string> folders;
    try {
        const Json manifest =
            Json::parse(read_file(root + "/sconce.json", Json::max_bytes, "AST020"), {}, "AST020");
        if (const Json* listed = manifest.find("plugins")) {
            for (const Json& entry : listed->items()) {
                std::string written = entry.string();
                std::ranges::replace(written, '\\', '/');
                folders.push_back(true_folder(to_path(root) / to_path(written)));
            }
        }
    } catch (const Error&) {
        return {};
    }
    return folders;
}

} // namespace

Trust::Trust(Context launcher, const std::string& project)
    : _projects(launcher.require<sconce_projects>()),
      _root(root_of(project.empty() ? "." : project)), _all(PluginChoice::of(launcher)),
      _common(_all) {
    if (_root.empty()) {
        return;
    }
    for (const std::string& listed : listed_plugin_folders(_root)) {
        // A plugin's own folder may be a link, which leads out of the listed one.
        std::erase_if(_common.folders, [&](const std::string& folder) {
            return true_folder(to_path(folder)).starts_with(listed) ||
                   true_folder(to_path(folder).parent_path()) == listed;
        });
    }
}

std::string Trust::root_of(const std::string& path) const {
    std::string root;
    return _projects.find(_projects.self, path.c_str(), append_to(root)) == SCONCE_OK ? root : "";
}

PluginChoice Trust::plugins_for(const std::string& project) const {
    const std::string root = project.empty() ? "" : root_of(project);
    return root.empty() || root == _root ? _all : _common;
}

} // namespace sconce::studio
