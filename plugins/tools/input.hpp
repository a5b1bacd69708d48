/// What `render`, `view` and `inspect` are given: a scene, a project or a pack.
#pragma once

#include <sconce/commands.h>
#include <sconce/cpp/context.hpp>
#include <sconce/cpp/handles.hpp>
#include <sconce/packs.h>
#include <sconce/projects.h>

namespace sconce::tools {

/// Null for a file that is not meant as a pack.
Owned<sconce_pack> mount_if_pack(Context context, const std::string& path);

/// Keeps the input's pack mounted, or its project open, and then puts back what was open before.
class Input {
public:
    /// Imports a project, or checks all of a pack.
    Input(Context context, const sconce_invocation& invocation, const std::string& path,
          std::string_view command);

    /// The scene to show.
    [[nodiscard]] const std::string& scene() const { return _scene; }

private:
    struct Visit {
        const sconce_projects* projects = nullptr; ///< Null until a project has been opened.
        std::string former_root;

        Visit() = default;
        Visit(const Visit&) = delete;
        Visit& operator=(const Visit&) = delete;
        ~Visit();
    };

    std::string _scene;
    Owned<sconce_pack> _pack;
    Visit _visit;
};

} // namespace sconce::tools
