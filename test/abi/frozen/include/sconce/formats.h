/// How texels are stored, and what they mean.
#ifndef SCONCE_FORMATS_H
#define SCONCE_FORMATS_H

#define SCONCE_FORMAT_SRGBA8 0 ///< Four bytes: sRGB colour and linear alpha.
#define SCONCE_FORMAT_RGBA8 1  ///< Four linear bytes.
#define SCONCE_FORMAT_RGBA32F 2
#define SCONCE_FORMAT_R32UI 3
#define SCONCE_FORMAT_RGBA32UI 4
#define SCONCE_FORMAT_RGBA16F 5
/// For `create_image` alone. A pass on it takes `clear_depth`, and draws with `SCONCE_DEPTH_ONLY`.
/// A shader reads its 24 bits as red, from 0 to 1 and unfiltered.
#define SCONCE_FORMAT_DEPTH 16

/// Blocks of 4 x 4 texels: 8 bytes each in BC1 and BC4, and 16 in the others.
#define SCONCE_FORMAT_BC1 32
#define SCONCE_FORMAT_BC1_SRGB 33
#define SCONCE_FORMAT_BC1_OPAQUE 34 ///< Black where BC1 is transparent.
#define SCONCE_FORMAT_BC1_OPAQUE_SRGB 35
#define SCONCE_FORMAT_BC2 36
#define SCONCE_FORMAT_BC2_SRGB 37
#define SCONCE_FORMAT_BC3 38
#define SCONCE_FORMAT_BC3_SRGB 39
#define SCONCE_FORMAT_BC4 40 ///< One channel, which a shader reads as opaque grey.
#define SCONCE_FORMAT_BC4_SIGNED 41
#define SCONCE_FORMAT_BC5 42 ///< Red and green. A shader reads blue as 0.
#define SCONCE_FORMAT_BC5_SIGNED 43
#define SCONCE_FORMAT_BC6H 44 ///< Opaque half floats.
#define SCONCE_FORMAT_BC6H_SIGNED 45
#define SCONCE_FORMAT_BC7 46
#define SCONCE_FORMAT_BC7_SRGB 47

#define SCONCE_ROLE_COLOR 0    ///< Stored premultiplied in linear light.
#define SCONCE_ROLE_NORMAL 1   ///< Linear. Stored with green pointing up.
#define SCONCE_ROLE_EMISSION 2 ///< Colour that its alpha does not scale.
#define SCONCE_ROLE_DATA 3     ///< Linear and untouched.
/// Each of these has one linear channel, which a shader reads as opaque grey.
#define SCONCE_ROLE_HEIGHT 4
#define SCONCE_ROLE_EMISSION_MASK 5
#define SCONCE_ROLE_MASK 6
#define SCONCE_ROLE_COOKIE 7

#define SCONCE_FILTER_LINEAR 0
#define SCONCE_FILTER_NEAREST 1

#define SCONCE_WRAP_CLAMP 0
#define SCONCE_WRAP_REPEAT 1

/// The most that an image file, or its decoded pixels, may take: 8192 x 8192 RGBA8 just fits.
#define SCONCE_MAX_IMAGE_BYTES 268435456U

#endif
