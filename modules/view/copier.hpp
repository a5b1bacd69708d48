#pragma once

#include <sconce/cpp/handles.hpp>
#include <sconce/views.h>

namespace sconce::view {

struct Tone {
    float exposure = 1;
    uint32_t map = SCONCE_TONE_MAP_NONE;

    bool operator==(const Tone&) const = default;
};

/// Draws one image into another, pixel for pixel or larger by a whole number.
class Copier {
public:
    explicit Copier(const sconce_gpu& gpu);

    struct Copy {
        sconce_image from;
        sconce_image to;
        sconce_rect area; ///< Of `to`. Only this is drawn, and `from` must cover it.
        int32_t x = 0;    ///< Where the top left of `from` falls in `to`.
        int32_t y = 0;
        int32_t scale = 1;
        uint32_t blend = SCONCE_BLEND_NONE;
        Tone tone{};
    };

    void draw(const Copy& copy);

private:
    const sconce_gpu& _gpu;
    uint32_t _picture_slot;
    uint32_t _block_slot;
    uint32_t _tones_slot;
    Owned<sconce_program> _program;
};

} // namespace sconce::view
