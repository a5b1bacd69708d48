#include <sconce/testing/harness.h>

#include <sconce/codecs.h>
#include <sconce/commands.h>
#include <sconce/device.h>
#include <sconce/scenes.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TOLERANCE = 2 };

/// Bytes that grow. Once any have been added, a zero follows them.
typedef struct buffer {
    char* bytes;
    size_t size;
} buffer;

struct sconce_test {
    sconce_context* context;
    const char* program;
    int checks;
    int failures;
    buffer codes; ///< Of what has been reported and not taken, each with its zero.
    buffer result;
    unsigned char* pixels;
    uint32_t width;
    uint32_t height;
    int device_is_open;
};

static void* or_exit(void* memory) {
    if (memory == NULL) {
        fputs("the test has run out of memory\n", stderr);
        exit(1);
    }
    return memory;
}

static sconce_status append(void* self, const void* bytes, size_t size) {
    buffer* to = self;
    to->bytes = or_exit(realloc(to->bytes, to->size + size + 1));
    if (size > 0) {
        memcpy(to->bytes + to->size, bytes, size);
    }
    to->size += size;
    to->bytes[to->size] = 0;
    return SCONCE_OK;
}

static void keep(void* user, const sconce_diagnostic* diagnostic) {
    if (diagnostic->severity != SCONCE_CLEARED) {
        append(&((sconce_test*)user)->codes, diagnostic->code, strlen(diagnostic->code) + 1);
        sconce_print(NULL, diagnostic);
    }
}

sconce_test* sconce_test_begin(int count, char** arguments) {
    if (count < 2) {
        fputs("Run this test with ctest, or give it the folder of the built plugin.\n", stderr);
        exit(2);
    }

    sconce_test* test = or_exit(calloc(1, sizeof *test));
    sconce_options options = SCONCE_OPTIONS_INIT;
    options.plugin_paths = (const char* const*)arguments + 1;
    options.sink = keep;
    options.sink_user = test;
    test->program = arguments[0];
    test->context = or_exit(sconce_create(&options));

    for (int folder = 1; folder < count; ++folder) {
        int loaded = 0;
        const sconce_plugin_info* plugin = NULL;
        for (size_t index = 0; (plugin = sconce_plugin_at(test->context, index)) != NULL; ++index) {
            loaded |=
                plugin->loaded && strstr(plugin->manifest, arguments[folder]) == plugin->manifest;
        }
        if (!loaded) {
            fprintf(stderr, "No plugin has loaded from '%s'.\n", arguments[folder]);
            sconce_test_end(test);
            exit(1);
        }
    }
    return test;
}

int sconce_test_end(sconce_test* test) {
    sconce_destroy(test->context);
    for (size_t at = 0; at < test->codes.size; at += strlen(test->codes.bytes + at) + 1) {
        fprintf(stderr, "failed: %s was reported, and the test did not expect it\n",
                test->codes.bytes + at);
        ++test->failures;
    }

    const int failed = test->failures > 0 || test->checks == 0;
    fprintf(stderr, "%s. Checks: %d; failures: %d.\n", failed ? "Failed" : "Passed", test->checks,
            test->failures);
    free(test->codes.bytes);
    free(test->result.bytes);
    free(test->pixels);
    free(test);
    return failed;
}

sconce_context* sconce_test_context(sconce_test* test) {
    return test->context;
}

static int read_picture(sconce_test* test, const sconce_views* views, sconce_view view,
                        uint32_t width, uint32_t height) {
    const size_t size = (size_t)width * height * 4;
    test->pixels = or_exit(realloc(test->pixels, size));
    if (views->read(views->self, view, test->pixels, size) != SCONCE_OK) {
        return 0;
    }
    test->width = width;
    test->height = height;
    return 1;
}

int sconce_test_draw(sconce_test* test, const char* scene, uint32_t width, uint32_t height,
                     double seconds) {
    const sconce_device* device = SCONCE_FIND(test->context, device);
    const sconce_scenes* scenes = SCONCE_FIND(test->context, scenes);
    const sconce_views* views = SCONCE_FIND(test->context, views);
    test->width = 0;
    test->height = 0;
    if (device == NULL || scenes == NULL || views == NULL) {
        fputs("failed: drawing needs the modules gpu, view and scene\n", stderr);
        ++test->failures;
        return 0;
    }

    if (!test->device_is_open) {
        sconce_device_desc desc = SCONCE_DEVICE_DESC_INIT;
        desc.flags = SCONCE_DEVICE_FLOOR;
        test->device_is_open = device->open(device->self, &desc) == SCONCE_OK;
    }

    sconce_scene parsed = {0};
    sconce_view view = {0};
    if (scenes->parse(scenes->self, scene, NULL, &parsed) != SCONCE_OK) {
        return 0;
    }
    const int drawn = scenes->set_time(scenes->self, parsed, seconds) == SCONCE_OK &&
                      views->create(views->self, width, height, &view) == SCONCE_OK &&
                      scenes->draw(scenes->self, parsed, view, NULL) == SCONCE_OK &&
                      read_picture(test, views, view, width, height);

    if (view.id != 0) {
        views->destroy(views->self, view);
    }
    scenes->destroy(scenes->self, parsed);
    return drawn;
}

