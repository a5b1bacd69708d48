#pragma once

#include "session/session.hpp"

namespace sconce::studio {

/// Makes, copies, moves and removes assets: asks what the commands need, and then runs them.
class FileWork {
public:
    /// `made` is told of each asset that has got a new path, once that is in the index.
    FileWork(Session& session, std::function<void(const Asset&)> made)
        : _session(session), _made(std::move(made)) {}

    struct Blueprint {
        std::string title;     ///< "New shader"
        std::string stem;      ///< The name that is offered.
        std::string extension; ///< With its dot.
        std::string command = "asset new";
        std::string path_argument = "file";
        Json arguments = Json::object();
    };

    void ask_to_create(const std::string& folder, const Blueprint& blueprint);
    void ask_to_rename(const Asset& asset);
    void ask_to_remove(const Asset& asset);
    void move(const std::string& from, const std::string& to);
    /// Each gets a name that is free in `folder`.
    void copy(const std::vector<std::string>& paths, const std::string& folder);
    /// Makes it the project's first scene.
    void start_with(const Asset& scene);

    void draw_dialogs();

    /// Whether it is a file or a folder of the project's, other than `assets/` itself.
    [[nodiscard]] static bool can_change(const Asset* asset);

private:
    struct Naming {
        std::string title;
        std::string folder;
        std::string stem;
        std::string extension;
        std::string unchanged; ///< The path of what is being renamed.
        std::function<void(const std::string& path)> then;
        bool open = false;
    };

    void draw_naming();
    void draw_removal();
    /// Returns the paths and kinds of those that were closed.
    std::vector<std::pair<std::string, std::string>> close_tabs_in(const std::string& path);
    void announce(const std::string& path, bool open);

    Session& _session;
    std::function<void(const Asset&)> _made;
    Naming _naming;
    std::string _removal;
    std::vector<std::string> _users; ///< Of what is to be removed.
    bool _removal_open = false;
};

} // namespace sconce::studio
