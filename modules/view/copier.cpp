#include "copier.hpp"

#include "builtins.h"

#include <sconce/cpp/drawing.hpp>

namespace sconce::view {

Copier::Copier(const sconce_gpu& gpu)
    : _gpu(gpu), _picture_slot(slot_of(gpu, "sconce_picture")),
      _block_slot(slot_of(gpu, "SconceCopy")) {}

void Copier::draw(const Copy& copy) {
    if (!_program) {
        _program = link_builtin(_gpu, sconce_embedded_builtins, "Copy");
    }

    const ScopedPass pass(_gpu, {.target = copy.to, .viewport = copy.area});
    const std::array block{copy.x, copy.y, copy.scale, 0};
    check(_gpu.bind_block(_gpu.self, _block_slot, block.data(), sizeof block));
    check(_gpu.bind_image(_gpu.self, _picture_slot, copy.from, SCONCE_SAMPLE_NEAREST));

    const sconce_draw draw{.blend = copy.blend, .program = _program, .vertex_count = 3};
    check(_gpu.draw(_gpu.self, &draw));
}

} // namespace sconce::view
