#pragma once

#include <sconce/codecs.h>
#include <sconce/cpp/plugin.hpp>

namespace sconce::texture_import {

/// The `sconce.codecs` service. It has no state, so any thread may call it.
class Codecs : public Provider {
public:
    using Provider::Provider;

    void decode(const char* name, const void* bytes, size_t size, uint32_t* width, uint32_t* height,
                sconce_writer pixels) const;
    void decode_levels(const char* name, const void* bytes, size_t size, sconce_decoded_image* out,
                       sconce_writer texels) const;
    void save_png(const char* path, const void* pixels, uint32_t width, uint32_t height) const;
    void lend(const char* name, const void* bytes, size_t size, const sconce_loan* given) const;
    void encode_png(const char* name, const sconce_image_rows* given, sconce_writer out) const;
};

} // namespace sconce::texture_import
