/// Image files to pixels and back. Formats are known by content. Images come out upright, in tight
/// rows from the top, with no colour management.
#ifndef SCONCE_CODECS_H
#define SCONCE_CODECS_H

#include <sconce/base.h>
#include <sconce/formats.h>

/// The format's colour space is the file's word. Without this flag, sRGB is only assumed.
#define SCONCE_DECODED_STATES_COLOR_SPACE 1U
#define SCONCE_DECODED_PREMULTIPLIED 2U

typedef struct sconce_decoded_image {
    uint32_t size SCONCE_OR(sizeof(sconce_decoded_image));
    uint32_t format SCONCE_OR(0); ///< `SRGBA8`, `RGBA8`, `RGBA16F` or blocks.
    uint32_t width SCONCE_OR(0);
    uint32_t height SCONCE_OR(0);
    uint32_t levels SCONCE_OR(0);
    uint32_t faces SCONCE_OR(0); ///< 1, or 6 for a cube: +X, -X, +Y, -Y, +Z, -Z.
    uint32_t flags SCONCE_OR(0);
    uint32_t reserved SCONCE_OR(0);
} sconce_decoded_image;
#define SCONCE_DECODED_IMAGE_INIT SCONCE_BRACES(sizeof(sconce_decoded_image), 0, 0, 0, 0, 0, 0, 0)

#define SCONCE_ALL_LANES 4

/// How `lend` hands an image over. Its functions are called on the caller's thread, and a status
/// other than `SCONCE_OK` from either ends the call with that status, and with no diagnostic.
typedef struct sconce_loan {
    uint32_t size SCONCE_OR(sizeof(sconce_loan));
    /// 0 to 3 asks for that lane alone, at the depth that the file has.
    uint32_t lane SCONCE_OR(SCONCE_ALL_LANES);
    void* self SCONCE_OR(0);
    /// `pixels` is straight RGBA8, and lasts for the call. Where one lane is asked for and the file
    /// has more than 8 bits, `deep` is set: red is then the lane's high byte and green its low one.
    sconce_status (*take)(void* self, const void* pixels, uint32_t width, uint32_t height,
                          uint32_t deep) SCONCE_OR(0);
    /// Asked often during a long decode. May be null.
    sconce_status (*proceed)(void* self) SCONCE_OR(0);
} sconce_loan;
#define SCONCE_LOAN_INIT SCONCE_BRACES(sizeof(sconce_loan), SCONCE_ALL_LANES, 0, 0, 0)

/// An image that is made one row at a time, from the top.
typedef struct sconce_image_rows {
    uint32_t size SCONCE_OR(sizeof(sconce_image_rows));
    uint32_t width SCONCE_OR(0);
    uint32_t height SCONCE_OR(0);
    uint32_t lanes SCONCE_OR(4); ///< 1 for grey, 3 for RGB, 4 for RGB with straight alpha.
    uint32_t bits SCONCE_OR(8);  ///< 8, or 16 with the high byte first.
    /// Up to 256. Above 0, one lane of 8 bits indexes `palette`, which has 3 bytes for each colour.
    uint32_t palette_size SCONCE_OR(0);
    const void* palette SCONCE_OR(0);
    void* self SCONCE_OR(0);
    /// A status other than `SCONCE_OK` ends the work with that status, and with no diagnostic.
    sconce_status (*fill)(void* self, uint32_t y, void* row) SCONCE_OR(0);
} sconce_image_rows;
#define SCONCE_IMAGE_ROWS_INIT SCONCE_BRACES(sizeof(sconce_image_rows), 0, 0, 4, 8, 0, 0, 0, 0)

typedef struct sconce_codecs {
    uint32_t size SCONCE_OR(sizeof(sconce_codecs));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Writes the first level of the first face as straight RGBA8, with floats clamped to 0 to 1.
    /// `name` is for diagnostics. [any thread]
    sconce_status (*decode)(void* self, const char* name, const void* bytes, size_t size,
                            uint32_t* width, uint32_t* height, sconce_writer pixels);

    /// As `decode`, but with no copy, and it can be stopped. [any thread]
    sconce_status (*lend)(void* self, const char* name, const void* bytes, size_t size,
                          const sconce_loan* loan);

    /// Writes texels that are ready for the GPU: each face in turn, with its levels from the
    /// largest. Of an array, only the first layer. [any thread]
    sconce_status (*decode_levels)(void* self, const char* name, const void* bytes, size_t size,
                                   sconce_decoded_image* image, sconce_writer texels);

    /// Writes straight RGBA8 to a PNG file under a temporary name, and renames it. [any thread]
    sconce_status (*save_png)(void* self, const char* path, const void* pixels, uint32_t width,
                              uint32_t height);

    /// Writes a PNG file that states no colour space, holding only a few rows. [any thread]
    sconce_status (*encode_png)(void* self, const char* name, const sconce_image_rows* rows,
                                sconce_writer out);
} sconce_codecs;
SCONCE_INTERFACE(sconce_codecs, "sconce.codecs", 1)

#endif
