#include "decoders.hpp"

#include "image_limits.hpp"
#include "png_format.hpp"

#include <sconce/cpp/error.hpp>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/signatures.hpp>

#include <fmt/core.h>

#include <cctype>

namespace sconce::texture_import {
namespace {

struct Decoder {
    std::string_view format;
    std::string_view extension;
    bool (*recognises)(std::string_view bytes);
    Bitmap (*decode)(std::string_view bytes, const std::string& name);
};

constexpr Decoder decoders[] = {
    {"PNG", ".png", is_png, decode_png},
};

const Decoder* by_content(std::string_view bytes) {
    for (const Decoder& decoder : decoders) {
        if (decoder.recognises(bytes)) {
            return &decoder;
        }
    }
    return nullptr;
}

const Decoder* by_name(const std::string& name) {
    std::string extension = from_path(to_path(name).extension());
    for (char& letter : extension) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }

    for (const Decoder& decoder : decoders) {
        if (decoder.extension == extension) {
            return &decoder;
        }
    }
    return nullptr;
}

Problem undecodable(std::string_view bytes, const std::string& name) {
    Problem problem{.code = "TEX003",
                    .fix = "Export the image as a PNG file; renaming it is not enough.",
                    .origin = {.file = name}};

    if (const FileGuess guess = guess_file(bytes); !guess.fix.empty()) {
        problem.message = fmt::format("the file is {}", guess.what);
        problem.fix = guess.fix;
    } else if (!guess.what.empty()) {
        problem.message = fmt::format("the file is {}, which Sconce does not decode", guess.what);
        problem.status = SCONCE_UNSUPPORTED;
    } else if (const Decoder* named = by_name(name)) {
        problem.message = fmt::format(
            "the file is damaged or is not a {0} image: it lacks the {0} signature", named->format);
    } else {
        problem.message = "the file is not in an image format that Sconce decodes";
        problem.status = SCONCE_UNSUPPORTED;
    }
    return problem;
}

} // namespace

bool is_our_image(std::string_view bytes, const std::string& name) {
    return by_content(bytes) != nullptr ||
           (guess_file(bytes).what.empty() && by_name(name) != nullptr);
}

DecodedImage decode_image(std::string_view bytes, const std::string& name) {
    check_file_size(bytes.size(), name);

    const Decoder* decoder = by_content(bytes);
    if (decoder == nullptr) {
        fail(undecodable(bytes, name));
    }
    DecodedImage image = from_bitmap(decoder->decode(bytes, name));
    image.stored.container = decoder->format;
    return image;
}

Json describe_image(const DecodedImage& image) {
    Json facts = Json::object({{"width", image.width},
                               {"height", image.height},
                               {"levels", image.levels},
                               {"container", image.stored.container}});
    if (!image.stored.encoding.empty()) {
        facts.set("encoding", image.stored.encoding);
    }
    if (!image.stored.supercompression.empty()) {
        facts.set("supercompression", image.stored.supercompression);
    }
    if (image.faces > 1) {
        facts.set("faces", image.faces);
    }
    if (image.stored.layers > 0) {
        facts.set("layers", image.stored.layers);
    }
    return facts;
}

} // namespace sconce::texture_import
