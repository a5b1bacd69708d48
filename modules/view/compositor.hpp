#pragma once

#include "camera.hpp"
#include "effects.hpp"
#include "output.hpp"
#include "queue.hpp"
#include "services.hpp"

namespace sconce::view {

/// A camera, and all that it has been given to draw.
struct Shot {
    explicit Shot(Context context) : effects(context) {}

    sconce_camera camera;
    sconce_open_view projection{};
    Placement placement;
    Queue queue;
    Effects effects;
    Output output;
    sconce_stats stats; ///< Of all the frame's cameras so far.
};

/// How a 3D camera's picture is drawn.
struct SpacePlan {
    CanvasShape shape;       ///< Of what is drawn into.
    int32_t scale = 1;       ///< Its pixels along one of the picture's.
    bool tones_early = true; ///< Whether shaders apply the tone, as each surface is drawn.
};

/// Holds a view's picture, and draws shots into it: directly, or by way of canvases.
class Compositor {
public:
    explicit Compositor(Services& services) : _services(services), _canvases(services.gpu) {}

    /// Discards the picture.
    void resize(uint32_t width, uint32_t height);
    [[nodiscard]] sconce_rect area() const { return _area; }
    void start_frame() { _canvases.start_frame(); }

    /// Gives the shot's viewport the size that it is drawn at, so call it before inputs prepare.
    SpacePlan plan_space(Shot& shot) const;
    /// `plan` matters only to a 3D camera.
    sconce_status draw(Shot& shot, const SpacePlan& plan);

    /// Transparent until something is drawn.
    sconce_image image();
    /// Whether every pixel is known to be opaque.
    [[nodiscard]] bool opaque() const { return _opaque; }

private:
    /// A canvas that still holds the light from which an area of the picture was made.
    struct KeptLight {
        sconce_image canvas{};
        CanvasShape shape;
        sconce_rect area{};
        Tone tone;
    };

    /// Returns whether the image has lost its picture, or never had one.
    bool make_image();
    void clear(const Shot& shot, bool all);
    sconce_status draw_space(Shot& shot, const SpacePlan& plan, bool over);
    sconce_status draw_surfaces(Shot& shot, sconce_image target, const SpacePlan& plan,
                                bool clears);
    sconce_status draw_apart(Shot& shot, uint32_t format, bool over);
    sconce_status draw_into(Shot& shot, Picture& picture, bool clears);
    [[nodiscard]] Copier::Copy way_home(const Shot& shot, sconce_image canvas) const;

    Services& _services;
    sconce_rect _area{};
    Owned<sconce_image> _image;
    uint32_t _drawn_generation = 0;
    bool _opaque = false;
    Canvases _canvases;
    KeptLight _kept;
};

} // namespace sconce::view
