#include "navigator.hpp"

#include <algorithm>
#include <cmath>

namespace sconce::tools {
namespace {

constexpr float zoom_per_notch = 1.25F;
constexpr float most_zoom = 1024;

} // namespace

void Navigator::take(const sconce_event& event) {
    if (event.type == SCONCE_EVENT_POINTER || event.type == SCONCE_EVENT_BUTTON) {
        if (_buttons_down != 0) {
            _dragged[0] += event.x - _pointer[0];
            _dragged[1] += event.y - _pointer[1];
        }
        _pointer = {event.x, event.y};
    }

    if (event.type == SCONCE_EVENT_BUTTON) {
        const uint32_t bit = 1U << (event.code % 32);
        _buttons_down = event.pressed != 0 ? _buttons_down | bit : _buttons_down & ~bit;
    } else if (event.type == SCONCE_EVENT_SCROLL) {
        _notches += event.y;
    } else if (event.type == SCONCE_EVENT_KEY && event.code == 'R' && event.pressed != 0) {
        _navigation = {};
        _dragged = {};
        _notches = 0;
        _drawn = false;
    }
}

void Navigator::slide(const sconce_views& views, sconce_view view, Point pixels) {
    // Measured over many pixels, so that rounding matters little far from the origin.
    constexpr float span = 1024;
    Point left{0, 0};
    Point right{span, 0};
    check(views.to_world(views.self, view, left.data()));
    check(views.to_world(views.self, view, right.data()));
    const float units_per_pixel = std::hypot(right[0] - left[0], right[1] - left[1]) / span;

    const Point moved{pixels[0] * units_per_pixel, pixels[1] * units_per_pixel};
    if (std::isfinite(moved[0] + moved[1])) {
        _navigation.pan[0] -= moved[0];
        _navigation.pan[1] += moved[1];
    }
}

bool Navigator::draw(Stage& stage, const sconce_views& views, sconce_view view) {
    if (_drawn) {
        const Point dragged = std::exchange(_dragged, {});
        const float notches = std::exchange(_notches, 0.0F);
        slide(views, view, dragged);

        // A camera zooms about its viewport's centre, which only the view knows. A trial frame
        // shows where the point under the pointer has gone.
        if (notches != 0) {
            Point anchor{_pointer[0] - dragged[0], _pointer[1] - dragged[1]};
            check(views.to_world(views.self, view, anchor.data()));
            _navigation.zoom = std::clamp(_navigation.zoom * std::pow(zoom_per_notch, notches),
                                          1 / most_zoom, most_zoom);

            stage.draw(view, _navigation);
            check(views.to_screen(views.self, view, anchor.data()));
            slide(views, view, {_pointer[0] - anchor[0], _pointer[1] - anchor[1]});
        }
    }

    _drawn = true;
    return stage.draw(view, _navigation);
}

} // namespace sconce::tools
