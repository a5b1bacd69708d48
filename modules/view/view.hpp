#pragma once

#include "camera3d.hpp"
#include "compositor.hpp"

#include <sconce/cpp/context.hpp>
#include <sconce/cpp/handles.hpp>

#include <chrono>

namespace sconce::view {

/// One picture, and the camera that is drawing into it.
class View {
public:
    View(Services& services, uint32_t width, uint32_t height);

    void resize(uint32_t width, uint32_t height);
    [[nodiscard]] sconce_rect area() const { return _compositor.area(); }

    bool lighting = true;
    uint32_t debug_display = SCONCE_DISPLAY_LIGHTING;

    void begin(sconce_view handle, const sconce_camera& camera);
    void end();
    /// Closes the view, if it is open, and draws nothing.
    void finish();

    [[nodiscard]] bool is_open() const { return _open; }
    /// Fails unless the view is open on the device that it began on.
    [[nodiscard]] const sconce_open_view& open_view() const;
    Queue& queue() { return _shot.queue; }
    Effects& effects() { return _shot.effects; }
    Output& output() { return _shot.output; }

    /// By the last camera that was no overlay, or before any the default one.
    [[nodiscard]] std::array<float, 2> to_world(float x, float y) const;
    [[nodiscard]] std::array<float, 2> to_screen(float x, float y) const;
    /// The last 3D camera, or before any the default one.
    [[nodiscard]] Lens lens() const { return {_space_camera, _width, _height}; }

    [[nodiscard]] const sconce_stats& stats() const { return _shot.stats; }

    /// Transparent until something is drawn.
    sconce_image image() { return _compositor.image(); }
    sconce_texture texture();
    /// With straight alpha.
    void read(std::span<uint8_t> pixels);
    /// Whether every pixel is known to be opaque.
    [[nodiscard]] bool opaque() const { return _compositor.opaque(); }

    void refuse_while_open(const char* what) const;

private:
    sconce_status prepare_inputs();
    void settle_display();
    [[nodiscard]] uint32_t display_for(const sconce_camera& camera) const;

    Services& _services;
    uint32_t _width = 0;
    uint32_t _height = 0;
    Compositor _compositor;
    Owned<sconce_texture> _texture;

    bool _open = false;
    Shot _shot;
    sconce_camera _world_camera;
    sconce_camera _space_camera{.flags = SCONCE_CAMERA_3D};
    std::chrono::steady_clock::time_point _began;
};

} // namespace sconce::view
