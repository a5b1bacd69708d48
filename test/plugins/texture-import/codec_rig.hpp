#pragma once

#include "support/picture.hpp"
#include "support/test_context.hpp"

#include <sconce/codecs.h>
#include <sconce/cpp/halves.hpp>
#include <sconce/cpp/json.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/importers.h>

namespace sconce::test {

struct Levels {
    sconce_decoded_image shape;
    std::vector<uint8_t> texels;

    /// Counts lanes from the start, in an image of half floats.
    [[nodiscard]] float real(size_t lane) const {
        return from_half(static_cast<uint16_t>(texels.at(2 * lane) | texels.at(2 * lane + 1) << 8));
    }
};

/// The codec service. Every file is given one name, so that only content tells the format.
struct Codecs {
    Picture decode(const std::string& bytes) {
        uint32_t width = 0;
        uint32_t height = 0;
        std::vector<uint8_t> pixels;
        status = codecs.decode(codecs.self, name, bytes.data(), bytes.size(), &width, &height,
                               append_to(pixels));
        return {static_cast<int>(width), static_cast<int>(height), pixels};
    }

    Levels decode_levels(const std::string& bytes) {
        Levels levels;
        status = codecs.decode_levels(codecs.self, name, bytes.data(), bytes.size(), &levels.shape,
                                      append_to(levels.texels));
        return levels;
    }

    /// The one error that decoding gives.
    Problem refusal(const std::string& bytes) {
        decode(bytes);
        return sconce.take_one();
    }

    /// What `inspect` prints.
    [[nodiscard]] Json describe(const std::string& path) const {
        const auto& imports = sconce.service<sconce_imports>();
        std::string text;
        check(imports.describe(imports.self, path.c_str(), append_to(text)));
        return Json::parse(text, {}, "TST001");
    }

    TestContext sconce;
    const sconce_codecs& codecs = sconce.service<sconce_codecs>();
    const char* name = "a.png";
    sconce_status status = SCONCE_OK;
};

} // namespace sconce::test
