#include "decoders.hpp"

#include "formats.hpp"
#include "image_limits.hpp"

#include <sconce/cpp/error.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/signatures.hpp>

#include <fmt/core.h>

namespace sconce::texture_import {
namespace {

struct Decoder {
    std::string_view format;
    DecodedImage (*decode)(ImageReader file);
    std::array<std::string_view, 2> extensions;
    std::string_view signature;
    size_t signature_offset = 0;
    /// For a format whose signature proves too little, unless the extension agrees.
    bool (*has_header)(std::string_view bytes) = nullptr;

    [[nodiscard]] bool has_signature(std::string_view bytes) const {
        return bytes.size() > signature_offset &&
               bytes.substr(signature_offset).starts_with(signature);
    }
    [[nodiscard]] bool is_named_by(const std::string& name) const {
        return has_extension(name, extensions[0]) ||
               (!extensions[1].empty() && has_extension(name, extensions[1]));
    }
};

/// Only so much of a signature is given as survives a transfer in text mode.
constexpr Decoder decoders[] = {
    {"PNG", decode_png, {".png"}, "PNG", 1},
    {"JPEG", decode_jpeg, {".jpg", ".jpeg"}, "\xFF\xD8\xFF"},
    {"WebP", decode_webp, {".webp"}, "WEBP", 8},
    {"DDS", decode_dds, {".dds"}, "DDS "},
    {"KTX2", decode_ktx2, {".ktx2"}, "\xABKTX 20"},
    {"PSD", decode_psd, {".psd", ".psb"}, "8BPS"},
    {"Radiance HDR", decode_hdr, {".hdr"}, "#?", 0, is_hdr},
    {"BMP", decode_bmp, {".bmp"}, "BM", 0, is_bmp},
    {"TGA", decode_tga, {".tga"}, "", 0, is_tga},
};

const Decoder* by_name(const std::string& name) {
    for (const Decoder& decoder : decoders) {
        if (decoder.is_named_by(name)) {
            return &decoder;
        }
    }
    return nullptr;
}

const Decoder* find_decoder(std::string_view bytes, const std::string& name) {
    for (const Decoder& decoder : decoders) {
        if (decoder.has_signature(bytes) &&
            (decoder.has_header == nullptr || decoder.has_header(bytes))) {
            return &decoder;
        }
    }

    const Decoder* named = by_name(name);
    const bool likely = named != nullptr && named->has_signature(bytes) &&
                        (!named->signature.empty() || guess_file(bytes).what.empty());
    return likely ? named : nullptr;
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
    return find_decoder(bytes, name) != nullptr ||
           (guess_file(bytes).what.empty() && by_name(name) != nullptr);
}

DecodedImage decode_image(std::string_view bytes, const std::string& name,
                          const sconce_loan& loan) {
    check_file_size(bytes.size(), name);

    const Decoder* decoder = find_decoder(bytes, name);
    if (decoder == nullptr) {
        fail(undecodable(bytes, name));
    }
    DecodedImage image = decoder->decode({bytes, decoder->format, name, loan});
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
