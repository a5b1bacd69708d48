/// The picture of a scene that is being edited, and what the pointer does in it.
#pragma once

#include "scene/manipulator.hpp"
#include "scene/markers.hpp"
#include "scene/screen.hpp"

namespace sconce::studio::scene {

class Viewport {
public:
    Viewport(OpenScene& scene, Screen& screen)
        : _scene(scene), _screen(screen), _markers(scene), _handles(scene) {}

    /// Fills the present window.
    void draw();
    /// The selection, or with none the whole scene.
    void frame();
    void set_spatial(bool spatial);
    /// Where a new node goes.
    [[nodiscard]] Point middle() const { return place_at(view.size / 2.0); }
    [[nodiscard]] bool busy() const { return _press.has_value(); }
    [[nodiscard]] size_t work() const { return _markers.work(); }

    Viewpoint view;
    Tool tool = Tool::move;
    Display display = Display::lit;
    bool shows_grid = true;
    bool shows_markers = true;
    bool snaps = false;

private:
    /// How far the pointer goes before a click is a drag.
    static constexpr float drag_threshold = 4;

    /// A button that went down in the viewport, and is still held.
    struct Press {
        enum class Use : uint8_t { undecided, handle, marquee, pan, orbit, spent };

        int button = 0;
        Pixel at{0};
        Use use = Use::undecided;
    };

    struct Hit {
        sconce_node node{};
        uint32_t slot = 0;
        Point point{0};
    };

    void start_from_camera();
    void follow_pointer(const Canvas& canvas);
    void press(Pixel pixel, int button);
    void decide();
    void release(Pixel pixel);
    void follow_keys();

    [[nodiscard]] std::optional<Hit> mesh_at(Pixel pixel) const;
    [[nodiscard]] std::vector<sconce_node> flat_nodes_in(Pixel corner, Pixel opposite) const;
    /// What a material would be dropped on. Its node is null where there is nothing.
    [[nodiscard]] Hit surface_at(Pixel pixel) const;
    /// From the top down. An instanced node gives the one that brings it.
    [[nodiscard]] std::vector<sconce_node> nodes_at(Pixel pixel) const;
    [[nodiscard]] std::vector<sconce_node> written(const std::vector<sconce_node>& nodes) const;
    [[nodiscard]] Point place_at(Pixel pixel) const;
    void click(Pixel pixel);
    void select_within(Pixel corner, Pixel opposite);
    void take_drop(const Canvas& canvas);
    void draw_overlays(const Canvas& canvas);

    OpenScene& _scene;
    Screen& _screen;
    Markers _markers;
    Manipulator _handles;
    std::optional<Press> _press;
    Pixel _pointer{0};
    Pixel _clicked_at{-1};
    Pixel _menu_at{0};
    bool _started = false;
    std::array<bool, 2> _placed{}; ///< Whether the 2D and the 3D camera have had a first place.
};

} // namespace sconce::studio::scene
