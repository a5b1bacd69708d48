#pragma once

#include "session/session.hpp"
#include "shell/project_chooser.hpp"

namespace sconce::studio {

class Input;

/// All that the window shows: the start screen, or a project.
class Shell {
public:
    /// Without `remembers`, the user's preferences are neither read nor written.
    /// `suits` says whether `plugins` are the ones for a project.
    Shell(PrivateContext& context, const PluginChoice& plugins, Frames& frames, bool remembers,
          std::function<bool(const std::string& project)> suits);
    Shell(const Shell&) = delete;
    Shell& operator=(const Shell&) = delete;
    ~Shell();

    /// In place of any that is open. Throws where `path` lies in no project. Not during a frame.
    void open_project(const std::string& path);
    /// Asks about unsaved work first. The empty path closes the project.
    void go_to(const std::string& path);
    /// Runs between frames.
    void tick();
    void draw(const Input& input);

    [[nodiscard]] std::string title() const;
    /// False while a project is being opened.
    [[nodiscard]] bool ready() const;
    [[nodiscard]] bool ended() const { return _ended || !_successor.empty(); }
    /// The project for which it has ended, since that needs other plugins; or empty.
    [[nodiscard]] const std::string& successor() const { return _successor; }
    /// Those that stand, but for refusals.
    [[nodiscard]] std::vector<Problem> problems();

private:
    struct Project;

    void close_project();
    void draw_project(const Input& input, float top);
    void draw_opening();

    PrivateContext& _context;
    const PluginChoice& _plugins;
    Frames& _frames;
    std::function<bool(const std::string&)> _suits;
    Preferences _preferences;
    ProjectChooser _chooser;
    std::unique_ptr<Project> _project;
    std::optional<std::string> _next; ///< The project to open after this frame.
    std::string _successor;
    bool _ended = false;
};

} // namespace sconce::studio
