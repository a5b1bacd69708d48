#include "view.hpp"

#include <sconce/cpp/drawing.hpp>
#include <sconce/cpp/pixels.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace sconce::view {
namespace {

constexpr std::array<float, 4> transparent{};

bool contains(const sconce_rect& outer, const sconce_rect& inner) {
    return inner.x >= outer.x && inner.y >= outer.y &&
           inner.x + inner.width <= outer.x + outer.width &&
           inner.y + inner.height <= outer.y + outer.height;
}

} // namespace

Services::Services(Context with)
    : context(with), device(with.require<sconce_device>()), gpu(with.require<sconce_gpu>()),
      textures(with.require<sconce_textures>()), block_slot(slot_of(gpu, "SconceView")),
      space_slot(slot_of(gpu, "SconceCamera3D")), tones_slot(slot_of(gpu, "sconce_tones_early")),
      debug_slot(slot_of(gpu, "sconce_any_debug")), copier(gpu), resolver(gpu) {}

sconce_device_info Services::describe_device() const {
    sconce_device_info info;
    check(device.describe(device.self, &info));
    return info;
}

View::View(Services& services, uint32_t width, uint32_t height)
    : _services(services), _effects(services.context), _canvases(services.gpu) {
    resize(width, height);
}

void View::refuse_while_open(const char* what) const {
    if (_open) {
        misuse(fmt::format("a view cannot {} between its begin and its end", what));
    }
}

void View::resize(uint32_t width, uint32_t height) {
    refuse_while_open("be resized");
    if (width == 0 || height == 0 || uint64_t{width} * height > SCONCE_MAX_IMAGE_BYTES / 4) {
        fail({.code = "GPU020",
              .message = fmt::format("a view cannot be {} x {} pixels", width, height),
              .status = width == 0 || height == 0 ? SCONCE_INVALID : SCONCE_TOO_LARGE});
    }
    if (width == _width && height == _height) {
        return;
    }

    _texture = {};
    _image = {};
    _drawn_generation = 0;
    _width = width;
    _height = height;
}

sconce_rect View::area() const {
    return {0, 0, static_cast<int32_t>(_width), static_cast<int32_t>(_height)};
}

std::array<float, 2> View::to_world(float x, float y) const {
    sconce_open_view projection{};
    const Placement placement = project(_world_camera, _width, _height, projection);
    return view::to_world(projection, placement, x, y);
}

std::array<float, 2> View::to_screen(float x, float y) const {
    sconce_open_view projection{};
    const Placement placement = project(_world_camera, _width, _height, projection);
    return view::to_screen(projection, placement, x, y);
}

void View::begin(sconce_view handle, const sconce_camera& camera) {
    refuse_while_open("begin again");
    if (const CameraFault fault = judge(camera); fault.field != nullptr) {
        fail({.code = "GPU021",
              .message = fmt::format("the camera's {} {}", fault.field, fault.rule)});
    }

    const bool same_frame = (camera.flags & SCONCE_CAMERA_SAME_FRAME) != 0;
    _projection = {.size = sizeof(sconce_open_view),
                   .display = display_for(camera),
                   .view = handle,
                   .device_generation = _services.describe_device().generation,
                   .camera_index = same_frame ? _projection.camera_index + 1 : 0};
    _placement = project(camera, _width, _height, _projection);
    _camera = camera;
    if (is_3d(camera)) {
        _space_camera = camera;
    } else if ((camera.flags & SCONCE_CAMERA_OVERLAY) == 0) {
        _world_camera = camera;
    }
    if (!same_frame) {
        _stats = {};
        _canvases.start_frame();
        _output.start_frame(_services.context);
    }
    _began = std::chrono::steady_clock::now();
    _open = true;
}

uint32_t View::display_for(const sconce_camera& camera) const {
    const bool unlit = (camera.flags & SCONCE_CAMERA_OVERLAY) != 0 ||
                       (!lighting && debug_display == SCONCE_DISPLAY_LIGHTING);
    return unlit ? SCONCE_DISPLAY_UNLIT : debug_display;
}

