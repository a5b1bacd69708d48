/// Buffers, images, programs and passes: what a plugin that draws is built on.
///
/// Row 0 of an image is its top, in memory and in a pass: clip-space y = -1 is the top edge.
#ifndef SCONCE_GPU_H
#define SCONCE_GPU_H

#include <sconce/device.h>
#include <sconce/formats.h>

SCONCE_HANDLE(sconce_buffer);
SCONCE_HANDLE(sconce_image);
SCONCE_HANDLE(sconce_program);

typedef struct sconce_image_desc {
    uint32_t size SCONCE_OR(sizeof(sconce_image_desc));
    uint32_t format SCONCE_OR(SCONCE_FORMAT_SRGBA8);
    uint32_t width SCONCE_OR(0);
    uint32_t height SCONCE_OR(0);
    uint32_t levels SCONCE_OR(1);
    uint32_t gl_texture SCONCE_OR(0); ///< If not 0, the host's `GL_TEXTURE_2D`, which it keeps.
    /// 1, or 4 for an `SRGBA8` target that no shader reads: `resolve_image` gives its picture.
    uint32_t samples SCONCE_OR(1);
} sconce_image_desc;
#define SCONCE_IMAGE_DESC_INIT                                                                     \
    SCONCE_BRACES(sizeof(sconce_image_desc), SCONCE_FORMAT_SRGBA8, 0, 0, 1, 0, 1)

typedef struct sconce_program_desc {
    uint32_t size SCONCE_OR(sizeof(sconce_program_desc));
    uint32_t hint_count SCONCE_OR(0);
    const char* name SCONCE_OR(0);      ///< For diagnostics.
    const char* vertex[2] SCONCE_OR(0); ///< By `SCONCE_API_`, each from its `#version` line.
    const char* fragment[2] SCONCE_OR(0);
    /// Slot names, up to 32. Where hint `i` is off, `SCONCE_HINT_<i>` may be defined as `false`.
    const char* const* hints SCONCE_OR(0);
} sconce_program_desc;
#define SCONCE_PROGRAM_DESC_INIT SCONCE_BRACES(sizeof(sconce_program_desc), 0, 0, {0, 0}, {0, 0}, 0)

#define SCONCE_SAMPLE_NEAREST 1U
#define SCONCE_SAMPLE_MIPS 2U
#define SCONCE_SAMPLE_REPEAT_U 4U
#define SCONCE_SAMPLE_REPEAT_V 8U
#define SCONCE_SAMPLE_REPEAT 12U
#define SCONCE_SAMPLE_MIRROR_U 16U ///< Wins over repeating.
#define SCONCE_SAMPLE_MIRROR_V 32U

typedef struct sconce_pass {
    uint32_t size SCONCE_OR(sizeof(sconce_pass));
    uint32_t gl_framebuffer SCONCE_OR(0); ///< The host's, used where `target` is null.
    sconce_image target SCONCE_OR(0);
    sconce_rect viewport SCONCE_OR(0, 0, 0, 0);
} sconce_pass;
#define SCONCE_PASS_INIT SCONCE_BRACES(sizeof(sconce_pass), 0, {0}, {0, 0, 0, 0})

#define SCONCE_ATTRIBUTE_FLOAT 0
#define SCONCE_ATTRIBUTE_HALF 1
#define SCONCE_ATTRIBUTE_UINT 2
#define SCONCE_ATTRIBUTE_WHOLE16 3 ///< A `uint16_t` that a shader reads as a float.

typedef struct sconce_attribute {
    uint32_t type;
    uint32_t lanes;
    uint32_t offset;
} sconce_attribute;

/// One attribute of every vertex. What a shader reads at a location that has none is undefined.
typedef struct sconce_vertex_stream {
    uint32_t location;
    uint32_t stride;
    sconce_attribute attribute; ///< Its offset is the first vertex's, in the buffer.
} sconce_vertex_stream;

