#include "importer.hpp"

#include "channels.hpp"
#include "decoders.hpp"
#include "settings.hpp"

#include <sconce/cpp/roles.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>

namespace sconce::texture_import {
namespace {

sconce_source read_source(const sconce_source* given) {
    const auto source = read_sized(given, "source");
    required(source.path, "path");
    return source;
}

std::string_view bytes_of(const sconce_source& source) {
    return {static_cast<const char*>(source.bytes), source.byte_count};
}

NormalY normal_y_of(const Bitmap& image, const Settings& settings) {
    return settings.normal_y ? *settings.normal_y : infer_normal_y(image);
}

void make_opaque(std::span<uint8_t> pixels) {
    for (size_t alpha = 3; alpha < pixels.size(); alpha += 4) {
        pixels[alpha] = UINT8_MAX;
    }
}

/// Brings straight pixels into the form that `formats.h` gives for the role.
void convert_for_role(Bitmap& image, const Settings& settings) {
    const uint32_t role = settings.shape.role;
    if (role == SCONCE_ROLE_COLOR) {
        premultiply(image.pixels, settings.shape.format);
    } else if (role == SCONCE_ROLE_EMISSION) {
        make_opaque(image.pixels);
    } else if (is_one_channel_role(role)) {
        make_grey(image.pixels, GreySource::covered_brightness);
    } else if (role == SCONCE_ROLE_NORMAL) {
        if (normal_y_of(image, settings) == NormalY::down) {
            flip_green(image.pixels);
        }
        mend_normals(image.pixels, image.width);
    }
}

} // namespace

uint32_t Importer::accepts(void* self, const sconce_source* given) noexcept {
    bool accepted = false;
    static_cast<Importer*>(self)->context().guard([&] {
        const sconce_source source = read_source(given);
        accepted = is_our_image(bytes_of(source), source.path);
    });
    return accepted ? 1 : 0;
}

void Importer::cook(const sconce_source* given, sconce_writer out) const {
    const sconce_source source = read_source(given);
    Bitmap image = to_bitmap(decode_image(bytes_of(source), source.path), source.path);
    Settings settings = read_settings(context(), source, image.width, image.height);

    convert_for_role(image, settings);
    settings.shape.texels = image.pixels;
    write_texture_artifact(settings.shape, out);
}

void Importer::describe(const sconce_source* given, sconce_writer out) const {
    sconce_source source = read_source(given);
    if (is_named_as_normal_map(source.path)) {
        source.role = SCONCE_ROLE_NORMAL;
    }

    DecodedImage decoded = decode_image(bytes_of(source), source.path);
    Json facts = describe_image(decoded);
    const Bitmap image = to_bitmap(std::move(decoded), source.path);
    const Settings settings = read_settings(context(), source, image.width, image.height);

    if (settings.shape.role == SCONCE_ROLE_NORMAL) {
        facts.set("normalY", normal_y_of(image, settings) == NormalY::down ? "down" : "up");
    }
    write(out, facts.dump());
}

} // namespace sconce::texture_import
