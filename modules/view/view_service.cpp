#include "view_service.hpp"

#include <sconce/cpp/names.hpp>
#include <sconce/cpp/sized.hpp>

#include <fmt/core.h>

namespace sconce::view {
namespace {

constexpr std::array<std::string_view, 3> display_names = {"lighting", "normals", "shadows"};
constexpr std::array<uint32_t, 3> displays = {SCONCE_DISPLAY_LIGHTING, SCONCE_DISPLAY_NORMALS,
                                              SCONCE_DISPLAY_SHADOWS};

} // namespace

ViewService::ViewService(Context context)
    : Provider(context), _services(context), _presenter(_services.gpu),
      _views_table{.self = this,
                   .create = method<&ViewService::create>,
                   .destroy = method<&ViewService::destroy>,
                   .resize = method<&ViewService::resize>,
                   .pixel_size = method<&ViewService::pixel_size>,
                   .begin = method<&ViewService::begin>,
                   .add_effect = method<&ViewService::add_effect>,
                   .set_output = method<&ViewService::set_output>,
                   .end = method<&ViewService::end>,
                   .present = method<&ViewService::present>,
                   .read = method<&ViewService::read>,
                   .texture = method<&ViewService::texture>,
                   .to_world = method<&ViewService::to_world>,
                   .to_screen = method<&ViewService::to_screen>,
                   .to_ray = method<&ViewService::to_ray>,
                   .project = method<&ViewService::project>,
                   .set_lighting = method<&ViewService::set_lighting>,
                   .get_lighting = method<&ViewService::get_lighting>,
                   .set_debug = method<&ViewService::set_debug>,
                   .get_debug = method<&ViewService::get_debug>,
                   .stats = method<&ViewService::stats>},
      _queue_table{.self = this,
                   .open_view = method<&ViewService::open_view>,
                   .enqueue = method<&ViewService::enqueue>},
      _reloader{.self = this, .busy = is_any_open} {
    context.provide(_views_table);
    context.provide(_queue_table);
    context.contribute(_reloader);
}

uint32_t ViewService::is_any_open(void* self) {
    bool any = false;
    static_cast<ViewService*>(self)->_views.each(
        [&any](sconce_view, const View& view) { any = any || view.is_open(); });
    return any ? 1 : 0;
}

void ViewService::create(uint32_t width, uint32_t height, sconce_view* out) {
    sconce_view& result = required(out, "out");
    result = _views.add({_services, width, height});
}

void ViewService::destroy(sconce_view view) {
    _views[view].finish();
    _views[view].output().forget(context());
    context().each<sconce_view_input>([&](const sconce_view_input& input) {
        if (input.forget != nullptr) {
            input.forget(input.self, view);
        }
    });
    _views.remove(view);
}

void ViewService::resize(sconce_view view, uint32_t width, uint32_t height) {
    _views[view].resize(width, height);
}

void ViewService::pixel_size(sconce_view view, uint32_t* width, uint32_t* height) const {
    const sconce_rect area = _views[view].area();
    required(width, "width") = area.width;
    required(height, "height") = area.height;
}

void ViewService::begin(sconce_view view, const sconce_camera* camera) {
    _views[view].begin(view, read_optional(camera, "camera"));
}

void ViewService::add_effect(sconce_view view, sconce_material effect,
                             const sconce_named_value* values, size_t value_count) {
    (void)_views[view].open_view();
    _views[view].effects().add(
        effect, {value_count > 0 ? &required(values, "values") : nullptr, value_count});
}

void ViewService::set_output(sconce_view view, const sconce_output* output) {
    (void)_views[view].open_view();
    _views[view].output().set(read_optional(output, "output"));
}

void ViewService::end(sconce_view view) {
    _views[view].end();
}

void ViewService::present(sconce_view view, uint32_t gl_framebuffer) {
    _views[view].refuse_while_open("be presented");
    _presenter.present(_views[view], gl_framebuffer);
}

void ViewService::read(sconce_view view, void* pixels, size_t size) {
    _views[view].read({static_cast<uint8_t*>(pixels), size});
}

void ViewService::texture(sconce_view view, sconce_texture* out) {
    required(out, "out") = _views[view].texture();
}

void ViewService::to_world(sconce_view view, float* point) const {
    required(point, "point");
    const auto world = _views[view].to_world(point[0], point[1]);
    std::copy(world.begin(), world.end(), point);
}

void ViewService::to_screen(sconce_view view, float* point) const {
    required(point, "point");
    const auto screen = _views[view].to_screen(point[0], point[1]);
    std::copy(screen.begin(), screen.end(), point);
}

void ViewService::to_ray(sconce_view view, const float* point, float* origin,
                         float* direction) const {
    required(point, "point");
    const Ray ray = _views[view].lens().ray(point[0], point[1]);
    std::copy(ray.origin.begin(), ray.origin.end(), &required(origin, "origin"));
    std::copy(ray.direction.begin(), ray.direction.end(), &required(direction, "direction"));
}

void ViewService::project(sconce_view view, float* point) const {
    required(point, "point");
    const auto screen = _views[view].lens().project({point[0], point[1], point[2]});
    std::copy(screen.begin(), screen.end(), point);
}

void ViewService::set_lighting(sconce_view view, uint32_t on) {
    _views[view].lighting = on != 0;
}

void ViewService::get_lighting(sconce_view view, uint32_t* on) const {
    required(on, "on") = _views[view].lighting ? 1 : 0;
}

void ViewService::set_debug(sconce_view view, const char* display) {
    const auto* found =
        std::find(display_names.begin(), display_names.end(), required_text(display, "display"));
    if (found == display_names.end()) {
        fail({.code = "GPU022",
              .message = fmt::format("there is no display '{}'", display),
              .fix = suggest_name(display, display_names)});
    }
    _views[view].debug_display = displays[found - display_names.begin()];
}

void ViewService::get_debug(sconce_view view, const char** display) const {
    const auto* found = std::find(displays.begin(), displays.end(), _views[view].debug_display);
    required(display, "display") = display_names[found - displays.begin()].data();
}

void ViewService::stats(sconce_view view, sconce_stats* out) const {
    write_sized(out, _views[view].stats());
}

void ViewService::open_view(sconce_view view, const sconce_open_view** out) const {
    required(out, "out") = &_views[view].open_view();
}

void ViewService::enqueue(sconce_view view, int32_t order, const sconce_drawer* drawer,
                          uint32_t item) {
    if (required(drawer, "drawer").draw == nullptr) {
        misuse("the drawer has no 'draw' function");
    }
    (void)_views[view].open_view();
    _views[view].queue().add(order, drawer, item);
}

} // namespace sconce::view
