#pragma once

#include "copier.hpp"

#include <sconce/cpp/drawing.hpp>

namespace sconce::view {

/// Halves an HDR picture that was drawn at twice its size, so that its edges are smooth as shown.
class Resolver {
public:
    explicit Resolver(const sconce_gpu& gpu);

    /// The result has been through `tone`, or with `keeps_light` is still to go through it.
    void draw(sconce_image from, sconce_image to, sconce_rect area, Tone tone, bool keeps_light);

private:
    const sconce_gpu& _gpu;
    uint32_t _picture_slot;
    uint32_t _block_slot;
    Owned<sconce_program> _program;
};

} // namespace sconce::view
