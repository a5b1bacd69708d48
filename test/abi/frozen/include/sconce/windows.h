/// A window of Sconce's own, for hosts that have none. Calls run on the main thread.
#ifndef SCONCE_WINDOWS_H
#define SCONCE_WINDOWS_H

#include <sconce/device.h>

SCONCE_HANDLE(sconce_window);

/// The size is multiplied by the display's scale, and then kept within the screen.
#define SCONCE_WINDOW_FIT_DISPLAY 1U

typedef struct sconce_window_desc {
    uint32_t size SCONCE_OR(sizeof(sconce_window_desc));
    uint32_t api SCONCE_OR(SCONCE_API_GL);
    uint32_t width SCONCE_OR(1280);
    uint32_t height SCONCE_OR(720);
    const char* title SCONCE_OR("Sconce");
    uint32_t flags SCONCE_OR(0);
    uint32_t reserved SCONCE_OR(0);
} sconce_window_desc;
#define SCONCE_WINDOW_DESC_INIT                                                                    \
    SCONCE_BRACES(sizeof(sconce_window_desc), SCONCE_API_GL, 1280, 720, "Sconce", 0, 0)

#define SCONCE_EVENT_NONE 0
#define SCONCE_EVENT_CLOSE 1   ///< The user asks to close the window.
#define SCONCE_EVENT_POINTER 2 ///< The pointer has moved to `x`, `y`, in pixels from the top left.
#define SCONCE_EVENT_BUTTON 3  ///< `code` is 0 left, 1 right, 2 middle; at `x`, `y`.
#define SCONCE_EVENT_SCROLL 4  ///< By `x`, `y` notches; positive `y` is away from the user.
/// `code` is the key's place: the capital ASCII character that it has on a US keyboard, or
/// `SCONCE_KEY_`. A key that is held does not repeat.
#define SCONCE_EVENT_KEY 5
#define SCONCE_EVENT_TEXT 6   ///< The Unicode character `code` has been typed.
#define SCONCE_EVENT_FOCUS 7  ///< `pressed` is whether the window now has the keyboard.
#define SCONCE_EVENT_LEAVE 8  ///< The pointer has left the window.
#define SCONCE_EVENT_REDRAW 9 ///< The window has been uncovered, or has a new size or scale.
#define SCONCE_EVENT_DROP 10  ///< `code` files have been dropped at `x`, `y`: see `dropped_path`.

#define SCONCE_KEY_ESCAPE 256
#define SCONCE_KEY_ENTER 257
#define SCONCE_KEY_TAB 258
#define SCONCE_KEY_BACKSPACE 259
#define SCONCE_KEY_INSERT 260
#define SCONCE_KEY_DELETE 261
#define SCONCE_KEY_RIGHT 262
#define SCONCE_KEY_LEFT 263
#define SCONCE_KEY_DOWN 264
#define SCONCE_KEY_UP 265
#define SCONCE_KEY_PAGE_UP 266
#define SCONCE_KEY_PAGE_DOWN 267
#define SCONCE_KEY_HOME 268
#define SCONCE_KEY_END 269
#define SCONCE_KEY_CAPS_LOCK 280
#define SCONCE_KEY_SCROLL_LOCK 281
#define SCONCE_KEY_NUM_LOCK 282
#define SCONCE_KEY_PRINT_SCREEN 283
#define SCONCE_KEY_PAUSE 284
#define SCONCE_KEY_F(number) (289 + (number)) ///< 1 to 25.
#define SCONCE_KEY_PAD(digit) (320 + (digit)) ///< 0 to 9.
#define SCONCE_KEY_PAD_DECIMAL 330
#define SCONCE_KEY_PAD_DIVIDE 331
#define SCONCE_KEY_PAD_MULTIPLY 332
#define SCONCE_KEY_PAD_SUBTRACT 333
#define SCONCE_KEY_PAD_ADD 334
#define SCONCE_KEY_PAD_ENTER 335
#define SCONCE_KEY_PAD_EQUAL 336
#define SCONCE_KEY_LEFT_SHIFT 340
#define SCONCE_KEY_LEFT_CONTROL 341
#define SCONCE_KEY_LEFT_ALT 342
#define SCONCE_KEY_LEFT_SUPER 343
#define SCONCE_KEY_RIGHT_SHIFT 344
#define SCONCE_KEY_RIGHT_CONTROL 345
#define SCONCE_KEY_RIGHT_ALT 346
#define SCONCE_KEY_RIGHT_SUPER 347
#define SCONCE_KEY_MENU 348

#define SCONCE_MODIFIER_SHIFT 1U
#define SCONCE_MODIFIER_CONTROL 2U
#define SCONCE_MODIFIER_ALT 4U
#define SCONCE_MODIFIER_SUPER 8U

typedef struct sconce_event {
    uint32_t size SCONCE_OR(sizeof(sconce_event));
    uint32_t type SCONCE_OR(SCONCE_EVENT_NONE);
    uint32_t code SCONCE_OR(0);
    uint32_t pressed SCONCE_OR(0);
    float x SCONCE_OR(0);
    float y SCONCE_OR(0);
    uint32_t modifiers SCONCE_OR(0); ///< Those that are held after the event.
    /// For shortcuts: the capital Latin letter that a key has in the user's layout. For any other
    /// key it is `code`, or 0 where that would pass for a letter that the layout has elsewhere.
    uint32_t symbol SCONCE_OR(0);
} sconce_event;
#define SCONCE_EVENT_INIT SCONCE_BRACES(sizeof(sconce_event), SCONCE_EVENT_NONE, 0, 0, 0, 0, 0, 0)

#define SCONCE_CURSOR_ARROW 0
#define SCONCE_CURSOR_TEXT 1
#define SCONCE_CURSOR_CROSS 2
#define SCONCE_CURSOR_HAND 3
#define SCONCE_CURSOR_RESIZE_X 4
#define SCONCE_CURSOR_RESIZE_Y 5

/// A drop past either limit is reported, and gives no event.
#define SCONCE_MAX_DROP_PATHS 256
#define SCONCE_MAX_DROP_BYTES 1048576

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

    /// Sleeps until there may be an event, until `wake`, or for `seconds` at most.
    sconce_status (*wait)(void* self, sconce_window window, double seconds);
    /// Ends the present `wait`, or else the next. [any thread]
    sconce_status (*wake)(void* self);
    /// How many pixels the user wants for each that a display of 96 to the inch would have.
    sconce_status (*display_scale)(void* self, sconce_window window, float* out);
    sconce_status (*set_cursor)(void* self, sconce_window window, uint32_t cursor);
    /// Writes nothing where the clipboard holds no text.
    sconce_status (*get_clipboard)(void* self, sconce_window window, sconce_writer text);
    sconce_status (*set_clipboard)(void* self, sconce_window window, const char* text);

    /// Drops start off. A drop only names files: nothing is opened.
    sconce_status (*accept_drops)(void* self, sconce_window window, uint32_t on);
    /// Writes a path of the last `SCONCE_EVENT_DROP` that was taken. Past its last path, returns
    /// `SCONCE_NOT_FOUND` with no diagnostic.
    sconce_status (*dropped_path)(void* self, sconce_window window, uint32_t index,
                                  sconce_writer path);
} sconce_windows;
SCONCE_INTERFACE(sconce_windows, "sconce.windows", 1)

#endif
