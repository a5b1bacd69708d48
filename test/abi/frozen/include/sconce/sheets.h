/// The named frames of a sheet, and its animations.
#ifndef SCONCE_SHEETS_H
#define SCONCE_SHEETS_H

#include <sconce/textures.h>

/// In each call `sheet` may also be one of the sheet's frames. A sequence is the frames of a `tag`
/// in the order in which they play once, or with a null or empty tag all frames in the sheet's
/// order. A tag or name that the sheet lacks is `SCONCE_NOT_FOUND`: a warning at `origin`, or an
/// error where that is null. A reload may change the answers: see `SCONCE_TEXTURE_REPLACED`.
typedef struct sconce_sheets {
    uint32_t size SCONCE_OR(sizeof(sconce_sheets));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// The length of a sequence. It is 0 for a texture that has no frames.
    sconce_status (*length)(void* self, sconce_texture sheet, const char* tag,
                            const sconce_origin* origin, uint32_t* out);
    /// One frame of a sequence, with a hold. `seconds` gets how long it shows, or 0 where the sheet
    /// does not say, and may be null.
    sconce_status (*step)(void* self, sconce_texture sheet, const char* tag, uint32_t index,
                          float* seconds, sconce_texture* out);
    /// The frame with that name, with a hold. `seconds` is as for `step`.
    sconce_status (*named)(void* self, sconce_texture sheet, const char* name,
                           const sconce_origin* origin, float* seconds, sconce_texture* out);
} sconce_sheets;
SCONCE_INTERFACE(sconce_sheets, "sconce.sheets", 1)

#endif
