#include "shell/trust.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/projects.hpp>

#include <algorithm>

namespace sconce::studio {
namespace {

/// With no links, and a last slash.
std::string true_folder(const std::filesystem::path& path) {
    std::error_code ignored;
    return from_path(std::filesystem::weakly_canonical(path, ignored) / "");
}

/// A `sconce.json` that cannot be read lists none, and is the project's to report.
std::vector<std::string> own_plugin_folders(const std::string& root) {
    try {
        return listed_plugin_folders(root);
    } catch (const Error&) {
        return {};
    }
}

} // namespace

Trust::Trust(Context launcher, const std::string& project)
    : _projects(launcher.require<sconce_projects>()),
      _root(root_of(project.empty() ? "." : project)), _all(PluginChoice::of(launcher)),
      _common(_all) {
    if (_root.empty()) {
        return;
    }
    for (const std::string& written : own_plugin_folders(_root)) {
        const std::string listed = true_folder(to_path(written));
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
