#include "palette_command.hpp"

#include "palette.hpp"

#include <sconce/codecs.h>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/json.hpp>
#include <sconce/cpp/pixels.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/writer.hpp>

#include <cmath>

namespace fog {
namespace {

using sconce::Json;

constexpr size_t max_image_bytes = size_t{256} << 20;

constexpr const char* schema = R"({
  "type": "object",
  "required": ["image", "output"],
  "properties": {
    "image": {"type": "string", "x-positional": true, "x-path": "read",
              "description": "A picture, whose colours are taken from its top down"},
    "output": {"type": "string", "x-short": "o", "description": "The .gpl file to write"}
  }
})";

sconce::Bitmap decode(const sconce_codecs& codecs, const std::string& path) {
    const std::string file = sconce::read_file(path, max_image_bytes, "FOG003");
    sconce::Bitmap image;
    sconce::check(codecs.decode(codecs.self, path.c_str(), file.data(), file.size(), &image.width,
                                &image.height, sconce::append_to(image.pixels)));
    return image;
}

/// The mean of one lane over the rows from `top` to `bottom`, in linear light, as an sRGB byte.
long mean_of(const sconce::Bitmap& image, size_t top, size_t bottom, size_t lane) {
    double sum = 0;
    for (size_t pixel = top * image.width; pixel < bottom * image.width; ++pixel) {
        sum += sconce::srgb_to_linear(static_cast<float>(image.pixels[pixel * 4 + lane]) / 255);
    }
    const double mean = sum / static_cast<double>((bottom - top) * image.width);
    return std::lround(255 * sconce::linear_to_srgb(static_cast<float>(mean)));
}

} // namespace

PaletteCommand::PaletteCommand(sconce::Context context)
    : Provider(context), _table{.self = this,
                                .name = "fog palette",
                                .summary = "Take a palette for fog from a picture",
                                .schema = schema,
                                .run = sconce::method<&PaletteCommand::run>} {
    context.contribute(_table);
}

void PaletteCommand::run(const sconce_invocation* invocation) const {
    const Json arguments = Json::parse(invocation->arguments, {}, "FOG003");
    const std::string& output = arguments.at("output").string();
    if (!sconce::has_extension(output, ".gpl")) {
        sconce::fail({.code = "FOG003",
                      .message = "the output is not a .gpl file",
                      .fix = "End its name with .gpl.",
                      .origin = {.file = output},
                      .status = SCONCE_WRONG_USAGE});
    }
    const sconce::Bitmap image =
        decode(context().require<sconce_codecs>(), arguments.at("image").string());

    const size_t bands = std::min<size_t>(Ramp().size(), image.height);
    std::string text = "GIMP Palette\n";
    Json colors = Json::array();
    for (size_t band = 0; band < bands; ++band) {
        Json& color = colors.items().emplace_back(Json::array());
        for (size_t lane = 0; lane < 3; ++lane) {
            const long byte = mean_of(image, band * image.height / bands,
                                      (band + 1) * image.height / bands, lane);
            color.items().emplace_back(byte);
            text += std::to_string(byte) + (lane < 2 ? ' ' : '\n');
        }
    }

    sconce::write_file(output, text, "FOG003");
    sconce::write(invocation->result, Json::object({{"colors", colors}}).dump());
}

} // namespace fog
