// In place of headless.cpp: a browser has no EGL device.
#include "headless.hpp"

#include <sconce/cpp/error.hpp>

namespace sconce::gpu {

Headless::Headless(uint32_t /*api*/) {
    fail({.code = "GPU001",
          .message = "no device is open, and a browser has no headless one",
          .fix = "Open a window, or the device on a WebGL 2 context, before anything is drawn.",
          .status = SCONCE_UNSUPPORTED});
}

// No object is ever made, so nothing calls these.
// NOLINTBEGIN(modernize-use-equals-default, readability-convert-member-functions-to-static)
Headless::~Headless() {}

sconce_gl_function Headless::load(const char* /*name*/) {
    return nullptr;
}

bool Headless::enter() {
    return false;
}

void Headless::leave() {}
// NOLINTEND(modernize-use-equals-default, readability-convert-member-functions-to-static)

} // namespace sconce::gpu
