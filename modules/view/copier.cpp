#include "copier.hpp"

#include "builtins.h"

#include <sconce/cpp/drawing.hpp>

namespace sconce::view {
namespace {

/// The block `SconceCopy`.
struct CopyBlock {
    int32_t x;
    int32_t y;
    int32_t scale;
    uint32_t tone_map;
    float exposure;
};

} // namespace

Copier::Copier(const sconce_gpu& gpu)
    : _gpu(gpu), _picture_slot(slot_of(gpu, "sconce_picture")),
      _block_slot(slot_of(gpu, "SconceCopy")), _tones_slot(slot_of(gpu, "sconce_copy_tones")) {}

void Copier::draw(const Copy& copy) {
    check(_gpu.bind_hint(_gpu.self, _tones_slot, copy.tone != Tone{} ? 1 : 0));
    if (!_program) {
        _program = link_builtin(_gpu, sconce_embedded_builtins, "Copy");
    }

    const ScopedPass pass(_gpu, {.target = copy.to, .viewport = copy.area});
    const CopyBlock block{copy.x, copy.y, copy.scale, copy.tone.map, copy.tone.exposure};
    check(_gpu.bind_block(_gpu.self, _block_slot, &block, sizeof block));
    check(_gpu.bind_image(_gpu.self, _picture_slot, copy.from, SCONCE_SAMPLE_NEAREST));

    const sconce_draw draw{.blend = copy.blend, .program = _program, .vertex_count = 3};
    check(_gpu.draw(_gpu.self, &draw));
}

} // namespace sconce::view
