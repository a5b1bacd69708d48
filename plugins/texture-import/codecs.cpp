#include "codecs.hpp"

#include "decoders.hpp"
#include "image_limits.hpp"
#include "png_writer.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>

namespace sconce::texture_import {
namespace {

std::string name_or_default(const char* name) {
    return name != nullptr ? name : "<memory>";
}

DecodedImage decode_bytes(const char* name, const void* bytes, size_t size) {
    if (bytes == nullptr && size > 0) {
        misuse("'bytes' is null");
    }
    return decode_image({static_cast<const char*>(bytes), size}, name_or_default(name));
}

} // namespace

void Codecs::decode(const char* name, const void* bytes, size_t size, uint32_t* width,
                    uint32_t* height, sconce_writer pixels) const {
    uint32_t& width_out = required(width, "width");
    uint32_t& height_out = required(height, "height");

    DecodedImage decoded = decode_bytes(name, bytes, size);
    const bool signed_pair = decoded.stored.signed_pair;
    Bitmap image = to_bitmap(std::move(decoded), name_or_default(name));
    for (size_t blue = 2; signed_pair && blue < image.pixels.size(); blue += 4) {
        image.pixels[blue] = 128;
    }

    write(pixels, image.pixels);
    width_out = image.width;
    height_out = image.height;
}

void Codecs::decode_levels(const char* name, const void* bytes, size_t size,
                           sconce_decoded_image* out, sconce_writer texels) const {
    const DecodedImage image = decode_bytes(name, bytes, size);
    write_sized(out, {.format = image.format,
                      .width = image.width,
                      .height = image.height,
                      .levels = image.levels,
                      .faces = image.faces,
                      .flags = (image.states_color_space ? SCONCE_DECODED_STATES_COLOR_SPACE : 0) |
                               (image.premultiplied ? SCONCE_DECODED_PREMULTIPLIED : 0)});
    write(texels, image.texels);
}

void Codecs::save_png(const char* path, const void* pixels, uint32_t width, uint32_t height) const {
    const std::string name(required_text(path, "path"));
    if (pixels == nullptr || width == 0 || height == 0) {
        misuse("there are no pixels to save: 'pixels' is null, or a side is 0");
    }
    check_pixel_count(width, height, name);

    write_file(name, encode_png(pixels, width, height, name), "TEX006");
}

} // namespace sconce::texture_import
