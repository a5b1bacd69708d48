/// What every interface is made of.
///
/// Rules that hold wherever a declaration does not say otherwise:
/// - A call runs on the thread that created the context.
/// - The caller owns what it passes, and the callee copies what it keeps.
/// - Text is UTF-8 and ends with a zero byte.
/// - A call that fails has explained why through the diagnostic sink, and has changed nothing.
/// - A struct that starts with `size` only grows at its end. Start from its `_INIT` macro (in
///   C++, from `{}`); fields beyond the size that a caller gives take their defaults.
#ifndef SCONCE_BASE_H
#define SCONCE_BASE_H

#include <stddef.h>
#include <stdint.h>

#define SCONCE_ABI 1

#if defined(_WIN32)
#define SCONCE_EXPORT __declspec(dllexport)
#else
#define SCONCE_EXPORT __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
#define SCONCE_EXTERN extern "C"
/// A field's default. C++ gets it from here, and C from the struct's `_INIT` macro.
#define SCONCE_OR(...) = {__VA_ARGS__}
#else
#define SCONCE_EXTERN extern
#define SCONCE_OR(...)
#endif

#define SCONCE_BRACES(...)                                                                         \
    { __VA_ARGS__ }

typedef int32_t sconce_status;
#define SCONCE_OK 0
#define SCONCE_NOT_FOUND 1
#define SCONCE_INVALID 2     ///< A bad argument or file, or a call out of turn.
#define SCONCE_STALE 3       ///< A handle that is null, destroyed or from elsewhere.
#define SCONCE_UNSUPPORTED 4 ///< The device or the loaded plugins cannot do this.
#define SCONCE_TOO_LARGE 5   ///< Past a stated limit.
#define SCONCE_FAILED 6

/// Declares a handle type. Zero is null.
#define SCONCE_HANDLE(type)                                                                        \
    typedef struct type {                                                                          \
        uint64_t id;                                                                               \
    } type

/// A small number that no other live handle of this type has, for indexing side tables.
#define SCONCE_HANDLE_INDEX(handle) ((uint32_t)((handle).id & 0xffffffU))

/// Identifies a table of functions, as the caller's headers know it.
typedef struct sconce_interface {
    const char* name;
    uint32_t major;
    uint32_t size;
} sconce_interface;

#ifdef __cplusplus
#define SCONCE_INTERFACE_OVERLOAD(table)                                                           \
    static inline sconce_interface sconce_interface_of(const table*) {                             \
        return table##_interface();                                                                \
    }
#else
#define SCONCE_INTERFACE_OVERLOAD(table)
#endif

/// Gives a table its name and major version, as the function `<table>_interface()`.
#define SCONCE_INTERFACE(table, name, major)                                                       \
    static inline sconce_interface table##_interface(void) {                                       \
        const sconce_interface identity = {name, major, (uint32_t)sizeof(table)};                  \
        return identity;                                                                           \
    }                                                                                              \
    SCONCE_INTERFACE_OVERLOAD(table)

/// Takes output of any length, in any number of pieces, into the caller's own memory.
/// `string_writer.h` has one for text.
typedef struct sconce_writer {
    void* self;
    sconce_status (*write)(void* self, const void* bytes, size_t size);
} sconce_writer;

/// Where something was written. What is not known is null or 0.
typedef struct sconce_origin {
    const char* file SCONCE_OR(0);
    const char* node SCONCE_OR(0); ///< A path of names in a scene.
    uint32_t line SCONCE_OR(0);    ///< From 1.
    uint32_t column SCONCE_OR(0);  ///< From 1, in characters.
} sconce_origin;

/// Pixels or texels, from the top left.
typedef struct sconce_rect {
    int32_t x;
    int32_t y;
    int32_t width;
    int32_t height;
} sconce_rect;

typedef struct sconce_context sconce_context;

#endif
