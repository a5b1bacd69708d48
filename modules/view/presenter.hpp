#pragma once

#include "view.hpp"

namespace sconce::view {

/// Puts views on hosts' framebuffers.
class Presenter {
public:
    explicit Presenter(const sconce_gpu& gpu);

    void present(View& view, uint32_t gl_framebuffer);

private:
    const sconce_gpu& _gpu;
    Owned<sconce_program> _program;
    uint32_t _picture_slot = 0;
    uint32_t _backdrop_slot = 0;
    uint32_t _block_slot = 0;
    uint32_t _over_slot = 0;
};

} // namespace sconce::view
