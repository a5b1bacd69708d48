#include "view.hpp"

#include <sconce/cpp/drawing.hpp>
#include <sconce/cpp/pixels.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace sconce::view {

View::View(Services& services, uint32_t width, uint32_t height)
    : _services(services), _compositor(services), _shot(services.context) {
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
    _compositor.resize(width, height);
    _width = width;
    _height = height;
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
    _shot.projection = {.size = sizeof(sconce_open_view),
                        .display = display_for(camera),
                        .view = handle,
                        .device_generation = _services.describe_device().generation,
                        .camera_index = same_frame ? _shot.projection.camera_index + 1 : 0};
    _shot.placement = project(camera, _width, _height, _shot.projection);
    _shot.camera = camera;
    if (is_3d(camera)) {
        _space_camera = camera;
    } else if ((camera.flags & SCONCE_CAMERA_OVERLAY) == 0) {
        _world_camera = camera;
    }
    if (!same_frame) {
        _shot.stats = {};
        _compositor.start_frame();
        _shot.output.start_frame(_services.context);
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
    if (_shot.projection.device_generation != _services.describe_device().generation) {
        misuse("the device was closed between the view's begin and its end");
    }
    return _shot.projection;
}

void View::end() {
    sconce_status drawn = SCONCE_OK;
    const sconce_status status = _services.context.guard([&] {
        (void)open_view();
        const ScopedEntry entry(_services.gpu);
        settle_display();
        const SpacePlan plan = is_3d(_shot.camera) ? _compositor.plan_space(_shot) : SpacePlan{};
        const sconce_status prepared = prepare_inputs();
        drawn = _compositor.draw(_shot, plan);
        check(prepared);

        const auto spent = std::chrono::steady_clock::now() - _began;
        _shot.stats.cpu_ms += std::chrono::duration<float, std::milli>(spent).count();
    });

    finish();
    check(status);
    check(drawn);
}

void View::finish() {
    if (std::exchange(_open, false)) {
        _shot.queue.clear();
        _shot.effects.clear();
        _shot.output.reset();
        _services.context.each<sconce_view_input>([&](const sconce_view_input& input) {
            if (input.finish != nullptr) {
                input.finish(input.self, _shot.projection.view);
            }
        });
    }
}

sconce_status View::prepare_inputs() {
    // An input may draw with materials, as for shadows, and those may read the time.
    const ViewBlock block = block_for(_shot.camera, _shot.projection);
    const sconce_gpu& gpu = _services.gpu;
    check(gpu.bind_block(gpu.self, _services.block_slot, &block, sizeof block));
    check(gpu.bind_hint(gpu.self, _services.debug_slot,
                        _shot.projection.display != SCONCE_DISPLAY_LIGHTING ? 1 : 0));

    sconce_status result = SCONCE_OK;
    _services.context.each<sconce_view_input>([&](const sconce_view_input& input) {
        const sconce_status status =
            input.prepare != nullptr ? input.prepare(input.self, &_shot.projection, &_shot.stats)
                                     : SCONCE_OK;
        result = status != SCONCE_OK ? status : result;
    });
    return result;
}

void View::settle_display() {
    if (_shot.projection.display != SCONCE_DISPLAY_LIGHTING) {
        _shot.output.make_plain();
    }
    if (_shot.projection.display > SCONCE_DISPLAY_UNLIT) {
        _shot.effects.clear();
    }
}

void View::read(std::span<uint8_t> pixels) {
    refuse_while_open("be read");
    check(_services.gpu.read_image(_services.gpu.self, image(), pixels.data(), pixels.size()));
    _shot.stats.lost_pixels = opaque() ? 0 : count_lost_pixels(pixels);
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
