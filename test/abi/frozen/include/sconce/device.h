/// The choice of OpenGL context. A host that says nothing gets a headless one at the first use.
#ifndef SCONCE_DEVICE_H
#define SCONCE_DEVICE_H

#include <sconce/base.h>

#define SCONCE_API_GL 0   ///< OpenGL 3.3 core
#define SCONCE_API_GLES 1 ///< OpenGL ES 3.0

/// Use no more than GL 3.3, ES 3.0 and WebGL 2 all promise, whatever the driver offers.
#define SCONCE_DEVICE_FLOOR 1U
/// Take no short cut that should leave the picture the same. For checking that it does.
#define SCONCE_DEVICE_PLAIN 2U
/// A trait only: the driver shades on the CPU, where both sides of every branch are run.
#define SCONCE_DEVICE_SOFTWARE 4U
/// A trait only: `SCONCE_FORMAT_RGBA16F` can be drawn to.
#define SCONCE_DEVICE_HDR 8U

typedef void (*sconce_gl_function)(void);

typedef struct sconce_device_desc {
    uint32_t size SCONCE_OR(sizeof(sconce_device_desc));
    uint32_t api SCONCE_OR(SCONCE_API_GL); ///< For a headless device; a host's tells its own.
    uint32_t flags SCONCE_OR(0);
    uint32_t reserved SCONCE_OR(0);

    /// Null makes a headless device. Otherwise this is the loader of the host's context, such as
    /// `glfwGetProcAddress`. Sconce works whatever state it finds there, and puts it back before
    /// each call from the host returns. The context must last until the device is closed.
    sconce_gl_function (*load)(const char* name) SCONCE_OR(0);

    /// Makes that context current. If null, the host keeps it current whenever it calls Sconce.
    void (*make_current)(void* user) SCONCE_OR(0);
    void* user SCONCE_OR(0);
} sconce_device_desc;
#define SCONCE_DEVICE_DESC_INIT                                                                    \
    SCONCE_BRACES(sizeof(sconce_device_desc), SCONCE_API_GL, 0, 0, 0, 0, 0)

typedef struct sconce_device_info {
    uint32_t size SCONCE_OR(sizeof(sconce_device_info));
    uint32_t api SCONCE_OR(0);
    uint32_t max_image_side SCONCE_OR(0);
    /// Grows when the GL context is replaced. Buffers and images are then alive but empty.
    uint32_t generation SCONCE_OR(0);
    uint32_t traits SCONCE_OR(0); ///< The flags that it was opened with, and what was found.
    uint32_t reserved SCONCE_OR(0);
    const char* renderer SCONCE_OR(0); ///< The driver's name for itself. The device owns it.
} sconce_device_info;
#define SCONCE_DEVICE_INFO_INIT SCONCE_BRACES(sizeof(sconce_device_info), 0, 0, 0, 0, 0, 0)

typedef struct sconce_device {
    uint32_t size SCONCE_OR(sizeof(sconce_device));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Fails if a device is open, so call it before anything is drawn.
    sconce_status (*open)(void* self, const sconce_device_desc* desc);

    /// Frees every GL object while the context is still there. Handles stay good: after the next
    /// `open`, all is rebuilt from memory. Not between a view's `begin` and `end`.
    sconce_status (*close)(void* self);

    /// As `close`, for a context that is lost: makes no GL call. Wrapped textures must be wrapped
    /// again.
    sconce_status (*abandon)(void* self);

    /// Opens the headless device if none is open.
    sconce_status (*describe)(void* self, sconce_device_info* out);

    /// Waits until the GPU has done all that was asked of it.
    sconce_status (*finish)(void* self);
} sconce_device;
SCONCE_INTERFACE(sconce_device, "sconce.device", 1)

#endif
