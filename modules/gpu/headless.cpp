#include "headless.hpp"

#include <sconce/cpp/error.hpp>

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/core.h>

#include <array>
#include <utility>
#include <vector>

namespace sconce::gpu {
namespace {

struct Platform {
    EGLenum kind;
    void* device;
};

std::vector<Platform> platforms() {
    std::array<EGLDeviceEXT, 32> devices{};
    EGLint count = 0;
    if (const auto query =
            reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"))) {
        query(static_cast<EGLint>(devices.size()), devices.data(), &count);
    }

    std::vector<Platform> found;
    found.reserve(count + 1);
    for (EGLint index = 0; index < count; ++index) {
        found.push_back({EGL_PLATFORM_DEVICE_EXT, devices[index]});
    }
    found.push_back({EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY});
    return found;
}

EGLContext create_context(EGLDisplay display, uint32_t api) {
    constexpr EGLint core[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                               EGL_NONE};
    constexpr EGLint embedded[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    const bool desktop = api == SCONCE_API_GL;
    if (eglBindAPI(desktop ? EGL_OPENGL_API : EGL_OPENGL_ES_API) == EGL_FALSE) {
        return EGL_NO_CONTEXT;
    }
    return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, desktop ? core : embedded);
}

} // namespace

Headless::Headless(uint32_t api) {
    const EGLenum hosts_api = eglQueryAPI();
    EGLint error = EGL_SUCCESS;
    for (const auto& [kind, device] : platforms()) {
        // A display belongs to the whole process, so it is never terminated.
        _own.display = eglGetPlatformDisplay(kind, device, nullptr);
        if (eglInitialize(_own.display, nullptr, nullptr) == EGL_TRUE) {
            _own.context = create_context(_own.display, api);
        }
        if (_own.context != EGL_NO_CONTEXT) {
            break;
        }
        error = eglGetError();
    }
    eglBindAPI(hosts_api);

    if (_own.context == EGL_NO_CONTEXT) {
        fail({.code = "GPU001",
              .message = fmt::format("no EGL device offers {} (EGL error {:#x})",
                                     api == SCONCE_API_GL ? "OpenGL 3.3" : "OpenGL ES 3.0", error),
              .status = SCONCE_UNSUPPORTED});
    }
}

Headless::~Headless() {
    eglDestroyContext(_own.display, _own.context);
}

sconce_gl_function Headless::load(const char* name) {
    return eglGetProcAddress(name);
}

bool Headless::enter() {
    const Binding current{eglGetCurrentDisplay(), eglGetCurrentSurface(EGL_DRAW),
                          eglGetCurrentSurface(EGL_READ), eglGetCurrentContext()};
    if (eglMakeCurrent(_own.display, EGL_NO_SURFACE, EGL_NO_SURFACE, _own.context) == EGL_FALSE) {
        return false;
    }
    _displaced = current.context != EGL_NO_CONTEXT ? current : Binding{.display = _own.display};
    return true;
}

void Headless::leave() {
    if (const Binding back = std::exchange(_displaced, {}); back.display != EGL_NO_DISPLAY) {
        eglMakeCurrent(back.display, back.draw, back.read, back.context);
    }
}

} // namespace sconce::gpu
