#pragma once

#include <sconce/device.h>

namespace sconce::gpu {

/// An EGL context with no window and no display server.
class Headless {
public:
    /// Takes the first device that offers `api`. Drivers list hardware before software.
    explicit Headless(uint32_t api);
    Headless(const Headless&) = delete;
    Headless& operator=(const Headless&) = delete;
    ~Headless();

    static sconce_gl_function load(const char* name);

    /// Makes this context current. Returns false where another API's context is in the way.
    [[nodiscard]] bool enter();
    /// Gives the thread back the context that it had, or none: while an EGL context is current,
    /// a host that makes a GLX one current dies of an X error.
    void leave();

private:
    struct Binding {
        void* display = nullptr;
        void* draw = nullptr;
        void* read = nullptr;
        void* context = nullptr;
    };

    Binding _own;
    Binding _displaced;
};

} // namespace sconce::gpu
