/// What the viewport shows of things that have no picture: lights, cameras, occluders and the
/// selection.
#pragma once

#include "scene/canvas.hpp"
#include "scene/marker_index.hpp"
#include "scene/shapes.hpp"

namespace sconce::studio::scene {

class Markers {
public:
    explicit Markers(OpenScene& scene) : _scene(scene) {}

    /// Lights that are left out are marked even without `all`.
    void draw(const Canvas& canvas, bool all);
    void outline_selection(const Canvas& canvas);

    /// Of those that were last drawn: the icons at a pixel, and then the contours.
    [[nodiscard]] std::vector<sconce_node> at(Pixel pixel) const;
    [[nodiscard]] std::vector<sconce_node> within(Pixel corner, Pixel opposite) const;
    /// The balls that the last `draw` tested.
    [[nodiscard]] size_t work() const { return _work; }

private:
    struct Drawn {
        sconce_node node{};
        Handle shape;
    };

    /// A 3D selection's bounds, which then move with its node.
    struct Box {
        sconce_node node{};
        Bounds bounds{};
        glm::dmat4 from_world{1};
    };

    void index(bool spatial);
    void draw_icon(const Canvas& canvas, sconce_node node, Point place, const char* glyph,
                   ImU32 tint, const char* fault);
    void draw_lights(const Canvas& canvas, const Outline::Row& row, bool all);
    void draw_contour(const Canvas& canvas, sconce_node node);
    void outline_boxes(const Canvas& canvas);
    void outline_camera(const Canvas& canvas, sconce_node node) const;

    OpenScene& _scene;
    MarkerIndex _index;
    std::pair<uint64_t, bool> _indexed{}; ///< The scene's revision, and whether for 3D.
    std::vector<Drawn> _drawn;
    std::pair<ImVec2, std::string> _hovered; ///< The tag of the icon under the pointer.
    std::vector<Box> _boxes;
    std::vector<uint64_t> _boxed; ///< The revision, and then the nodes.
    size_t _work = 0;
};

/// Why a light is left out, or null.
const char* fault_of(const sconce_light_report* report);

} // namespace sconce::studio::scene
