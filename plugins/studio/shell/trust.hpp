#pragma once

#include "session/private_context.hpp"

namespace sconce::studio {

/// Keeps the plugins of the project that the launcher has trusted out of every other project.
class Trust {
public:
    /// `project` is as the command line names it, or empty.
    Trust(Context launcher, const std::string& project);

    /// All of the launcher's for a path that lies in no project.
    [[nodiscard]] PluginChoice plugins_for(const std::string& project) const;

private:
    /// Empty where it lies in none.
    [[nodiscard]] std::string root_of(const std::string& path) const;

    const sconce_projects& _projects;
    std::string _root;
    PluginChoice _all;
    PluginChoice _common;
};

} // namespace sconce::studio
