#pragma once

#include "camera3d.hpp"
#include "effects.hpp"
#include "output.hpp"
#include "queue.hpp"
#include "resolver.hpp"

#include <sconce/cpp/context.hpp>
#include <sconce/cpp/handles.hpp>

#include <chrono>

namespace sconce::view {

/// What all views work with.
struct Services {
    explicit Services(Context with);

    [[nodiscard]] sconce_device_info describe_device() const;

    Context context;
    const sconce_device& device;
    const sconce_gpu& gpu;
    const sconce_textures& textures;
    uint32_t block_slot = 0;
    uint32_t space_slot = 0;
    uint32_t tones_slot = 0;
    uint32_t debug_slot = 0;
    Copier copier;
    Resolver resolver;
};

/// One picture, and the camera that is drawing into it.
class View {
public:
    View(Services& services, uint32_t width, uint32_t height);

    void resize(uint32_t width, uint32_t height);
    [[nodiscard]] sconce_rect area() const;

    bool lighting = true;
    uint32_t debug_display = SCONCE_DISPLAY_LIGHTING;

    void begin(sconce_view handle, const sconce_camera& camera);
    void end();
    /// Closes the view, if it is open, and draws nothing.
    void finish();

    [[nodiscard]] bool is_open() const { return _open; }
    /// Fails unless the view is open on the device that it began on.
    [[nodiscard]] const sconce_open_view& open_view() const;
    Queue& queue() { return _queue; }
    Effects& effects() { return _effects; }
    Output& output() { return _output; }

    /// By the last camera that was no overlay, or before any the default one.
    [[nodiscard]] std::array<float, 2> to_world(float x, float y) const;
    [[nodiscard]] std::array<float, 2> to_screen(float x, float y) const;
    /// The last 3D camera, or before any the default one.
    [[nodiscard]] Lens lens() const { return {_space_camera, _width, _height}; }

    [[nodiscard]] const sconce_stats& stats() const { return _stats; }

    /// Transparent until something is drawn.
    sconce_image image();
    sconce_texture texture();
    /// With straight alpha.
    void read(std::span<uint8_t> pixels);
    /// Whether every pixel is known to be opaque.
    [[nodiscard]] bool opaque() const { return _opaque; }

    void refuse_while_open(const char* what) const;

private:
    /// A canvas that still holds the light from which an area of the picture was made.
    struct KeptLight {
        sconce_image canvas{};
        CanvasShape shape;
        sconce_rect area{};
        Tone tone;
    };

    /// How a 3D camera's picture is drawn.
    struct SpacePlan {
        CanvasShape shape;       ///< Of what is drawn into.
        int32_t scale = 1;       ///< Its pixels along one of the picture's.
        bool tones_early = true; ///< Whether shaders apply the tone, as each surface is drawn.
    };

    /// Returns whether the image has lost its picture, or never had one.
    bool make_image();
    sconce_status prepare_inputs();
    void settle_display();
    SpacePlan plan_space();
    sconce_status draw(const SpacePlan& plan);
    sconce_status draw_space(const SpacePlan& plan, bool over);
    sconce_status draw_surfaces(sconce_image target, const SpacePlan& plan, bool clears);
    sconce_status draw_apart(uint32_t format, bool over);
    sconce_status draw_into(Picture& picture, bool clears);
    [[nodiscard]] Copier::Copy way_home(sconce_image canvas) const;
    [[nodiscard]] uint32_t display_for(const sconce_camera& camera) const;
    void clear(bool all);
    [[nodiscard]] std::array<float, 4> clear_color() const;

    Services& _services;
    uint32_t _width = 0;
    uint32_t _height = 0;
    Owned<sconce_image> _image;
    Owned<sconce_texture> _texture;
    uint32_t _drawn_generation = 0;
    bool _opaque = false;

    bool _open = false;
    sconce_camera _camera;
    sconce_camera _world_camera;
    sconce_camera _space_camera{.flags = SCONCE_CAMERA_3D};
    sconce_open_view _projection{};
    Placement _placement;
    Queue _queue;
    Effects _effects;
    Output _output;
    Canvases _canvases;
    KeptLight _kept;
    sconce_stats _stats;
    std::chrono::steady_clock::time_point _began;
};

} // namespace sconce::view
