/// A writer for C hosts, which gathers text in an array of their own:
///
///     char path[4096];
///     sconce_string text = {path, sizeof path, 0};
///     packs->main_scene(packs->self, pack, sconce_string_writer(&text));
#ifndef SCONCE_STRING_WRITER_H
#define SCONCE_STRING_WRITER_H

#include <sconce/base.h>

typedef struct sconce_string {
    char* bytes;     ///< Always ends with a zero byte.
    size_t capacity; ///< At least 1.
    size_t length;
} sconce_string;

/// A piece that does not fit is left out whole, and its call returns `SCONCE_TOO_LARGE`.
static inline sconce_status sconce_string_append(void* string, const void* bytes, size_t size) {
    sconce_string* to = (sconce_string*)string;
    if (size >= to->capacity - to->length) {
        return SCONCE_TOO_LARGE;
    }

    for (size_t index = 0; index < size; ++index) {
        to->bytes[to->length++] = ((const char*)bytes)[index];
    }
    to->bytes[to->length] = 0;
    return SCONCE_OK;
}

/// Empties `string`, which must outlive the writer.
static inline sconce_writer sconce_string_writer(sconce_string* string) {
    const sconce_writer writer = {string, sconce_string_append};
    string->length = 0;
    string->bytes[0] = 0;
    return writer;
}

#endif
