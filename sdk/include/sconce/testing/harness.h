/// A harness for a plugin's tests, in C or C++. It needs no display and no GPU, and holds the
/// device to what GL 3.3, ES 3.0 and WebGL 2 all promise. `sconce_add_plugin_test()` builds such a
/// test.
///
/// A check that fails prints its place and its values, and the test goes on. The harness is linked
/// into the test, and is no part of the ABI.
#ifndef SCONCE_TESTING_HARNESS_H
#define SCONCE_TESTING_HARNESS_H

#include <sconce/context.h>

typedef struct sconce_test sconce_test;

/// Takes the arguments of `main`, which name built plugins' folders, and starts those beside the
/// installed ones. Ends the process, with the reason, unless all of them load.
SCONCE_EXTERN sconce_test* sconce_test_begin(int count, char** arguments);

/// Stops the plugins and frees `test`. Returns what `main` should: 1 if a check has failed, if
/// there was none, or if an error or a warning was reported that `sconce_test_reported` did not
/// take.
SCONCE_EXTERN int sconce_test_end(sconce_test* test);

/// For all that the harness has no call for.
SCONCE_EXTERN sconce_context* sconce_test_context(sconce_test* test);

/// Draws the text of a `.scene` at a time in seconds, and keeps the picture. Its paths start from
/// the working directory. Returns whether it was drawn.
SCONCE_EXTERN int sconce_test_draw(sconce_test* test, const char* scene, uint32_t width,
                                   uint32_t height, double seconds);

/// A pixel of the last picture, from the top left, as 0xRRGGBBAA: sRGB with straight alpha. One
/// that is not there fails the test.
SCONCE_EXTERN uint32_t sconce_test_pixel(sconce_test* test, uint32_t x, uint32_t y);

/// Runs a contributed command. `arguments` is a JSON object, and gets no defaults from the schema.
/// Returns the result, which lasts until the next command; or null where the command fails.
SCONCE_EXTERN const char* sconce_test_command(sconce_test* test, const char* name,
                                              const char* arguments);

/// Takes the errors and warnings that have this code, and returns how many there were.
SCONCE_EXTERN uint32_t sconce_test_reported(sconce_test* test, const char* code);

#define SCONCE_CHECK(test, condition)                                                              \
    sconce_test_check(test, (condition) ? 1 : 0, #condition, __FILE__, __LINE__)

/// Each byte may differ by 2. A picture that fails is saved beside the test's program.
#define SCONCE_CHECK_PIXEL(test, x, y, rgba)                                                       \
    sconce_test_check_pixel(test, x, y, rgba, __FILE__, __LINE__)

/// `text` may be null, which fails.
#define SCONCE_CHECK_CONTAINS(test, text, part)                                                    \
    sconce_test_check_contains(test, text, part, __FILE__, __LINE__)

/// What the macros call.
SCONCE_EXTERN void sconce_test_check(sconce_test* test, int holds, const char* condition,
                                     const char* file, int line);
SCONCE_EXTERN void sconce_test_check_pixel(sconce_test* test, uint32_t x, uint32_t y, uint32_t rgba,
                                           const char* file, int line);
SCONCE_EXTERN void sconce_test_check_contains(sconce_test* test, const char* text, const char* part,
                                              const char* file, int line);

#endif