#define SCONCE_PRIMITIVE_STRIP 0 ///< Of triangles.
#define SCONCE_PRIMITIVE_TRIANGLES 1
#define SCONCE_PRIMITIVE_LINES 2
#define SCONCE_PRIMITIVE_POINTS 3

/// A triangle's front winds anticlockwise in the picture, unless it is mirrored.
#define SCONCE_FACES_CULL_BACK 1U
#define SCONCE_FACES_MIRRORED 2U

/// All take premultiplied colour.
#define SCONCE_BLEND_ALPHA 0
#define SCONCE_BLEND_ADDITIVE 1 ///< Leaves the destination's alpha as it is.
#define SCONCE_BLEND_MULTIPLY 2
#define SCONCE_BLEND_OPAQUE 3 ///< Replaces the colour, and never lowers the alpha.
#define SCONCE_BLEND_NONE 4

#define SCONCE_DEPTH_NONE 0
#define SCONCE_DEPTH_TEST 1  ///< Draws what is nearer than the depth buffer, and leaves that alone.
#define SCONCE_DEPTH_ONLY 2  ///< Writes the depth of what is nearer, and no colour.
#define SCONCE_DEPTH_WRITE 3 ///< Draws what is no farther, and writes its depth.
#define SCONCE_DEPTH_REACH 4 ///< Draws what is no farther, and leaves the depth buffer alone.

/// Draws `vertex_count` vertices, or that many indices, `instance_count` times in order.
typedef struct sconce_draw {
    uint32_t size SCONCE_OR(sizeof(sconce_draw));
    uint32_t blend SCONCE_OR(SCONCE_BLEND_ALPHA);
    sconce_program program SCONCE_OR(0);
    sconce_buffer instances SCONCE_OR(0); ///< One record for each instance; may be null.
    uint32_t stride SCONCE_OR(0);
    uint32_t first_instance SCONCE_OR(0);
    uint32_t instance_count SCONCE_OR(1);
    uint32_t vertex_count SCONCE_OR(0);
    const sconce_attribute* attributes SCONCE_OR(0); ///< By location, up to 16.
    const sconce_rect* clip SCONCE_OR(0);            ///< In the target's pixels; may be null.
    uint32_t attribute_count SCONCE_OR(0);
    uint32_t depth SCONCE_OR(SCONCE_DEPTH_NONE); ///< Any other needs a `clear_depth` first.
    uint32_t primitive SCONCE_OR(SCONCE_PRIMITIVE_STRIP);
    uint32_t faces SCONCE_OR(0);
    sconce_buffer vertices SCONCE_OR(0); ///< What `streams` lie in; may be null.
    sconce_buffer indices SCONCE_OR(0);  ///< From `create_index_buffer`; may be null.
    uint32_t index_bytes SCONCE_OR(4);   ///< 2 or 4. The greatest number of that size is no index.
    uint32_t first_vertex SCONCE_OR(0);  ///< Or first index.
    const sconce_vertex_stream* streams SCONCE_OR(0); ///< At locations past the `attributes`.
    size_t stream_count SCONCE_OR(0);
} sconce_draw;
#define SCONCE_DRAW_INIT                                                                           \
    SCONCE_BRACES(sizeof(sconce_draw), SCONCE_BLEND_ALPHA, {0}, {0}, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, \
                  {0}, {0}, 4, 0, 0, 0)

