#pragma once

#include "project.hpp"

#include <sconce/commands.h>
#include <sconce/cpp/plugin.hpp>

namespace sconce::project {

/// Fails where `path` is not in a project.
Folder require_project(const std::string& path);

/// `new`, `import`, `assets` and `export`. They leave the open project as it is.
class Commands : public Provider {
public:
    /// `open` is the project that answers for its files, which an export replaces while it runs.
    Commands(Context context, Captures& captures, std::unique_ptr<Project>& open);

private:
    void start(const sconce_invocation* invocation);
    void import(const sconce_invocation* invocation);
    void list(const sconce_invocation* invocation);
    void ship(const sconce_invocation* invocation);

    Captures& _captures;
    std::unique_ptr<Project>& _open;
    std::array<sconce_command, 4> _tables;
};

} // namespace sconce::project
