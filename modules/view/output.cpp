#include "output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace sconce::view {

void Output::set(const sconce_output& output) {
    if (!(output.exposure > 0 && std::isfinite(output.exposure)) ||
        output.tone_map > SCONCE_TONE_MAP_ACES || output.mode > SCONCE_MODE_HDR) {
        fail({.code = "GPU021",
              .message = "the output's exposure is not finite and above 0, or its tone map or "
                         "mode is unknown"});
    }
    _settings = output;
}

void Output::make_plain() {
    _settings = {.mode = _settings.mode != SCONCE_MODE_HDR ? _settings.mode : SCONCE_MODE_AUTO};
}

uint32_t Output::choose_format(Context context, const sconce_device_info& device,
                               bool effects_need_hdr) {
    const bool wanted = _settings.mode == SCONCE_MODE_AUTO ? effects_need_hdr || tone() != Tone{}
                                                           : _settings.mode == SCONCE_MODE_HDR;
    if (!wanted) {
        return SCONCE_FORMAT_SRGBA8;
    }
    if ((device.traits & SCONCE_DEVICE_HDR) != 0) {
        return SCONCE_FORMAT_RGBA16F;
    }

    _fell_back = true;
    if (!_no_hdr.raised()) {
        _no_hdr.raise(context,
                      {.code = "LGT008",
                       .message = fmt::format("{} cannot draw to RGBA16F, so the picture is drawn "
                                              "in LDR, where light is limited to 1",
                                              device.renderer),
                       .fix = "Use a device with EXT_color_buffer_half_float, or set the "
                              "environment's mode to \"ldr\"."});
    }
    return SCONCE_FORMAT_SRGBA8;
}

void Output::start_frame(Context context) {
    if (!std::exchange(_fell_back, false)) {
        _no_hdr.clear(context);
    }
}

uint32_t count_lost_pixels(std::span<const uint8_t> pixels) {
    // A brightly lit edge whose alpha rounds to 0 stays below this.
    constexpr uint8_t faint = 32;

    uint32_t count = 0;
    for (size_t at = 0; at + 3 < pixels.size(); at += 4) {
        const uint8_t peak = std::max({pixels[at], pixels[at + 1], pixels[at + 2]});
        count += pixels[at + 3] == 0 && peak > faint ? 1 : 0;
    }
    return count;
}

} // namespace sconce::view
