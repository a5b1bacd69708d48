/// A window of Sconce's own, for hosts that have none. Every call runs on the main thread.
#ifndef SCONCE_WINDOWS_H
#define SCONCE_WINDOWS_H

#include <sconce/device.h>

SCONCE_HANDLE(sconce_window);

typedef struct sconce_window_desc {
    uint32_t size SCONCE_OR(sizeof(sconce_window_desc));
    uint32_t api SCONCE_OR(SCONCE_API_GL);
    uint32_t width SCONCE_OR(1280);
    uint32_t height SCONCE_OR(720);
    const char* title SCONCE_OR("Sconce");
} sconce_window_desc;
#define SCONCE_WINDOW_DESC_INIT                                                                    \
    SCONCE_BRACES(sizeof(sconce_window_desc), SCONCE_API_GL, 1280, 720, "Sconce")

#define SCONCE_EVENT_NONE 0
#define SCONCE_EVENT_CLOSE 1   ///< The user asks to close the window.
#define SCONCE_EVENT_POINTER 2 ///< The pointer has moved to `x`, `y`, in pixels from the top left.
#define SCONCE_EVENT_BUTTON 3  ///< `code` is 0 left, 1 right, 2 middle; at `x`, `y`.
#define SCONCE_EVENT_SCROLL 4  ///< By `x`, `y` notches; positive `y` is away from the user.
#define SCONCE_EVENT_KEY 5     ///< `code` is a key's capital ASCII character, or `SCONCE_KEY_`.

#define SCONCE_KEY_ESCAPE 256
#define SCONCE_KEY_ENTER 257
#define SCONCE_KEY_RIGHT 262
#define SCONCE_KEY_LEFT 263
#define SCONCE_KEY_DOWN 264
#define SCONCE_KEY_UP 265

typedef struct sconce_event {
    uint32_t size SCONCE_OR(sizeof(sconce_event));
    uint32_t type SCONCE_OR(SCONCE_EVENT_NONE);
    uint32_t code SCONCE_OR(0);
    uint32_t pressed SCONCE_OR(0);
    float x SCONCE_OR(0);
    float y SCONCE_OR(0);
} sconce_event;
#define SCONCE_EVENT_INIT SCONCE_BRACES(sizeof(sconce_event), SCONCE_EVENT_NONE, 0, 0, 0, 0)

typedef struct sconce_windows {
    uint32_t size SCONCE_OR(sizeof(sconce_windows));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Opens a window and makes its context the device, so no device may be open yet. Present a
    /// view to framebuffer 0, then swap.
    sconce_status (*open)(void* self, const sconce_window_desc* desc, sconce_window* out);
    /// Closes the device too.
    sconce_status (*close)(void* self, sconce_window window);

    /// Takes the next event, or gives `SCONCE_EVENT_NONE`. Never waits.
    sconce_status (*next_event)(void* self, sconce_window window, sconce_event* out);
    /// The framebuffer's size, which is 0 x 0 while there is nothing to draw into.
    sconce_status (*pixel_size)(void* self, sconce_window window, uint32_t* width,
                                uint32_t* height);
    sconce_status (*set_title)(void* self, sconce_window window, const char* title);
    /// Shows what was presented, in step with the display. The next frame starts from black.
    sconce_status (*swap_buffers)(void* self, sconce_window window);
} sconce_windows;
SCONCE_INTERFACE(sconce_windows, "sconce.windows", 1)

#endif
