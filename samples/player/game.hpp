#pragma once

#include <sconce/cpp/json.hpp>
#include <sconce/cpp/play.hpp>
#include <sconce/cpp/projects.hpp>
#include <sconce/sconce.hpp>

namespace sconce::player {

/// An export's game.json.
struct Settings {
    explicit Settings(const std::string& path);

    std::string title;
    Size size;                          ///< The picture that the game was made for.
    std::vector<std::string> without;   ///< Plugins that the player has and the game does not.
    std::vector<std::string> libraries; ///< In lib/, each after those that it needs.
};

/// Plays a pack's scene in a window.
class Game {
public:
    Game(const Settings& settings, const std::string& pack);

    /// Takes the input, plays on to `now`, which is in seconds on any clock, and draws. Returns
    /// false if there was nothing to draw into; the game then stands still.
    bool show_frame(double now);
    /// Whether the user has asked to close the window.
    [[nodiscard]] bool closed() const { return _closed; }

private:
    Size _size;
    Renderer _renderer;
    MountedPack _pack;
    Window _window;
    Scene _scene;
    Play _play;
    View _view;
    std::optional<double> _last_frame;
    bool _closed = false;
};

/// Says on standard error why the exception that is being handled was thrown, unless Sconce has.
void explain_exception() noexcept;

} // namespace sconce::player
