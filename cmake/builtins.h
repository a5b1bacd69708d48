/// What sconce_add_shaders() has embedded in this library. Contribute it from the plugin's start.
#ifndef SCONCE_EMBEDDED_BUILTINS_H
#define SCONCE_EMBEDDED_BUILTINS_H

#include <sconce/assets.h>

#if defined(_MSC_VER)
#define SCONCE_EMBEDDED_ALIGN __declspec(align(8))
#define SCONCE_EMBEDDED_HIDDEN
#else
#define SCONCE_EMBEDDED_ALIGN __attribute__((aligned(8)))
#define SCONCE_EMBEDDED_HIDDEN __attribute__((visibility("hidden")))
#endif

/// Each entry's bytes are aligned to 8, and a zero byte follows them.
SCONCE_EXTERN SCONCE_EMBEDDED_HIDDEN const sconce_builtins sconce_embedded_builtins;

#endif
