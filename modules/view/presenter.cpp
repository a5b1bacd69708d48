#include "presenter.hpp"

#include "builtins.h"

#include <sconce/cpp/drawing.hpp>

namespace sconce::view {

Presenter::Presenter(const sconce_gpu& gpu)
    : _gpu(gpu), _picture_slot(slot_of(gpu, "sconce_picture")),
      _backdrop_slot(slot_of(gpu, "sconce_backdrop")), _block_slot(slot_of(gpu, "SconcePresent")),
      _over_slot(slot_of(gpu, "sconce_present_over")) {}

void Presenter::present(View& view, uint32_t gl_framebuffer) {
    const sconce_image picture = view.image();
    const ScopedPass pass(_gpu, {.gl_framebuffer = gl_framebuffer, .viewport = view.area()});

    uint32_t copied = 0;
    if (view.opaque()) {
        check(_gpu.copy_to_target(_gpu.self, picture, &copied));
    }
    if (copied != 0) {
        return;
    }

    // A framebuffer that is not sRGB would blend the encoded bytes, so the shader blends instead.
    uint32_t srgb = 0;
    check(_gpu.target_is_srgb(_gpu.self, &srgb));
    const bool blend_in_shader = srgb == 0 && !view.opaque();
    sconce_image backdrop{};
    if (blend_in_shader) {
        check(_gpu.capture_target(_gpu.self, &backdrop));
    }

    const std::array<uint32_t, 4> block{srgb == 0 ? 1U : 0U};
    check(_gpu.bind_block(_gpu.self, _block_slot, block.data(), sizeof block));
    check(_gpu.bind_image(_gpu.self, _picture_slot, picture, SCONCE_SAMPLE_NEAREST));
    check(_gpu.bind_image(_gpu.self, _backdrop_slot, backdrop, SCONCE_SAMPLE_NEAREST));
    check(_gpu.bind_hint(_gpu.self, _over_slot, blend_in_shader ? 1 : 0));

    if (!_program) {
        _program = link_builtin(_gpu, sconce_embedded_builtins, "Present");
    }

    const bool blend_on_device = srgb != 0 && !view.opaque();
    const sconce_draw draw{
        .blend = static_cast<uint32_t>(blend_on_device ? SCONCE_BLEND_ALPHA : SCONCE_BLEND_NONE),
        .program = _program,
        .vertex_count = 3};
    check(_gpu.draw(_gpu.self, &draw));
}

} // namespace sconce::view
