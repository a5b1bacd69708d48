#pragma once

#include "model_display.hpp"
#include "orbiter.hpp"

#include <sconce/assets.h>
#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/play.hpp>

namespace sconce::tools {

/// A loaded scene or model, and the camera that was asked for. It needs no device until it draws.
class Stage {
public:
    /// Fails where the scene cannot be read at all, or has no such node. With `plays`, a model
    /// plays its first animation unless the options name another.
    Stage(Context context, const std::string& path, const PictureOptions& options, bool plays);

    /// From now on a copy is played, whenever some plugin has logic for the scene.
    void run_logic();
    void take(const sconce_event& event);

    /// While logic runs, time only goes forward.
    void set_time(double seconds);
    /// Swaps in the files that have changed. From then on, every active camera stands in for a
    /// chosen one that has gone. A game starts again.
    void reload(const sconce_assets& assets);

    /// Fails only where the chosen node is no camera. After any other fault, which has been
    /// reported, the view holds what could be drawn and the result is false.
    /// `orbiter` may be null, and otherwise moves the first 3D camera.
    bool draw(sconce_view view, sconce_scene_draw navigation = {},
              const Orbiter* orbiter = nullptr);

    /// Whether the last frame had a 3D camera.
    [[nodiscard]] bool shows_3d() const { return _first_3d.has_value(); }
    /// One that starts from the first such camera, if any.
    [[nodiscard]] std::optional<Orbiter> make_orbiter() const;

private:
    [[nodiscard]] sconce_scene shown() const { return _play ? _play->scene() : _scene.get(); }
    /// Starts the logic, if it is wanted, and looks for the chosen camera.
    void start();
    void adjust(sconce_camera& camera);
    /// How far ahead of a camera lies what it shows.
    [[nodiscard]] double distance_of_subject(const sconce_camera& camera) const;

    Context _context;
    const sconce_scenes& _scenes;
    const sconce_views& _views;
    std::optional<ModelDisplay> _model;
    Owned<sconce_scene> _scene;
    std::optional<Play> _play;
    bool _runs_logic = false;
    double _time = 0;
    std::optional<std::string> _camera_name;
    sconce_node _camera{};
    bool _reloaded = false;
    bool _measured = false;

    // Of the frame that is being drawn, or the last:
    double _aspect = 1;
    const Orbiter* _orbiter = nullptr;
    std::optional<sconce_camera> _first_3d; ///< Before the orbiter moves it.
    double _radius = 0;                     ///< Of a framed model's orbit.
};

/// A view of that size with the debug display that was asked for.
Owned<sconce_view> make_view(const sconce_views& views, const PictureOptions& options);

} // namespace sconce::tools