typedef struct sconce_gpu {
    uint32_t size SCONCE_OR(sizeof(sconce_gpu));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Each call makes the context current and takes over its state, and then gives both back.
    /// Between these two, which nest, that is done only once. Leave before returning to the host.
    sconce_status (*enter)(void* self);
    sconce_status (*leave)(void* self);
    /// Lets the driver start on what it has been given.
    sconce_status (*flush)(void* self);

    sconce_status (*create_buffer)(void* self, size_t size, sconce_buffer* out);
    /// WebGL keeps indices apart from all else. Each must be that of a vertex where it is drawn.
    sconce_status (*create_index_buffer)(void* self, size_t size, sconce_buffer* out);
    sconce_status (*destroy_buffer)(void* self, sconce_buffer buffer);
    sconce_status (*write_buffer)(void* self, sconce_buffer buffer, size_t offset,
                                  const void* bytes, size_t size);
    /// Copies the first `size` bytes.
    sconce_status (*copy_buffer)(void* self, sconce_buffer from, sconce_buffer to, size_t size);
    /// Gives the bytes from `offset` on, for writing only, and discards what they held.
    sconce_status (*map_buffer)(void* self, sconce_buffer buffer, size_t offset, void** out);
    /// `written` counts from the mapped offset.
    sconce_status (*unmap_buffer)(void* self, sconce_buffer buffer, size_t written);

    /// Sets `out` to whether the device has the format at that size. Only blocks are ever refused.
    sconce_status (*takes_image)(void* self, const sconce_image_desc* desc, uint32_t* out);
    /// Its texels are undefined until they are written.
    sconce_status (*create_image)(void* self, const sconce_image_desc* desc, sconce_image* out);
    sconce_status (*destroy_image)(void* self, sconce_image image);
    /// `bytes` are tight rows. A block format takes only whole levels.
    sconce_status (*write_image)(void* self, sconce_image image, uint32_t level, sconce_rect area,
                                 const void* bytes, size_t size);
    /// Reads all of an image of four-byte texels, as stored. Not during a pass.
    sconce_status (*read_image)(void* self, sconce_image image, void* bytes, size_t size);
    /// Averages the samples of `from`, in linear light, into an image of its size and format. Not
    /// during a pass.
    sconce_status (*resolve_image)(void* self, sconce_image from, sconce_image to);

    /// Links at once, so that a failure shows here.
    sconce_status (*create_program)(void* self, const sconce_program_desc* desc,
                                    sconce_program* out);
    sconce_status (*destroy_program)(void* self, sconce_program program);

    /// The number for the name of a sampler, uniform block or hint. What is bound to a slot stays
    /// until it is replaced, and reaches every program that uses the name. Touches no device.
    sconce_status (*slot)(void* self, const char* name, uint32_t* out);
    /// `sampling` is a set of `SCONCE_SAMPLE_` flags. An image that is null, gone or being drawn
    /// into reads as zeros.
    sconce_status (*bind_image)(void* self, uint32_t slot, sconce_image image, uint32_t sampling);
    /// Copies up to 16 KiB in std140 layout. A block reads as zeros beyond them.
    sconce_status (*bind_block)(void* self, uint32_t slot, const void* bytes, size_t size);
    /// Turning a hint off promises that the code under it would change nothing, so that a
    /// device which cannot branch may leave the code out. Hints start on.
    sconce_status (*bind_hint)(void* self, uint32_t slot, uint32_t on);

    /// Passes do not nest. On an sRGB target, blending is in linear light.
    sconce_status (*begin_pass)(void* self, const sconce_pass* pass);
    /// Fills `area` of the target with a linear, premultiplied colour.
    sconce_status (*clear)(void* self, sconce_rect area, const float color[4]);
    /// Sets `area` of the depth buffer to the farthest. An image gets its 24 bits at the first
    /// call.
    sconce_status (*clear_depth)(void* self, sconce_rect area);
    sconce_status (*draw)(void* self, const sconce_draw* draw);
    sconce_status (*end_pass)(void* self);

    /// In a pass on a host's framebuffer: whether it encodes sRGB as it is drawn to.
    sconce_status (*target_is_srgb)(void* self, uint32_t* out);
    /// In such a pass, where it does not: a copy of the viewport's bytes, bottom row first. The
    /// device owns the image, which lasts until the next call.
    sconce_status (*capture_target)(void* self, sconce_image* out);
    /// In such a pass: replaces the viewport's bytes with those of an image of its size, upright,
    /// if the device can do so without a shader. Sets `copied` to whether it did.
    sconce_status (*copy_to_target)(void* self, sconce_image image, uint32_t* copied);
} sconce_gpu;
SCONCE_INTERFACE(sconce_gpu, "sconce.gpu", 1)

#endif