const sconce_open_view& View::open_view() const {
    if (!_open) {
        misuse("the view is not between its begin and its end");
    }
    if (_projection.device_generation != _services.describe_device().generation) {
        misuse("the device was closed between the view's begin and its end");
    }
    return _projection;
}

void View::end() {
    sconce_status drawn = SCONCE_OK;
    const sconce_status status = _services.context.guard([&] {
        (void)open_view();
        const ScopedEntry entry(_services.gpu);
        settle_display();
        const SpacePlan plan = is_3d(_camera) ? plan_space() : SpacePlan{};
        const sconce_status prepared = prepare_inputs();
        drawn = draw(plan);
        check(prepared);

        const auto spent = std::chrono::steady_clock::now() - _began;
        _stats.cpu_ms += std::chrono::duration<float, std::milli>(spent).count();
    });

    finish();
    check(status);
    check(drawn);
}

void View::finish() {
    if (std::exchange(_open, false)) {
        _queue.clear();
        _effects.clear();
        _output.reset();
        _services.context.each<sconce_view_input>([&](const sconce_view_input& input) {
            if (input.finish != nullptr) {
                input.finish(input.self, _projection.view);
            }
        });
    }
}

sconce_status View::prepare_inputs() {
    // An input may draw with materials, as for shadows, and those may read the time.
    const ViewBlock block = block_for(_camera, _projection);
    const sconce_gpu& gpu = _services.gpu;
    check(gpu.bind_block(gpu.self, _services.block_slot, &block, sizeof block));
    check(gpu.bind_hint(gpu.self, _services.debug_slot,
                        _projection.display != SCONCE_DISPLAY_LIGHTING ? 1 : 0));

    sconce_status result = SCONCE_OK;
    _services.context.each<sconce_view_input>([&](const sconce_view_input& input) {
        const sconce_status status =
            input.prepare != nullptr ? input.prepare(input.self, &_projection, &_stats) : SCONCE_OK;
        result = status != SCONCE_OK ? status : result;
    });
    return result;
}

void View::settle_display() {
    if (_projection.display != SCONCE_DISPLAY_LIGHTING) {
        _output.make_plain();
    }
    if (_projection.display > SCONCE_DISPLAY_UNLIT) {
        _effects.clear();
    }
}

sconce_status View::draw(const SpacePlan& plan) {
    const bool fresh = make_image() || (_camera.flags & SCONCE_CAMERA_SAME_FRAME) == 0;
    clear(fresh);
    if (fresh) {
        _kept = {};
    }
    if (_placement.viewport.width == 0 || _placement.viewport.height == 0) {
        return SCONCE_OK;
    }

    const bool over = !fresh && (_camera.flags & SCONCE_CAMERA_NO_CLEAR) != 0;
    _opaque = _opaque && _effects.keep_opaque();
    if (is_3d(_camera)) {
        return draw_space(plan, over);
    }

    const uint32_t format =
        _output.choose_format(_services.context, _services.describe_device(), _effects.need_hdr());
    _stats.hdr_cameras += format == SCONCE_FORMAT_RGBA16F ? 1 : 0;

    if (_placement.apart || format != SCONCE_FORMAT_SRGBA8 || _output.tone() != Tone{}) {
        return draw_apart(format, over);
    }
    _kept = {};
    Picture picture{_image, {area().width, area().height}, _projection.viewport};
    return draw_into(picture, false);
}

/// A camera that draws `over` another's picture blends with the light that made it, where that is
/// still known. Otherwise it starts from nothing, and its finished picture is laid on top.
sconce_status View::draw_apart(uint32_t format, bool over) {
    const sconce_rect& viewport = _projection.viewport;
    const sconce_rect extent = _placement.apart ? viewport : area();
    const CanvasShape shape{extent.width, extent.height, format};
    const Tone tone = _output.tone();

    const KeptLight kept = std::exchange(_kept, {});
    const bool in_place = over && !_placement.apart;
    const bool continues =
        in_place && kept.shape == shape && kept.tone == tone && contains(kept.area, viewport);
    const sconce_image canvas =
        continues ? kept.canvas : _canvases.get(shape, Canvases::camera_number);
    const bool copies = in_place && !continues && tone == Tone{};
    if (copies) {
        _services.copier.draw({_image, canvas, viewport});
    }

    Picture picture{canvas, shape, viewport, true};
    const sconce_status status = draw_into(picture, !continues && !copies);

    const bool on_top = over && !continues && !copies;
    Copier::Copy copy = way_home(picture.image);
    copy.blend = on_top ? SCONCE_BLEND_ALPHA : SCONCE_BLEND_NONE;
    copy.tone = tone;
    _services.copier.draw(copy);

    if (!on_top && !_placement.apart) {
        _kept = {picture.image, shape, continues ? kept.area : viewport, tone};
    }
    return status;
}