uint32_t sconce_test_pixel(sconce_test* test, uint32_t x, uint32_t y) {
    if (x >= test->width || y >= test->height) {
        fprintf(stderr, "failed: the picture has %u x %u pixels, and none at (%u, %u)\n",
                test->width, test->height, x, y);
        ++test->failures;
        return 0;
    }
    const unsigned char* pixel = test->pixels + ((size_t)y * test->width + x) * 4;
    return (uint32_t)pixel[0] << 24 | (uint32_t)pixel[1] << 16 | (uint32_t)pixel[2] << 8 | pixel[3];
}

static sconce_status drop_text(void* self, const void* bytes, size_t size) {
    (void)self, (void)bytes, (void)size;
    return SCONCE_OK;
}

static uint32_t never_cancelled(void* self) {
    (void)self;
    return 0;
}

static void drop_progress(void* self, uint32_t done, uint32_t total) {
    (void)self, (void)done, (void)total;
}

static void drop_picture(void* self, const char* path) {
    (void)self, (void)path;
}

const char* sconce_test_command(sconce_test* test, const char* name, const char* arguments) {
    const sconce_invocation invocation = {.size = sizeof invocation,
                                          .arguments = arguments,
                                          .result = {&test->result, append},
                                          .text = {NULL, drop_text},
                                          .cancelled = never_cancelled,
                                          .progress = drop_progress,
                                          .picture = drop_picture};
    test->result.size = 0;
    append(&test->result, "", 0);

    const sconce_command* command = NULL;
    for (size_t index = 0;
         (command = sconce_contribution(test->context, sconce_command_interface(), index)) != NULL;
         ++index) {
        if (command->name != NULL && strcmp(command->name, name) == 0) {
            const sconce_status status = command->run(command->self, &invocation);
            return status == SCONCE_OK ? test->result.bytes : NULL;
        }
    }

    fprintf(stderr, "failed: no plugin offers the command '%s'\n", name);
    ++test->failures;
    return NULL;
}

uint32_t sconce_test_reported(sconce_test* test, const char* code) {
    sconce_deliver(test->context);

    uint32_t taken = 0;
    size_t kept = 0;
    for (size_t at = 0; at < test->codes.size;) {
        const char* each = test->codes.bytes + at;
        const size_t size = strlen(each) + 1;
        if (strcmp(each, code) == 0) {
            ++taken;
        } else {
            memmove(test->codes.bytes + kept, each, size);
            kept += size;
        }
        at += size;
    }
    test->codes.size = kept;
    return taken;
}

/// Counts a check, and for one that has failed starts its line.
static int has_failed(sconce_test* test, int holds, const char* file, int line) {
    ++test->checks;
    if (!holds) {
        ++test->failures;
        fprintf(stderr, "%s:%d: failed: ", file, line);
    }
    return !holds;
}

void sconce_test_check(sconce_test* test, int holds, const char* condition, const char* file,
                       int line) {
    if (has_failed(test, holds, file, line)) {
        fprintf(stderr, "%s\n", condition);
    }
}

static void save_picture(const sconce_test* test, int line) {
    const sconce_codecs* codecs = SCONCE_FIND(test->context, codecs);
    const size_t size = strlen(test->program) + 32;
    char* path = or_exit(malloc(size));
    snprintf(path, size, "%s-%d.png", test->program, line);
    if (codecs != NULL && test->width > 0 &&
        codecs->save_png(codecs->self, path, test->pixels, test->width, test->height) ==
            SCONCE_OK) {
        fprintf(stderr, "  picture: %s\n", path);
    }
    free(path);
}

void sconce_test_check_pixel(sconce_test* test, uint32_t x, uint32_t y, uint32_t rgba,
                             const char* file, int line) {
    const uint32_t pixel = sconce_test_pixel(test, x, y);
    int close = 1;
    for (int shift = 0; shift < 32; shift += 8) {
        close &= abs((int)(pixel >> shift & 255) - (int)(rgba >> shift & 255)) <= TOLERANCE;
    }

    if (has_failed(test, close, file, line)) {
        fprintf(stderr, "the pixel at (%u, %u) is 0x%08x, and not 0x%08x\n", x, y, pixel, rgba);
        save_picture(test, line);
    }
}

void sconce_test_check_contains(sconce_test* test, const char* text, const char* part,
                                const char* file, int line) {
    if (has_failed(test, text != NULL && strstr(text, part) != NULL, file, line)) {
        fprintf(stderr, "'%s' is not in: %s\n", part, text != NULL ? text : "(null)");
    }
}
