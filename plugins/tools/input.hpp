/// What `render`, `view` and `inspect` are given: a scene, a project or a pack.
#pragma once

#include <sconce/commands.h>
#include <sconce/cpp/projects.hpp>

#include <optional>

namespace sconce::tools {

/// By its start or its name, so that one whose start is damaged is called a damaged pack.
bool is_pack(Context context, const std::string& path);

/// Keeps the input's pack mounted, or its project open.
class Input {
public:
    /// Imports a project, or checks all of a pack.
    Input(Context context, const sconce_invocation& invocation, const std::string& path,
          std::string_view command);

    /// The scene to show.
    [[nodiscard]] const std::string& scene() const { return _scene; }

private:
    std::string _scene;
    std::optional<MountedPack> _pack;
    std::optional<OpenProject> _project;
};

} // namespace sconce::tools
