/// A material on a ball, in a transparent view of its own.
#pragma once

#include "inspector/material_form.hpp"

#include <sconce/cpp/handles.hpp>
#include <sconce/views.h>

namespace sconce::studio {

class MaterialPreview {
public:
    explicit MaterialPreview(Session& session) : _session(session) {}

    /// A strip as wide as the window. Dragging turns the ball, or moves its light.
    void draw(const Material& material);

private:
    void render(const Material& material, uint32_t side);
    void submit_ball() const;
    void submit_disc(bool as_effect);

    Session& _session;
    Owned<sconce_view> _view;
    Owned<sconce_material> _material;
    Owned<sconce_texture> _disc;
    std::string _text; ///< That `_material` was made from.
    std::tuple<uint64_t, uint32_t, float, float, float> _drawn{}; ///< Reloads, side, turn and time.
    std::array<float, 2> _turn{-0.5F, 0.45F};
    float _time = 0;
    std::string _trouble;
};

} // namespace sconce::studio
