#include "compositor.hpp"

#include "camera3d.hpp"

#include <sconce/cpp/drawing.hpp>

#include <algorithm>

namespace sconce::view {
namespace {

constexpr std::array<float, 4> transparent{};

bool contains(const sconce_rect& outer, const sconce_rect& inner) {
    return inner.x >= outer.x && inner.y >= outer.y &&
           inner.x + inner.width <= outer.x + outer.width &&
           inner.y + inner.height <= outer.y + outer.height;
}

std::array<float, 4> clear_color(const sconce_camera& camera) {
    const auto& [red, green, blue, given_alpha] = camera.clear;
    const float alpha =
        (camera.flags & SCONCE_CAMERA_NO_CLEAR) == 0 ? std::clamp(given_alpha, 0.0F, 1.0F) : 0;
    return {red * alpha, green * alpha, blue * alpha, alpha};
}

} // namespace

void Compositor::resize(uint32_t width, uint32_t height) {
    _image = {};
    _drawn_generation = 0;
    _area = {0, 0, static_cast<int32_t>(width), static_cast<int32_t>(height)};
}

sconce_status Compositor::draw(Shot& shot, const SpacePlan& plan) {
    const bool fresh = make_image() || (shot.camera.flags & SCONCE_CAMERA_SAME_FRAME) == 0;
    clear(shot, fresh);
    if (fresh) {
        _kept = {};
    }
    if (shot.placement.viewport.width == 0 || shot.placement.viewport.height == 0) {
        return SCONCE_OK;
    }

    const bool over = !fresh && (shot.camera.flags & SCONCE_CAMERA_NO_CLEAR) != 0;
    _opaque = _opaque && shot.effects.keep_opaque();
    if (is_3d(shot.camera)) {
        return draw_space(shot, plan, over);
    }

    const uint32_t format = shot.output.choose_format(
        _services.context, _services.describe_device(), shot.effects.need_hdr());
    shot.stats.hdr_cameras += format == SCONCE_FORMAT_RGBA16F ? 1 : 0;

    if (shot.placement.apart || format != SCONCE_FORMAT_SRGBA8 || shot.output.tone() != Tone{}) {
        return draw_apart(shot, format, over);
    }
    _kept = {};
    Picture picture{_image, {_area.width, _area.height}, shot.projection.viewport};
    return draw_into(shot, picture, false);
}

/// A camera that draws `over` another's picture blends with the light that made it, where that is
/// still known. Otherwise it starts from nothing, and its finished picture is laid on top.
sconce_status Compositor::draw_apart(Shot& shot, uint32_t format, bool over) {
    const sconce_rect& viewport = shot.projection.viewport;
    const sconce_rect extent = shot.placement.apart ? viewport : _area;
    const CanvasShape shape{extent.width, extent.height, format};
    const Tone tone = shot.output.tone();

    const KeptLight kept = std::exchange(_kept, {});
    const bool in_place = over && !shot.placement.apart;
    const bool continues =
        in_place && kept.shape == shape && kept.tone == tone && contains(kept.area, viewport);
    const sconce_image canvas =
        continues ? kept.canvas : _canvases.get(shape, Canvases::camera_number);
    const bool copies = in_place && !continues && tone == Tone{};
    if (copies) {
        _services.copier.draw({_image, canvas, viewport});
    }

    Picture picture{canvas, shape, viewport, true};
    const sconce_status status = draw_into(shot, picture, !continues && !copies);

    const bool on_top = over && !continues && !copies;
    Copier::Copy copy = way_home(shot, picture.image);
    copy.blend = on_top ? SCONCE_BLEND_ALPHA : SCONCE_BLEND_NONE;
    copy.tone = tone;
    _services.copier.draw(copy);

    if (!on_top && !shot.placement.apart) {
        _kept = {picture.image, shape, continues ? kept.area : viewport, tone};
    }
    return status;
}

sconce_status Compositor::draw_into(Shot& shot, Picture& picture, bool clears) {
    const sconce_gpu& gpu = _services.gpu;
    sconce_status drawn = SCONCE_OK;
    {
        const ScopedPass pass(gpu, {.target = picture.image, .viewport = picture.area});
        if (clears) {
            check(gpu.clear(gpu.self, picture.area, clear_color(shot.camera).data()));
        }

        const ViewBlock block = block_for(shot.camera, shot.projection);
        check(gpu.bind_block(gpu.self, _services.block_slot, &block, sizeof block));
        drawn = shot.queue.draw(shot.projection, shot.stats);
    }

    const sconce_status applied = shot.effects.apply(picture, _canvases, _services.copier);
    return drawn != SCONCE_OK ? drawn : applied;
}

/// The floor cannot read single samples, and a mean of bright light would leave edges jagged. So
/// surfaces are tone mapped ahead of multisampling, and where light must be kept it is drawn at
/// twice the size instead.
SpacePlan Compositor::plan_space(Shot& shot) const {
    const sconce_device_info device = _services.describe_device();
    sconce_rect& viewport = shot.projection.viewport;
    SpacePlan plan{{viewport.width, viewport.height}};
    if (!shot.effects.empty() || shot.output.insists_on_hdr()) {
        plan.shape.format =
            shot.output.choose_format(_services.context, device, shot.effects.need_hdr());
    }

    const bool hdr = plan.shape.format == SCONCE_FORMAT_RGBA16F;
    const bool smooth = (shot.camera.flags & SCONCE_CAMERA_ALIASED) == 0;
    const auto longest = static_cast<uint32_t>(std::max(viewport.width, viewport.height));
    plan.tones_early = !hdr && shot.effects.empty();
    plan.shape.samples = smooth && !hdr ? 4 : 1;
    plan.scale = smooth && hdr && 2 * longest <= device.max_image_side ? 2 : 1;
    viewport.width = plan.shape.width *= plan.scale;
    viewport.height = plan.shape.height *= plan.scale;
    shot.stats.hdr_cameras += hdr ? 1 : 0;
    return plan;
}

sconce_status Compositor::draw_space(Shot& shot, const SpacePlan& plan, bool over) {
    const sconce_gpu& gpu = _services.gpu;
    const CanvasShape shape{plan.shape.width / plan.scale, plan.shape.height / plan.scale,
                            plan.shape.format};
    const sconce_rect whole{0, 0, shape.width, shape.height};
    _kept = {};

    // The clear colour stays as it is given, unless effects must see it.
    const bool on_clear = !plan.tones_early && shot.effects.empty();
    const sconce_image drawn = _canvases.get(plan.shape, Canvases::camera_number);
    const sconce_status status = draw_surfaces(shot, drawn, plan, !on_clear);
    shot.projection.viewport = whole;

    const bool fills_view =
        shot.placement.scale == 1 && shot.placement.x == 0 && shot.placement.y == 0 &&
        shape == CanvasShape{_area.width, _area.height} && contains(shot.placement.viewport, _area);
    if (plan.shape.samples > 1 && plan.tones_early && fills_view && !over) {
        check(gpu.resolve_image(gpu.self, drawn, _image));
        return status;
    }

    Picture picture{_canvases.get(shape, Canvases::camera_number), shape, whole, true};
    Tone tone = plan.tones_early ? Tone{} : shot.output.tone();
    if (plan.shape.samples > 1) {
        check(gpu.resolve_image(gpu.self, drawn, picture.image));
    } else if (plan.scale > 1) {
        _services.resolver.draw(drawn, picture.image, whole, tone, !shot.effects.empty());
        tone = shot.effects.empty() ? Tone{} : tone;
    }
    const sconce_status applied = shot.effects.apply(picture, _canvases, _services.copier);

    Copier::Copy copy = way_home(shot, picture.image);
    copy.blend = over || on_clear ? SCONCE_BLEND_ALPHA : SCONCE_BLEND_NONE;
    copy.tone = tone;
    _services.copier.draw(copy);
    return status != SCONCE_OK ? status : applied;
}

sconce_status Compositor::draw_surfaces(Shot& shot, sconce_image target, const SpacePlan& plan,
                                        bool clears) {
    const sconce_gpu& gpu = _services.gpu;
    const sconce_rect& viewport = shot.projection.viewport;
    const ScopedPass pass(gpu, {.target = target, .viewport = viewport});
    check(gpu.clear_depth(gpu.self, viewport));
    check(gpu.clear(gpu.self, viewport, (clears ? clear_color(shot.camera) : transparent).data()));

    const Tone tone = plan.tones_early ? shot.output.tone() : Tone{};
    const ViewBlock block = block_for(shot.camera, shot.projection);
    const SpaceBlock space = block_for(shot.projection.space, tone, plan.scale);
    check(gpu.bind_block(gpu.self, _services.block_slot, &block, sizeof block));
    check(gpu.bind_block(gpu.self, _services.space_slot, &space, sizeof space));
    check(gpu.bind_hint(gpu.self, _services.tones_slot, tone.map != SCONCE_TONE_MAP_NONE ? 1 : 0));
    return shot.queue.draw(shot.projection, shot.stats);
}

Copier::Copy Compositor::way_home(const Shot& shot, sconce_image canvas) const {
    const auto& [viewport, apart, x, y, scale] = shot.placement;
    const sconce_rect area{std::max(x, viewport.x), std::max(y, viewport.y),
                           std::min(scale * shot.projection.viewport.width, viewport.width),
                           std::min(scale * shot.projection.viewport.height, viewport.height)};
    return {canvas, _image, area, x, y, scale};
}

void Compositor::clear(const Shot& shot, bool all) {
    const sconce_gpu& gpu = _services.gpu;
    const ScopedPass pass(gpu, {.target = _image, .viewport = _area});
    const sconce_rect& viewport = shot.placement.viewport;
    const bool clears = (shot.camera.flags & SCONCE_CAMERA_NO_CLEAR) == 0;
    const bool covers = clears && viewport.width == _area.width && viewport.height == _area.height;

    if (all && !covers) {
        check(gpu.clear(gpu.self, _area, transparent.data()));
        _opaque = false;
    }
    if (clears) {
        const std::array<float, 4> color = clear_color(shot.camera);
        check(gpu.clear(gpu.self, viewport, color.data()));
        _opaque = color[3] == 1 && (covers || _opaque);
    }
}

bool Compositor::make_image() {
    const sconce_gpu& gpu = _services.gpu;
    if (!_image) {
        const sconce_image_desc desc{.width = static_cast<uint32_t>(_area.width),
                                     .height = static_cast<uint32_t>(_area.height)};
        _image = own(gpu, gpu.create_image, gpu.destroy_image, &desc);
    }

    const uint32_t generation = _services.describe_device().generation;
    return std::exchange(_drawn_generation, generation) != generation;
}

sconce_image Compositor::image() {
    if (make_image()) {
        const ScopedPass pass(_services.gpu, {.target = _image, .viewport = _area});
        check(_services.gpu.clear(_services.gpu.self, _area, transparent.data()));
        _opaque = false;
    }
    return _image;
}

} // namespace sconce::view