sconce_status View::draw_into(Picture& picture, bool clears) {
    const sconce_gpu& gpu = _services.gpu;
    sconce_status drawn = SCONCE_OK;
    {
        const ScopedPass pass(gpu, {.target = picture.image, .viewport = picture.area});
        if (clears) {
            check(gpu.clear(gpu.self, picture.area, clear_color().data()));
        }

        const ViewBlock block = block_for(_camera, _projection);
        check(gpu.bind_block(gpu.self, _services.block_slot, &block, sizeof block));
        drawn = _queue.draw(_projection, _stats);
    }

    const sconce_status applied = _effects.apply(picture, _canvases, _services.copier);
    return drawn != SCONCE_OK ? drawn : applied;
}

/// The floor cannot read single samples, and a mean of bright light would leave edges jagged. So
/// surfaces are tone mapped ahead of multisampling, and where light must be kept it is drawn at
/// twice the size instead.
View::SpacePlan View::plan_space() {
    const sconce_device_info device = _services.describe_device();
    sconce_rect& viewport = _projection.viewport;
    SpacePlan plan{{viewport.width, viewport.height}};
    if (!_effects.empty() || _output.insists_on_hdr()) {
        plan.shape.format = _output.choose_format(_services.context, device, _effects.need_hdr());
    }

    const bool hdr = plan.shape.format == SCONCE_FORMAT_RGBA16F;
    const bool smooth = (_camera.flags & SCONCE_CAMERA_ALIASED) == 0;
    const auto longest = static_cast<uint32_t>(std::max(viewport.width, viewport.height));
    plan.tones_early = !hdr && _effects.empty();
    plan.shape.samples = smooth && !hdr ? 4 : 1;
    plan.scale = smooth && hdr && 2 * longest <= device.max_image_side ? 2 : 1;
    viewport.width = plan.shape.width *= plan.scale;
    viewport.height = plan.shape.height *= plan.scale;
    _stats.hdr_cameras += hdr ? 1 : 0;
    return plan;
}

sconce_status View::draw_space(const SpacePlan& plan, bool over) {
    const sconce_gpu& gpu = _services.gpu;
    const CanvasShape shape{plan.shape.width / plan.scale, plan.shape.height / plan.scale,
                            plan.shape.format};
    const sconce_rect whole{0, 0, shape.width, shape.height};
    _kept = {};

    // The clear colour stays as it is given, unless effects must see it.
    const bool on_clear = !plan.tones_early && _effects.empty();
    const sconce_image drawn = _canvases.get(plan.shape, Canvases::camera_number);
    const sconce_status status = draw_surfaces(drawn, plan, !on_clear);
    _projection.viewport = whole;

    const bool fills_view = _placement.scale == 1 && _placement.x == 0 && _placement.y == 0 &&
                            shape == CanvasShape{area().width, area().height} &&
                            contains(_placement.viewport, area());
    if (plan.shape.samples > 1 && plan.tones_early && fills_view && !over) {
        check(gpu.resolve_image(gpu.self, drawn, _image));
        return status;
    }

    Picture picture{_canvases.get(shape, Canvases::camera_number), shape, whole, true};
    Tone tone = plan.tones_early ? Tone{} : _output.tone();
    if (plan.shape.samples > 1) {
        check(gpu.resolve_image(gpu.self, drawn, picture.image));
    } else if (plan.scale > 1) {
        _services.resolver.draw(drawn, picture.image, whole, tone, !_effects.empty());
        tone = _effects.empty() ? Tone{} : tone;
    }
    const sconce_status applied = _effects.apply(picture, _canvases, _services.copier);

    Copier::Copy copy = way_home(picture.image);
    copy.blend = over || on_clear ? SCONCE_BLEND_ALPHA : SCONCE_BLEND_NONE;
    copy.tone = tone;
    _services.copier.draw(copy);
    return status != SCONCE_OK ? status : applied;
}

