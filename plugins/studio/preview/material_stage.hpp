/// A material on a sprite, or on a shape that can be turned.
#pragma once

#include "preview/preview_view.hpp"

#include <sconce/sconce3d.hpp>

namespace sconce::studio {

class MaterialStage {
public:
    explicit MaterialStage(Session& session) : _session(session), _view(session) {}

    void show(Owned<sconce_material> material, bool mesh);
    /// Says why there is no material, until the next `show`.
    void refuse(std::string cause);
    void advance(float seconds) { _time += seconds; }
    [[nodiscard]] bool is_mesh() const { return _is_mesh; }

    /// A row of buttons, as wide as `shapes_width`.
    void choose_shape(std::string_view name);
    static float shapes_width();
    /// With `takes_textures`, one that is dropped on it becomes the surface's picture.
    void draw(std::string_view name, ImVec2 size, bool takes_textures = false);

private:
    void paint_sprite(const View& view, ImVec2 size);
    void paint_mesh(const View& view, ImVec2 size);

    Session& _session;
    PreviewView _view;
    Owned<sconce_material> _material;
    bool _is_mesh = false;
    std::string _refusal = "there is no material yet";
    std::optional<Texture> _picture;
    bool _dropped = false; ///< `_picture` is the user's.
    size_t _shape = 0;
    std::optional<Mesh> _mesh;
    Orbit _orbit;
    float _time = 0;
    uint64_t _revision = 0;
};

} // namespace sconce::studio
