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

DecodedImage decode_bytes(const char* name, const void* bytes, size_t size,
                          const sconce_loan& loan = {}) {
    if (bytes == nullptr && size > 0) {
        misuse("'bytes' is null");
    }
    return decode_image({static_cast<const char*>(bytes), size}, name_or_default(name), loan);
}

Bitmap as_shown(DecodedImage decoded, const char* name) {
    const bool signed_pair = decoded.stored.signed_pair;
    Bitmap image = to_bitmap(std::move(decoded), name_or_default(name));
    for (size_t blue = 2; signed_pair && blue < image.pixels.size(); blue += 4) {
        image.pixels[blue] = 128;
    }
    return image;
}

} // namespace

void Codecs::decode(const char* name, const void* bytes, size_t size, uint32_t* width,
                    uint32_t* height, sconce_writer pixels) const {
    uint32_t& width_out = required(width, "width");
    uint32_t& height_out = required(height, "height");

    const Bitmap image = as_shown(decode_bytes(name, bytes, size), name);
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

    write_file(name, encode_picture(pixels, width, height, name), "TEX006");
}

void Codecs::lend(const char* name, const void* bytes, size_t size,
                  const sconce_loan* given) const {
    const sconce_loan loan = read_sized(given, "loan");
    if (loan.take == nullptr || loan.lane > SCONCE_ALL_LANES) {
        misuse("a loan needs 'take', and a lane from 0 to SCONCE_ALL_LANES");
    }

    DecodedImage decoded = decode_bytes(name, bytes, size, loan);
    if (loan.lane != SCONCE_ALL_LANES) {
        keep_deep_lane(decoded, loan.lane);
    }
    const bool deep = decoded.deep;
    const Bitmap image = as_shown(std::move(decoded), name);
    check(loan.take(loan.self, image.pixels.data(), image.width, image.height, deep ? 1 : 0));
}

void Codecs::encode_png(const char* name, const sconce_image_rows* given, sconce_writer out) const {
    const sconce_image_rows rows = read_sized(given, "rows");
    if (rows.fill == nullptr || rows.width == 0 || rows.height == 0 || rows.lanes < 1 ||
        rows.lanes == 2 || rows.lanes > 4 || (rows.bits != 8 && rows.bits != 16)) {
        misuse("rows need 'fill', sides above 0, 1, 3 or 4 lanes, and 8 or 16 bits");
    }
    if (rows.palette_size > 0 &&
        (rows.palette == nullptr || rows.palette_size > 256 || rows.lanes != 1 || rows.bits != 8)) {
        misuse("a palette has up to 256 colours, for one lane of 8 bits");
    }
    check_pixel_count(rows.width, rows.height, name_or_default(name));
    encode_rows(rows, name_or_default(name), out);
}

} // namespace sconce::texture_import