sconce_status View::draw_surfaces(sconce_image target, const SpacePlan& plan, bool clears) {
    const sconce_gpu& gpu = _services.gpu;
    const sconce_rect& viewport = _projection.viewport;
    const ScopedPass pass(gpu, {.target = target, .viewport = viewport});
    check(gpu.clear_depth(gpu.self, viewport));
    check(gpu.clear(gpu.self, viewport, (clears ? clear_color() : transparent).data()));

    const Tone tone = plan.tones_early ? _output.tone() : Tone{};
    const ViewBlock block = block_for(_camera, _projection);
    const SpaceBlock space = block_for(_projection.space, tone, plan.scale);
    check(gpu.bind_block(gpu.self, _services.block_slot, &block, sizeof block));
    check(gpu.bind_block(gpu.self, _services.space_slot, &space, sizeof space));
    check(gpu.bind_hint(gpu.self, _services.tones_slot, tone.map != SCONCE_TONE_MAP_NONE ? 1 : 0));
    return _queue.draw(_projection, _stats);
}

Copier::Copy View::way_home(sconce_image canvas) const {
    const auto& [viewport, apart, x, y, scale] = _placement;
    const sconce_rect area{std::max(x, viewport.x), std::max(y, viewport.y),
                           std::min(scale * _projection.viewport.width, viewport.width),
                           std::min(scale * _projection.viewport.height, viewport.height)};
    return {canvas, _image, area, x, y, scale};
}

void View::clear(bool all) {
    const sconce_gpu& gpu = _services.gpu;
    const ScopedPass pass(gpu, {.target = _image, .viewport = area()});
    const sconce_rect& viewport = _placement.viewport;
    const bool clears = (_camera.flags & SCONCE_CAMERA_NO_CLEAR) == 0;
    const bool covers =
        clears && viewport.width == area().width && viewport.height == area().height;

    if (all && !covers) {
        check(gpu.clear(gpu.self, area(), transparent.data()));
        _opaque = false;
    }
    if (clears) {
        const std::array<float, 4> color = clear_color();
        check(gpu.clear(gpu.self, viewport, color.data()));
        _opaque = color[3] == 1 && (covers || _opaque);
    }
}

std::array<float, 4> View::clear_color() const {
    const auto& [red, green, blue, given_alpha] = _camera.clear;
    const float alpha =
        (_camera.flags & SCONCE_CAMERA_NO_CLEAR) == 0 ? std::clamp(given_alpha, 0.0F, 1.0F) : 0;
    return {red * alpha, green * alpha, blue * alpha, alpha};
}

bool View::make_image() {
    const sconce_gpu& gpu = _services.gpu;
    if (!_image) {
        const sconce_image_desc desc{.width = _width, .height = _height};
        _image = own(gpu, gpu.create_image, gpu.destroy_image, &desc);
    }

    const uint32_t generation = _services.describe_device().generation;
    return std::exchange(_drawn_generation, generation) != generation;
}

sconce_image View::image() {
    if (make_image()) {
        const ScopedPass pass(_services.gpu, {.target = _image, .viewport = area()});
        check(_services.gpu.clear(_services.gpu.self, area(), transparent.data()));
        _opaque = false;
    }
    return _image;
}

void View::read(std::span<uint8_t> pixels) {
    refuse_while_open("be read");
    check(_services.gpu.read_image(_services.gpu.self, image(), pixels.data(), pixels.size()));
    _stats.lost_pixels = _opaque ? 0 : count_lost_pixels(pixels);
    unpremultiply(pixels);
}

sconce_texture View::texture() {
    const sconce_textures& textures = _services.textures;
    if (!_texture) {
        const sconce_texture_desc desc{.width = _width,
                                       .height = _height,
                                       .flags = SCONCE_TEXTURE_PREMULTIPLIED,
                                       .name = "view"};
        _texture = own(textures, textures.wrap_image, textures.release, &desc, image());
    }
    return _texture;
}

} // namespace sconce::view
