#include "navigator.hpp"

#include <algorithm>
#include <cmath>

namespace sconce::tools {
namespace {

constexpr float zoom_per_notch = 1.25F;
constexpr float most_zoom = 1024;
constexpr uint32_t left_button = 1U << 0;

} // namespace

void Navigator::take(const sconce_event& event) {
    if (event.type == SCONCE_EVENT_POINTER || event.type == SCONCE_EVENT_BUTTON) {
        if (_buttons_down != 0) {
            _dragged[0] += event.x - _pointer[0];
            _dragged[1] += event.y - _pointer[1];
        }
        if (_buttons_down == left_button) {
            _dragged_left[0] += event.x - _pointer[0];
            _dragged_left[1] += event.y - _pointer[1];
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
        _orbiter.reset();
        _dragged = {};
        _dragged_left = {};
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

void Navigator::move_in_2d(Stage& stage, const sconce_views& views, sconce_view view) {
    slide(views, view, _dragged);

    // A camera zooms about its viewport's centre, which only the view knows. A trial frame shows
    // where the point under the pointer has gone.
    if (_notches != 0) {
        Point anchor{_pointer[0] - _dragged[0], _pointer[1] - _dragged[1]};
        check(views.to_world(views.self, view, anchor.data()));
        _navigation.zoom = std::clamp(_navigation.zoom * std::pow(zoom_per_notch, _notches),
                                      1 / most_zoom, most_zoom);

        stage.draw(view, _navigation);
        check(views.to_screen(views.self, view, anchor.data()));
        slide(views, view, {_pointer[0] - anchor[0], _pointer[1] - anchor[1]});
    }
}

void Navigator::move_in_3d(Orbiter& orbiter, const sconce_views& views, sconce_view view) const {
    uint32_t width = 0;
    uint32_t height = 0;
    check(views.pixel_size(views.self, view, &width, &height));

    const double unit = 1.0 / height;
    orbiter.turn(unit * _dragged_left[0], unit * _dragged_left[1]);
    orbiter.slide(unit * (_dragged[0] - _dragged_left[0]), unit * (_dragged[1] - _dragged_left[1]));
    orbiter.zoom(std::pow(zoom_per_notch, _notches));
}

bool Navigator::draw(Stage& stage, const sconce_views& views, sconce_view view) {
    if (std::exchange(_drawn, true) && (_dragged != Point{} || _notches != 0)) {
        if (!_orbiter || !stage.shows_3d()) {
            _orbiter = stage.make_orbiter();
        }
        if (_orbiter) {
            move_in_3d(*_orbiter, views, view);
        } else {
            move_in_2d(stage, views, view);
        }
        _dragged = {};
        _dragged_left = {};
        _notches = 0;
    }
    return stage.draw(view, _navigation, _orbiter ? &*_orbiter : nullptr);
}

} // namespace sconce::tools
