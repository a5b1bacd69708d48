#pragma once

#include "session/session.hpp"

namespace sconce::studio {

class Input;

/// All that the window shows: the start screen, or a project.
class Shell {
public:
    Shell(PrivateContext& context, const PluginChoice& plugins, Frames& frames);
    Shell(const Shell&) = delete;
    Shell& operator=(const Shell&) = delete;
    ~Shell();

    /// In place of any that is open. Throws where `path` lies in no project. Not during a frame.
    void open_project(const std::string& path);
    /// Runs between frames.
    void tick();
    void draw(const Input& input);

    [[nodiscard]] std::string title() const;
    /// False while a project is being opened.
    [[nodiscard]] bool ready() const;
    [[nodiscard]] bool ended() const { return _ended; }
    /// Those that stand, but for refusals.
    [[nodiscard]] std::vector<Problem> problems();

private:
    struct Project;

    void draw_project(const Input& input);

    PrivateContext& _context;
    const PluginChoice& _plugins;
    Frames& _frames;
    std::unique_ptr<Project> _project;
    bool _ended = false;
};

} // namespace sconce::studio
