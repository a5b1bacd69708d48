/// The selection's handles: drawing them, and turning a drag into one edit.
#pragma once

#include "scene/canvas.hpp"
#include "scene/shapes.hpp"

namespace sconce::studio::scene {

class Manipulator {
public:
    explicit Manipulator(OpenScene& scene) : _scene(scene) {}

    /// Lists the handles of the leading node.
    void lay_out(const Viewpoint& view, Tool tool);
    [[nodiscard]] const Handle* at(Pixel pixel) const;
    /// `hovered` may be null.
    void draw(const Canvas& canvas, const Handle* hovered) const;

    [[nodiscard]] bool dragging() const { return _drag.has_value(); }
    void begin(const Viewpoint& view, const Handle& handle, Pixel from);
    void drag(Pixel to, bool snaps);
    /// Writes what the drag has come to, or without `keep` takes it back.
    void end(bool keep);
    void remove_vertex(size_t index);

private:
    struct Moving {
        sconce_node node{};
        sconce_pose pose;
        glm::dmat4 parent{1};
        Json shown = Json::object(); ///< The members that have been previewed.
    };

    /// All as it was at the start.
    struct Drag {
        Viewpoint view;
        Handle handle;
        Stroke stroke;
        sconce_node node{};
        glm::dmat4 world{1};
        std::vector<Moving> moving;
        NodeLight light;
        Json lights;
        Occluder occluder;
        std::string readout;
    };

    void show_motion(const Motion& motion);
    void show_flat_beam(const Beam& beam);
    void show_spatial_beam(const Beam& beam);

    OpenScene& _scene;
    sconce_node _node{};
    std::vector<NodeLight> _lights;
    std::vector<Handle> _handles;
    std::vector<Point> _contour;
    bool _closed = false;
    std::optional<Drag> _drag;
};

} // namespace sconce::studio::scene
