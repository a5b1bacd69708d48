#pragma once

#include "copier.hpp"

#include <sconce/cpp/context.hpp>
#include <sconce/views.h>

namespace sconce::view {

/// Chooses the format that each camera draws in, and the tone that it is shown through.
class Output {
public:
    /// For the open camera. Fails for a value that is out of range.
    void set(const sconce_output& output);
    /// Goes back to the defaults, for the next camera.
    void reset() { _settings = {}; }
    /// Leaves out the exposure and the tone map, and any wish for HDR that came with them.
    void make_plain();

    [[nodiscard]] Tone tone() const { return {_settings.exposure, _settings.tone_map}; }
    [[nodiscard]] bool insists_on_hdr() const { return _settings.mode == SCONCE_MODE_HDR; }
    /// Says why, once, where the device stands in the way of HDR.
    uint32_t choose_format(Context context, const sconce_device_info& device,
                           bool effects_need_hdr);

    /// Clears that diagnostic unless the frame before had the cause for it.
    void start_frame(Context context);
    void forget(Context context) { _no_hdr.clear(context); }

private:
    sconce_output _settings;
    bool _fell_back = false;
    LastingProblem _no_hdr;
};

/// How many pixels of a premultiplied sRGB picture have light and no alpha to carry it.
uint32_t count_lost_pixels(std::span<const uint8_t> pixels);

} // namespace sconce::view
