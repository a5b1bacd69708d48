#include "codecs.hpp"

#include "decoders.hpp"
#include "image_limits.hpp"
#include "png_format.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/writer.hpp>

namespace sconce::texture_import {

void Codecs::decode(const char* name, const void* bytes, size_t size, uint32_t* width,
                    uint32_t* height, sconce_writer pixels) const {
    uint32_t& width_out = required(width, "width");
    uint32_t& height_out = required(height, "height");
    if (bytes == nullptr && size > 0) {
        misuse("'bytes' is null");
    }

    const std::string file = name != nullptr ? name : "<memory>";
    const Bitmap image =
        to_bitmap(decode_image({static_cast<const char*>(bytes), size}, file), file);
    write(pixels, image.pixels);
    width_out = image.width;
    height_out = image.height;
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
