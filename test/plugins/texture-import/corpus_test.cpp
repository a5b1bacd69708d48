#include "codec_rig.hpp"
#include "support/folders.hpp"
#include "support/stage.hpp"

#include <sconce/cpp/blocks.hpp>

#include <catch2/catch.hpp>

#include <map>
#include <sstream>

namespace sconce::test {
namespace {

namespace fs = std::filesystem;
using Row = std::vector<std::string>;

/// Without the row of headings.
std::vector<Row> corpus_table(const char* name) {
    std::vector<Row> rows;
    std::istringstream lines(contents_of(corpus_path(name)));
    for (std::string line; std::getline(lines, line);) {
        Row& row = rows.emplace_back();
        std::istringstream cells(line);
        for (std::string cell; std::getline(cells, cell, '\t');) {
            row.push_back(cell);
        }
    }
    rows.erase(rows.begin());
    return rows;
}

std::string corpus_file(const std::string& path) {
    return contents_of(corpus_path(path));
}

/// `Picture::load` applies gamma, and the published decodes are meant as they are stored.
Picture load_without_gamma(const std::string& path) {
    std::string png = contents_of(path);
    if (const size_t type = png.find("gAMA"); type != std::string::npos) {
        png.erase(type - 4, 16);
    }
    return Picture::load(Scratch().write("plain.png", png));
}

double mean_of(const Picture& picture, size_t lane) {
    uint64_t sum = 0;
    for (size_t at = lane; at < picture.pixels.size(); at += 4) {
        sum += picture.pixels[at];
    }
    return static_cast<double>(sum) / picture.width / picture.height;
}

double mean_difference(const Picture& a, const Picture& b) {
    double sum = 0;
    for (size_t at = 0; at < a.pixels.size(); ++at) {
        sum += std::abs(a.pixels[at] - b.pixels.at(at));
    }
    return sum / static_cast<double>(a.pixels.size());
}

TEST_CASE_METHOD(Codecs, "every image of the corpus decodes to its listed size and mean") {
    if (skip_without_corpus()) {
        return;
    }

    const std::vector<Row> rows = corpus_table("images.tsv");
    CHECK(rows.size() >= 300);
    for (const Row& row : rows) {
        INFO(row[0]);
        const Picture picture = decode(corpus_file(row[0]));
        CHECK(sconce.take_codes().empty());

        const bool sideways = row[0] == "jpeg/exif/Landscape_6.jpg";
        CHECK(picture.width == std::stoi(row[sideways ? 2 : 1]));
        CHECK(picture.height == std::stoi(row[sideways ? 1 : 2]));
        const double margin = row[7].ends_with("(approximate)") ? 3 : 1;
        for (size_t lane = 0; lane < 4 && row[3] != "-"; ++lane) {
            CHECK(mean_of(picture, lane) == Approx(std::stod(row[3 + lane])).margin(margin));
        }
    }
}

TEST_CASE_METHOD(Codecs, "the corpus's images that have no listed mean are not refused") {
    if (skip_without_corpus()) {
        return;
    }

    const std::string listed = corpus_file("images.tsv");
    int checked = 0;
    for (const auto& entry : fs::recursive_directory_iterator(corpus_path(""))) {
        const std::string path = entry.path().lexically_relative(corpus_path(""));
        const std::string extension = entry.path().extension().string() + " ";
        if (extension.size() > 1 && listed.find(path) == std::string::npos &&
            std::string(".png .jpg .jpeg .bmp .tga .psd .webp .dds .ktx2 ").find(extension) !=
                std::string::npos) {
            INFO(path);
            CHECK(decode(contents_of(entry.path())).width > 0);
            ++checked;
        }
    }
    CHECK(checked >= 100);
}

TEST_CASE_METHOD(Codecs, "PNG, TGA and DDS files match their published decodes") {
    if (skip_without_corpus()) {
        return;
    }

    int checked = 0;
    for (const Row& row : corpus_table("images.tsv")) {
        const fs::path path = corpus_path(row[0]);
        std::string stem = path.stem();
        if (path.extension() == ".tga") {
            stem.resize(stem.size() - std::string("_bl_raw").size());
        }
        const fs::path expected = path.parent_path() / "expected" / (stem + ".png");
        if (!fs::exists(expected) || row[0].starts_with("dds/cube")) {
            continue;
        }

        INFO(row[0]);
        const bool rounded = row[0].ends_with("16.png") || stem.ends_with("SNORM");
        CHECK(difference(decode(contents_of(path)), load_without_gamma(expected)) <=
              (rounded ? 1 : 0));
        ++checked;
    }
    CHECK(checked >= 95);
}

TEST_CASE_METHOD(Codecs, "the faces of a DDS cube match their places in its published cross") {
    if (skip_without_corpus()) {
        return;
    }
    const std::string stem = GENERATE("BC1 Pretoria Gardens DX10", "Pretoria Gardens DX9");
    const Picture cross = load_without_gamma(corpus_path("dds/cube/expected/" + stem + ".png"));

    const Levels cube = decode_levels(corpus_file("dds/cube/" + stem + ".dds"));

    const std::pair<int, int> places[] = {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}};
    for (size_t face = 0; face < 6; ++face) {
        const uint32_t format = cube.shape.format;
        const auto stored =
            std::span(cube.texels)
                .subspan(face * cube.texels.size() / 6, level_bytes(format, 128, 128));
        const Picture picture{128, 128,
                              is_block_format(format) ? decode_blocks(format, 128, 128, stored)
                                                      : std::vector(stored.begin(), stored.end())};
        CHECK(difference(picture, Picture::drawn(128, 128, [&](int x, int y) {
                             return cross.at(128 * places[face].first + x,
                                             128 * places[face].second + y);
                         })) == 0);
    }
}

TEST_CASE_METHOD(Codecs, "ETC1S and UASTC match Khronos's transcodes byte for byte") {
    if (skip_without_corpus()) {
        return;
    }
    const std::string stem = GENERATE("R8G8B8A8_SRGB_2D_BLZE", "R8G8B8A8_SRGB_2D_UASTC");
    const std::string expected =
        corpus_file("ktx2/khronos/expected/output_" + stem + "_to_rgba8.raw");

    const Picture picture = decode(corpus_file("ktx2/khronos/valid_" + stem + ".ktx2"));

    CHECK(picture.pixels == std::vector<uint8_t>(expected.begin(), expected.end()));
}

TEST_CASE_METHOD(Codecs, "one picture, stored in different ways, comes out the same") {
    if (skip_without_corpus()) {
        return;
    }
    const auto apart = [&](const std::string& first, const std::string& second) {
        return mean_difference(decode(corpus_file(first)), decode(corpus_file(second)));
    };

    for (const char orientation : std::string("2345678")) {
        CHECK(apart("jpeg/pillow/hopper.jpg",
                    std::string("jpeg/pillow/hopper_orientation_") + orientation + ".jpg") < 4);
    }
    CHECK(apart("jpeg/pillow/hopper.jpg", "psd/pillow/hopper.psd") < 4);
    CHECK(apart("jpeg/pillow/hopper.jpg", "webp/pillow/hopper.webp") < 4);
    for (const std::string variant : {"os2", "rle", "topdown", "v4"}) {
        CHECK(apart("bmp/bmpsuite/pal8.bmp", "bmp/bmpsuite/pal8" + variant + ".bmp") == 0);
    }
    CHECK(apart("ktx2/khronos/orient-up-metadata-u.ktx2",
                "ktx2/khronos/orient-down-metadata-u.ktx2") == 0);
    CHECK(apart("ktx2/khronos/color_grid_basis.ktx2", "ktx2/khronos/color_grid_uastc_zstd.ktx2") <
          4);
}

/// Sconce's name for a format of `containers.tsv`.
std::string encoding_of(const std::string& listed) {
    static const std::map<std::string, std::string> names = {{"DX10 dxgi=10", "RGBA16F"},
                                                             {"DX10 dxgi=28", "RGBA8"},
                                                             {"DX10 dxgi=29", "RGBA8"},
                                                             {"DX10 dxgi=61", "R8"},
                                                             {"DX10 dxgi=71", "BC1"},
                                                             {"DX10 dxgi=72", "BC1"},
                                                             {"DX10 dxgi=74", "BC2"},
                                                             {"DX10 dxgi=75", "BC2"},
                                                             {"DX10 dxgi=77", "BC3"},
                                                             {"DX10 dxgi=78", "BC3"},
                                                             {"DX10 dxgi=80", "BC4"},
                                                             {"DX10 dxgi=81", "BC4 signed"},
                                                             {"DX10 dxgi=83", "BC5"},
                                                             {"DX10 dxgi=84", "BC5 signed"},
                                                             {"DX10 dxgi=87", "BGRA8"},
                                                             {"DX10 dxgi=95", "BC6H"},
                                                             {"DX10 dxgi=96", "BC6H signed"},
                                                             {"DX10 dxgi=98", "BC7"},
                                                             {"DX10 dxgi=99", "BC7"},
                                                             {"FourCC DXT1", "BC1"},
                                                             {"FourCC DXT3", "BC2"},
                                                             {"FourCC DXT5", "BC3"},
                                                             {"FourCC ATI1", "BC4"},
                                                             {"FourCC ATI2", "BC5"},
                                                             {"FourCC BC5S", "BC5 signed"},
                                                             {"BC1_RGB", "BC1 opaque"},
                                                             {"R8G8B8", "RGB8"},
                                                             {"R8G8B8A8", "RGBA8"},
                                                             {"B8G8R8A8", "BGRA8"},
                                                             {"R16G16B16A16", "RGBA16F"}};
    const std::string stem = listed.substr(0, listed.rfind('_'));
    if (stem.starts_with("masks")) {
        return "uncompressed";
    }
    return names.contains(stem) ? names.at(stem) : stem;
}

TEST_CASE_METHOD(Codecs, "DDS and KTX2 files are described as their headers are listed") {
    if (skip_without_corpus()) {
        return;
    }

    const std::vector<Row> rows = corpus_table("containers.tsv");
    CHECK(rows.size() >= 60);
    for (const Row& row : rows) {
        INFO(row[0]);
        const Json facts = describe(corpus_path(row[0]));
        const auto fact = [&](const char* key, const std::string& absent = {}) {
            const Json* value = facts.find(key);
            if (value == nullptr) {
                return absent;
            }
            return value->is(Json::Type::string) ? value->string() : value->dump();
        };
        CHECK(Row{fact("width"), fact("height"), fact("encoding"), fact("levels"),
                  fact("faces", "1"), fact("layers", "0"), fact("supercompression", "none")} ==
              Row{row[1], row[2], encoding_of(row[3]), row[4], row[5], row[6], row[7]});

        const uint32_t format = decode_levels(corpus_file(row[0])).shape.format;
        if (row[0].ends_with(".ktx2") || row[0].starts_with("dds/bc/DX10")) {
            CHECK(is_srgb_format(format) ==
                  (row[3].ends_with("SRGB") || row[0].ends_with("SRGB.dds")));
        }
    }
}

/// An image's first level as it shows over black. `pixels` are its texels as bytes.
Picture over_black(const Levels& image, const Picture& pixels) {
    const uint32_t format = image.shape.format;
    const bool floats = format == SCONCE_FORMAT_RGBA16F;
    const auto linear = [&](size_t at) -> double {
        if (floats) {
            return image.real(at);
        }
        if (format == SCONCE_FORMAT_BC5 && at % 4 == 2) {
            return 0;
        }
        const int byte = pixels.pixels[at];
        return is_srgb_format(format) && at % 4 != 3 ? decode_srgb(byte) : byte / 255.0;
    };

    Picture shown = pixels;
    for (size_t at = 0; at < shown.pixels.size(); ++at) {
        const double light = linear(at) * std::clamp(linear(at | 3), 0.0, 1.0);
        shown.pixels[at] =
            static_cast<uint8_t>(at % 4 == 3 ? 255 : encode_srgb(std::clamp(light, 0.0, 1.0)));
    }
    return shown;
}

/// The greatest difference, in sRGB steps or in linear ones, whichever is less.
double steps_apart(const Picture& a, const Picture& b) {
    double most = 0;
    for (size_t at = 0; at < a.pixels.size(); ++at) {
        if (const int apart = std::abs(a.pixels[at] - b.pixels.at(at)); apart > most) {
            const double linear =
                255 * std::abs(decode_srgb(a.pixels[at]) - decode_srgb(b.pixels[at]));
            most = std::max(most, std::min<double>(apart, linear));
        }
    }
    return most;
}

TEST_CASE_METHOD(Codecs, "every DDS and KTX2 draws as a sprite, in blocks and without them") {
    if (skip_without_corpus()) {
        return;
    }
    const uint32_t api = GENERATE(from_range(apis));
    const uint32_t flags = GENERATE(0, SCONCE_DEVICE_FLOOR);
    const Renderer renderer(sconce.context());
    renderer.open_device({.api = api, .flags = flags});

    for (const Row& row : corpus_table("containers.tsv")) {
        CAPTURE(row[0], api, flags);
        const std::string file = corpus_file(row[0]);
        const Picture expected = over_black(decode_levels(file), decode(file));

        const Texture texture = renderer.load_texture(corpus_path(row[0]).c_str());
        const View view = renderer.create_view(
            {static_cast<uint32_t>(expected.width), static_cast<uint32_t>(expected.height)});
        view.begin({.zoom = 32});
        view.draw({.texture = texture});
        view.end();

        CHECK(steps_apart(picture_of(view), expected) <= 3);
        CHECK(sconce.take_codes().empty());
    }
}

TEST_CASE_METHOD(Codecs, "Radiance files have their listed linear means and maximum") {
    if (skip_without_corpus()) {
        return;
    }

    const std::vector<Row> rows = corpus_table("hdr.tsv");
    CHECK(rows.size() >= 3);
    for (const Row& row : rows) {
        INFO(row[0]);
        const Levels image = decode_levels(corpus_file(row[0]));
        REQUIRE(image.shape.format == SCONCE_FORMAT_RGBA16F);
        REQUIRE(image.shape.width == std::stoul(row[1]));
        REQUIRE(image.shape.height == std::stoul(row[2]));

        const size_t count = size_t{image.shape.width} * image.shape.height;
        float most = 0;
        for (size_t lane = 0; lane < 3; ++lane) {
            double sum = 0;
            for (size_t texel = 0; texel < count; ++texel) {
                sum += image.real(4 * texel + lane);
                most = std::max(most, image.real(4 * texel + lane));
            }
            CHECK(sum / static_cast<double>(count) ==
                  Approx(std::stod(row[3 + lane])).margin(1e-4));
        }
        CHECK(most == Approx(std::stod(row[6])).margin(1e-3));
    }
}

} // namespace
} // namespace sconce::test
