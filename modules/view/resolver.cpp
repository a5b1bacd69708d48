#include "resolver.hpp"

#include "builtins.h"

namespace sconce::view {

Resolver::Resolver(const sconce_gpu& gpu)
    : _gpu(gpu), _picture_slot(slot_of(gpu, "sconce_picture")),
      _block_slot(slot_of(gpu, "SconceResolve")) {}

void Resolver::draw(sconce_image from, sconce_image to, sconce_rect area, Tone tone,
                    bool keeps_light) {
    if (!_program) {
        _program = link_builtin(_gpu, sconce_embedded_builtins, "Resolve");
    }

    const struct {
        Tone tone;
        uint32_t keeps_light;
    } block{tone, keeps_light ? 1U : 0U};

    const ScopedPass pass(_gpu, {.target = to, .viewport = area});
    check(_gpu.bind_block(_gpu.self, _block_slot, &block, sizeof block));
    check(_gpu.bind_image(_gpu.self, _picture_slot, from, SCONCE_SAMPLE_NEAREST));

    const sconce_draw draw{.blend = SCONCE_BLEND_NONE, .program = _program, .vertex_count = 3};
    check(_gpu.draw(_gpu.self, &draw));
}

} // namespace sconce::view
